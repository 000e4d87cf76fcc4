#include "app/gui/setup/variable_table.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/catalogue.h"
#include "core/config/hosts.h"

#include <QtWidgets>

namespace ringside {
namespace {

enum Column { Name, Value, Doubt };

class CompletingDelegate final : public QStyledItemDelegate {
public:
    CompletingDelegate(QObject* parent, std::function<void(const QString&)> onName)
        : QStyledItemDelegate(parent), m_onName(std::move(onName))
    {
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override
    {
        Strings words;
        if (index.column() == Name) {
            for (const KnownVariable& variable : catalogue())
                if (!variable.meaning.empty() && variable.removed == 0)
                    words.push_back(variable.name);
            std::ranges::sort(words);
        } else if (const KnownVariable* known =
                       findVariable(index.siblingAtColumn(Name).data().toString().toStdString());
                   known != nullptr && contains(known->kind, "|")) {
            words = splitWords(known->kind, "|");
        }
        auto* editor = new QLineEdit(parent);
        auto* completer = new QCompleter(qs(words), editor);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        completer->setFilterMode(Qt::MatchContains);
        editor->setCompleter(completer);
        if (index.column() == Name)
            connect(editor, &QLineEdit::textChanged, editor, m_onName);
        return editor;
    }

private:
    std::function<void(const QString&)> m_onName;
};

// Tab goes from cell to cell, and out of the table at either end.
class TabbedTable final : public QTableWidget {
public:
    TabbedTable() : QTableWidget(0, 3) {}

protected:
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override
    {
        // Its list of completions would take the next key.
        if (const QCompleter* completer = static_cast<QLineEdit*>(editor)->completer())
            completer->popup()->hide();
        const bool next = hint == QAbstractItemDelegate::EditNextItem;
        const bool leaves = (next || hint == QAbstractItemDelegate::EditPreviousItem) && isAtEnd(next);
        QTableWidget::closeEditor(editor, leaves ? QAbstractItemDelegate::NoHint : hint);
        if (leaves)
            focusNextPrevChild(next);
    }

    bool focusNextPrevChild(bool next) override
    {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the view's own would wrap around
        return isAtEnd(next) ? QWidget::focusNextPrevChild(next) : QTableWidget::focusNextPrevChild(next);
    }

private:
    [[nodiscard]] bool isAtEnd(bool last) const
    {
        const auto* editor = qobject_cast<QLineEdit*>(indexWidget(currentIndex()));
        return last ? currentRow() == rowCount() - 1 && (editor == nullptr || editor->text().isEmpty())
                    : currentRow() <= 0 && currentColumn() <= Name;
    }
};

} // namespace

VariableTable::VariableTable() : m_table(new TabbedTable), m_explanation(plainLabel())
{
    m_table->setObjectName("variableTable");
    m_table->setHorizontalHeaderLabels({tr("Variable"), tr("Value"), tr("Warning")});
    styleTable(m_table, tr("Variables"));
    m_table->setShowGrid(true);
    m_table->setTabKeyNavigation(true);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    m_table->setColumnWidth(Name, fontMetrics().averageCharWidth() * 32);
    m_table->setColumnWidth(Value, fontMetrics().averageCharWidth() * 18);
    m_table->setItemDelegate(new CompletingDelegate(this, [this](const QString& name) { explain(name); }));
    m_explanation->setObjectName("variableExplanation");
    m_explanation->setAlignment(Qt::AlignTop);
    m_explanation->setMinimumHeight(fontMetrics().lineSpacing() * 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_table);
    layout->addWidget(m_explanation);
    connect(m_table, &QTableWidget::cellChanged, this, [this] {
        review();
        emit edited();
    });
    connect(m_table, &QTableWidget::currentCellChanged, this, [this](int row) { explain(qs(textAt(row, Name))); });
}

std::string VariableTable::textAt(int row, int column) const
{
    const QTableWidgetItem* item = m_table->item(row, column);
    return item != nullptr ? item->text().toStdString() : "";
}

void VariableTable::addRow(const std::string& name, const std::string& value)
{
    const int row = m_table->rowCount();
    m_table->insertRow(row);
    m_table->setItem(row, Name, new QTableWidgetItem(qs(name)));
    m_table->setItem(row, Value, new QTableWidgetItem(qs(value)));
    m_table->setItem(row, Doubt, new QTableWidgetItem);
    m_table->item(row, Doubt)->setFlags(Qt::NoItemFlags);
}

void VariableTable::setVariables(const Variables& variables)
{
    const QSignalBlocker quiet(m_table);
    m_table->setRowCount(0);
    for (const auto& [name, value] : variables)
        addRow(name, value);
    review();
    explain({});
}

void VariableTable::setNcclVersion(int version)
{
    m_ncclVersion = version;
    review();
}

Result<Variables> VariableTable::variables() const
{
    Variables variables;
    for (int row = 0; row < m_table->rowCount(); ++row)
        if (!trim(textAt(row, Name)).empty())
            RS_TRY(assignVariable(variables, textAt(row, Name) + "=" + textAt(row, Value)));
    return variables;
}

void VariableTable::review()
{
    const QSignalBlocker quiet(m_table);
    if (m_table->rowCount() == 0 || !textAt(m_table->rowCount() - 1, Name).empty())
        addRow("", "");
    for (int row = 0; row < m_table->rowCount(); ++row) {
        std::string name(trim(textAt(row, Name)));
        if (const std::size_t equals = name.find('='); equals != std::string::npos) { // a pasted NAME=VALUE
            m_table->item(row, Value)->setText(qs(name.substr(equals + 1)));
            name = replaceAll(name.substr(0, equals), "export ", "");
            m_table->item(row, Name)->setText(qs(name));
        }
        const Status named = name.empty() ? success : checkVariableName(name);
        const auto doubt = !named         ? named.error().message
                           : name.empty() ? std::nullopt
                                          : doubtAbout(spelledForNccl(name), textAt(row, Value), m_ncclVersion);
        QTableWidgetItem* cell = m_table->item(row, Doubt);
        cell->setText(doubt ? translated(*doubt) : QString());
        cell->setForeground(colourOf(Tone::Plain));
        cell->setToolTip(plainTip(cell->text()));
        cell->setIcon(doubt ? icon("warning", named ? Tone::Warning : Tone::Alarm) : QIcon());
    }
}

void VariableTable::explain(const QString& name)
{
    const KnownVariable* known = findVariable(name.trimmed().toStdString());
    QStringList sentences;
    if (known == nullptr)
        sentences << tr("Type part of a name in the last row to add a variable. Clear a name to remove it.");
    else if (known->meaning.empty())
        sentences << tr("NCCL reads %1 but does not document it.").arg(name);
    else
        sentences << tr("%1: %2. Default: %3.").arg(name, translated(phrase(known->meaning)), qs(known->fallback));
    if (known != nullptr && known->since != 0)
        sentences << tr("Since NCCL %1.").arg(qs(ncclVersionText(known->since)));
    if (known != nullptr && known->mustMatch)
        sentences << tr("Keep it the same on all hosts.");
    if (const QTableWidgetItem* doubt = m_table->item(m_table->currentRow(), Doubt);
        doubt != nullptr && !doubt->text().isEmpty())
        sentences.prepend(doubt->text() + "."); // its cell may cut it
    m_explanation->setText(sentences.join(' '));
}

} // namespace ringside
