#pragma once

#include <QDialog>

class QListWidget;
class QTextBrowser;

namespace ringside {

// The pages of docs/, which are compiled in.
class ManualWindow final : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    // "window.md#curves"
    void showPage(const QString& link);

private:
    QListWidget* m_pages;
    QTextBrowser* m_text;
};

} // namespace ringside
