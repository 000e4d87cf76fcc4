#include "app/gui/log/log_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/hosts.h"

#include <QtWidgets>

namespace ringside {

LogPane::LogPane(RunDocument& document)
    : m_document(document),
      m_model(new LogModel(document, this)),
      m_table(new QTableView),
      m_host(new QComboBox),
      m_ranks(new QLineEdit),
      m_level(new QComboBox),
      m_subsystem(new QComboBox),
      m_search(new QLineEdit),
      m_count(new QLabel),
      m_catchUp(button({}, "logCatchUp")),
      m_detail(new QPlainTextEdit),
      m_context(button(tr("Show in context"), "logContext"))
{
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setFamilies({fixed.family(), "DejaVu Sans Mono"});
    fixed.setPointSizeF(font().pointSizeF() * 0.95);
    m_table->setObjectName("logTable");
    m_table->setFont(fixed);
    m_table->horizontalHeader()->setFont(font());
    m_table->setModel(m_model);
    styleTable(m_table, tr("Log"));
    m_table->setAlternatingRowColors(false);
    int column = 0;
    for (const int characters : {11, 6, 7, 11, 40, 9, 8})
        m_table->setColumnWidth(column++, m_table->fontMetrics().horizontalAdvance('0') * characters);

    m_table->horizontalHeader()->moveSection(LogModel::Time, 0);
    m_table->horizontalHeader()->moveSection(LogModel::Line, 1);
    m_detail->setFont(fixed);
    setFocusProxy(m_table);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->setSpacing(4);
    layout->addLayout(makeFilters());
    layout->addWidget(m_table, 1);
    layout->addWidget(makeDetail());
    connect(&document, &RunDocument::selectionChanged, this, &LogPane::followSelection);
    connect(m_host, &QComboBox::activated, this,
            [this](int index) { m_document.selectPlace({index > 0 ? m_host->currentText().toStdString() : ""}); });

    QScrollBar* bar = m_table->verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) {
        if (std::exchange(m_following, value == bar->maximum()))
            m_rowsWhenLeft = m_model->rowCount();
        m_catchUp->setVisible(m_catchUp->isVisible() && !m_following);
    });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (m_following)
            bar->setValue(maximum);
    });
    connect(m_catchUp, &QPushButton::clicked, m_table, &QTableView::scrollToBottom);
    connect(m_model, &LogModel::progressed, this, &LogPane::onProgress);
    connect(&document, &RunDocument::hostsChanged, this, &LogPane::listHosts);
    connect(&document, &RunDocument::replaced, this, [this] {
        m_following = true;
        m_wantedLine.reset();
        listHosts();
        clearFilter();
    });
    listHosts();
}

QWidget* LogPane::makeDetail()
{
    auto* detail = new QWidget;
    m_detail->setObjectName("logDetail");
    m_detail->setAccessibleName(tr("The whole line"));
    m_detail->setReadOnly(true);
    m_detail->setTabChangesFocus(true);
    m_detail->setFixedHeight(m_detail->fontMetrics().lineSpacing() * 4 + 12);
    m_context->setToolTip(tr("Clears the filters, and stays at this line"));
    auto* row = new QHBoxLayout(detail);
    row->setContentsMargins(0, 0, 0, 4);
    row->addWidget(m_detail, 1);
    row->addWidget(m_context, 0, Qt::AlignTop);
    detail->hide();
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &LogPane::showDetail);
    connect(m_model, &QAbstractItemModel::modelReset, detail, &QWidget::hide);
    connect(m_table, &QTableView::activated, m_context, &QPushButton::click);
    connect(m_context, &QPushButton::clicked, this, [this] {
        if (const int current = m_table->currentIndex().row(); current >= 0) {
            m_wantedLine = {m_model->fileAt(current), m_model->addressAt(current).number};
            clearFilter();
        }
    });
    return detail;
}

void LogPane::showDetail()
{
    const int row = m_table->currentIndex().row();
    m_detail->parentWidget()->setVisible(row >= 0);
    m_context->setVisible(m_model->filter() != LogFilter());
    if (row >= 0)
        m_detail->setPlainText(
            qs(compose("%1:%2\n%3", m_model->fileAt(row), m_model->addressAt(row).number, m_model->lineAt(row).whole)));
}

void LogPane::showRow(int row)
{
    m_following = false;
    m_table->setCurrentIndex(m_model->index(row, 0));
    m_table->scrollTo(m_table->currentIndex(), QAbstractItemView::PositionAtCenter);
}

void LogPane::showNextWarning()
{
    if (const int row = m_model->warningAfter(m_table->currentIndex().row()); row >= 0)
        showRow(row);
    else
        m_count->setText(tr("No warning among these lines"));
}

