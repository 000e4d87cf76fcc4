#include "app/gui/widgets/qt_support.h"

#include "app/gui/widgets/post_to.h"

#include <QApplication>
#include <QtWidgets>

namespace ringside {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Words)
};

void copySelectedRows(const QTableView* table)
{
    constexpr int mostRows = 200000;
    std::set<int> rows;
    for (const QItemSelectionRange& range : table->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom() && rows.size() < mostRows; ++row)
            rows.insert(row);
    QString text;
    for (const int row : rows) {
        QStringList cells;
        for (int column = 0; column < table->model()->columnCount(); ++column)
            if (!table->isColumnHidden(column))
                cells << table->model()->index(row, column).data().toString();
        text += cells.join('\t') + '\n';
    }
    QGuiApplication::clipboard()->setText(text);
}

} // namespace

QStringList qs(const Strings& texts)
{
    QStringList list;
    for (const std::string& text : texts)
        list << qs(text);
    return list;
}

QString translated(const Phrase& phrase)
{
    return qs(phrase.local());
}

QString translated(RunStatus status)
{
    const QStringList words{Words::tr("running"), Words::tr("passed"),    Words::tr("failed"),
                            Words::tr("stalled"), Words::tr("cancelled"), Words::tr("interrupted")};
    return words.at(static_cast<int>(status));
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString plainTip(const QString& text)
{
    return text.isEmpty()
               ? text
               : QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.left(4000).toHtmlEscaped());
}

QString menuText(const QString& text)
{
    return QString(text).replace('&', "&&");
}

void showProblem(QWidget* parent, const QString& title, const Error& error)
{
    QMessageBox box(QMessageBox::Warning, title, translated(error.message), QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

bool confirm(QWidget* parent, const QString& question, const QString& action)
{
    QMessageBox box(QMessageBox::Question, action, question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* accept = box.addButton(action, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == accept;
}

QString askForName(QWidget* parent, const QString& title, const QString& label, const QString& initial)
{
    return QInputDialog::getText(parent, title, label, QLineEdit::Normal, initial).trimmed();
}

QPushButton* button(const QString& text, const char* name)
{
    auto* made = new QPushButton(text);
    made->setObjectName(name);
    made->setAutoDefault(false);
    return made;
}

void styleTable(QTableView* table, const QString& accessibleName)
{
    table->setAccessibleName(accessibleName);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setAlternatingRowColors(true);
    table->setTabKeyNavigation(false);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    QHeaderView* rows = table->verticalHeader();
    rows->hide();
    rows->setSectionResizeMode(QHeaderView::Fixed);
    rows->setMinimumSectionSize(1);
    rows->setDefaultSectionSize(table->fontMetrics().height() + 5);
    QHeaderView* columns = table->horizontalHeader();
    columns->setStretchLastSection(true);
    columns->setHighlightSections(false);
    columns->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    columns->setResizeContentsPrecision(64);
    new QShortcut(
        QKeySequence::Copy, table, [table] { copySelectedRows(table); }, Qt::WidgetShortcut);
}

void showProblemLater(QObject* context, const QString& title, const Error& error)
{
    postTo(context, [=] { showProblem(QApplication::activeWindow(), title, error); });
}

void showNotes(QWidget* parent, const QString& title, const std::vector<Phrase>& notes)
{
    Strings lines;
    for (const Phrase& note : notes)
        lines.push_back("• " + note.local());
    if (!lines.empty())
        showProblem(parent, title, fail("It is imported, with these differences:\n\n%1", join(lines, "\n")));
}

QLabel* headingLabel(const QString& text, double scale)
{
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

void reserveShortcuts(QWidget* window, const QList<QKeySequence>& keys)
{
    class Guard final : public QObject {
    public:
        Guard(QWidget* window, QList<QKeySequence> keys) : QObject(window), m_keys(std::move(keys)) {}

        bool eventFilter(QObject* /*watched*/, QEvent* event) override
        {
            return event->type() == QEvent::ShortcutOverride &&
                   m_keys.contains(static_cast<QKeyEvent*>(event)->keyCombination());
        }

    private:
        QList<QKeySequence> m_keys;
    };
    auto* guard = new Guard(window, keys);
    for (QWidget* child : window->findChildren<QWidget*>())
        child->installEventFilter(guard);
}

void ignoreWheel(QWidget* field)
{
    class Guard final : public QObject {
    public:
        using QObject::QObject;

        bool eventFilter(QObject* /*watched*/, QEvent* event) override
        {
            if (event->type() == QEvent::Wheel)
                event->ignore(); // so that it scrolls the form
            return event->type() == QEvent::Wheel;
        }
    };
    field->setFocusPolicy(Qt::StrongFocus);
    field->installEventFilter(new Guard(field));
}

} // namespace ringside
