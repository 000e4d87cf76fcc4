#include "app/gui/window/manual_window.h"

#include <QtWidgets>

namespace ringside {
namespace {

QString manualPage(const QString& name)
{
    QFile file(name == "README.md" ? ":/README.md" : ":/docs/" + name);
    return file.open(QIODevice::ReadOnly)
               ? QString::fromUtf8(file.readAll()).remove(QRegularExpression(R"(!\[[^\]]*\]\([^)]*\))"))
               : QString();
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent) : QDialog(parent), m_pages(new QListWidget), m_text(new QTextBrowser)
{
    setObjectName("manual");
    setWindowTitle(tr("Manual"));
    // In the order of the README's table.
    QStringList names{"README.md"};
    for (const auto& link :
         QRegularExpression(R"(docs/([\w-]+\.md))").globalMatch(manualPage("README.md").section("## Manual", 1)))
        names << link.captured(1);
    names << QDir(":/docs").entryList();
    names.removeDuplicates();
    for (const QString& name : names)
        (new QListWidgetItem(manualPage(name).section('\n', 0, 0).mid(2), m_pages))->setData(Qt::UserRole, name);
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setFixedWidth(m_pages->sizeHintForColumn(0) + 24);
    m_text->setAccessibleName(tr("Manual"));
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(14);
    auto* find = new QLineEdit;
    find->setPlaceholderText(tr("Find in this page"));
    find->setAccessibleName(find->placeholderText());
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_pages, 0, 0, 2, 1);
    grid->addWidget(find, 0, 1);
    grid->addWidget(m_text, 1, 1);
    resize(1040, 660);
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* page) {
        m_text->setMarkdown(manualPage(page->data(Qt::UserRole).toString()));
    });
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { showPage(link.toString()); });
    connect(find, &QLineEdit::returnPressed, this, [this, find] {
        if (m_text->find(find->text()))
            return;
        m_text->moveCursor(QTextCursor::Start);
        m_text->find(find->text());
    });
}

void ManualWindow::showPage(const QString& link)
{
    const QUrl place(link);
    for (int row = 0; row < m_pages->count(); ++row)
        if (m_pages->item(row)->data(Qt::UserRole) == place.fileName())
            m_pages->setCurrentRow(row);
    show();
    raise();
    m_text->setFocus();
    for (QTextBlock block = m_text->document()->begin(); block.isValid(); block = block.next()) {
        if (place.hasFragment() && block.blockFormat().headingLevel() > 1 &&
            block.text().toLower().replace(' ', '-').startsWith(place.fragment())) {
            m_text->setTextCursor(QTextCursor(block));
            return m_text->verticalScrollBar()->setValue(
                static_cast<int>(m_text->document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
}

} // namespace ringside