QLayout* LogPane::makeFilters()
{
    m_level->addItem(tr("All levels"), static_cast<int>(LogLevel::Output));
    m_level->addItem(tr("INFO and up"), static_cast<int>(LogLevel::Info));
    m_level->addItem(tr("WARN and up"), static_cast<int>(LogLevel::Warn));
    m_subsystem->addItem(tr("All subsystems"));
    m_subsystem->addItems(qs(namesOf(allOf<Subsystem>())));
    m_host->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_host->setMinimumContentsLength(7);
    m_ranks->setPlaceholderText(tr("Ranks"));
    m_ranks->setToolTip(tr("Such as 3, or 0-7,12"));
    m_ranks->setMaximumWidth(fontMetrics().horizontalAdvance('0') * 8);
    m_search->setPlaceholderText(tr("Filter text"));
    m_search->setClearButtonEnabled(true);
    m_catchUp->hide();
    m_count->setObjectName("logCount");
    setTone(m_count, Tone::Faint);

    m_typing.setSingleShot(true);
    m_typing.setInterval(250);
    connect(&m_typing, &QTimer::timeout, this, &LogPane::applyFilter);
    for (QLineEdit* field : {m_ranks, m_search})
        connect(field, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    for (QComboBox* box : {m_host, m_level, m_subsystem})
        connect(box, &QComboBox::currentIndexChanged, this, &LogPane::applyFilter);

    auto* row = new QHBoxLayout;
    using Part = std::tuple<QWidget*, const char*, QString>;
    for (const auto& [widget, name, label] : {Part{m_host, "logHost", tr("Host")},
                                              {m_ranks, "logRanks", tr("Ranks")},
                                              {m_level, "logLevel", tr("Level")},
                                              {m_subsystem, "logSubsystem", tr("Subsystem")},
                                              {m_search, "logSearch", tr("Filter text")}}) {
        widget->setObjectName(name);
        widget->setAccessibleName(label);
        row->addWidget(widget, widget == m_search ? 1 : 0);
    }
    row->addWidget(m_count);
    row->addWidget(m_catchUp);
    return row;
}

void LogPane::listHosts()
{
    const Strings& hosts = m_document.state().start.hosts;
    if (m_host->count() == std::ssize(hosts) + 1 &&
        (hosts.empty() || m_host->itemText(m_host->count() - 1) == qs(hosts.back())))
        return;
    m_host->clear();
    m_host->addItems(QStringList(tr("All hosts")) + qs(hosts));
}

void LogPane::applyFilter()
{
    LogFilter filter{m_host->currentIndex() > 0 ? m_host->currentText().toStdString() : "",
                     {},
                     static_cast<LogLevel>(m_level->currentData().toInt()),
                     m_subsystem->currentIndex() > 0
                         ? std::optional(static_cast<Subsystem>(m_subsystem->currentIndex() - 1))
                         : std::nullopt,
                     ringside::lower(m_search->text().toStdString())};
    const auto numbers = expandRanges("[" + m_ranks->text().toStdString() + "]");
    for (const std::string& number : numbers.valueOr({}))
        filter.ranks.push_back(static_cast<int>(parseInteger(number).value_or(0)));
    setTone(m_ranks, numbers || m_ranks->text().isEmpty() ? Tone::Plain : Tone::Alarm);
    if (const auto& span = m_document.selection().span)
        std::tie(filter.fromSeconds, filter.toSeconds) = std::pair(span->fromSeconds, span->toSeconds);
    m_model->setFilter(filter);
}

void LogPane::clearFilter()
{
    m_document.select({});
    m_ranks->clear();
    m_search->clear();
    for (QComboBox* box : {m_host, m_level, m_subsystem})
        box->setCurrentIndex(0);
    applyFilter();
}

void LogPane::followSelection()
{
    const Selection& chosen = m_document.selection();
    m_ranks->setText(chosen.rank < 0 ? QString() : QString::number(chosen.rank));
    m_host->setCurrentIndex(std::max(m_host->findText(qs(chosen.host)), 0));
    applyFilter();
}

void LogPane::showLine(const std::string& file, std::uint64_t line)
{
    m_wantedLine = {file, line};
    if (m_model->rowOf(file, line) < 0)
        clearFilter();
    onProgress();
}

void LogPane::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void LogPane::onProgress()
{
    const QLocale locale;
    const int rows = m_model->rowCount();
    m_table->setColumnHidden(LogModel::Time, m_document.state().start.kind == run_kind::imported ||
                                                 (rows > 0 && m_model->addressAt(0).seconds < 0));
    if (m_model->full())
        m_count->setText(tr("first %1 of %2 lines; filter to see the rest")
                             .arg(locale.toString(rows), locale.toString(qulonglong{m_model->linesScanned()})));
    else if (m_model->filter() == LogFilter())
        m_count->setText(tr("%1 lines").arg(locale.toString(qulonglong{m_model->linesScanned()})));
    else
        m_count->setText(
            tr("%1 of %2 lines").arg(locale.toString(rows), locale.toString(qulonglong{m_model->linesScanned()})));
    m_catchUp->setText(tr("%1 new ↓").arg(locale.toString(rows - m_rowsWhenLeft)));
    m_catchUp->setVisible(!m_following && rows > m_rowsWhenLeft && m_document.state().status == RunStatus::Running);

    const int wanted = m_wantedLine ? m_model->rowOf(m_wantedLine->first, m_wantedLine->second) : -1;
    if (wanted >= 0)
        showRow(wanted);
    if (wanted >= 0 || !m_model->scanning())
        m_wantedLine.reset();
}

} // namespace ringside
