#pragma once

// Works the real window as a user does: with keys, clicks and the dialogs that open.

#include "app/gui/widgets/qt_support.h"
#include "app/gui/window/main_window.h"
#include "tests/support/support.h"

#include <QTest>
#include <QtWidgets>

inline void PrintTo(const QString& text, std::ostream* out) // NOLINT(readability-identifier-naming): GoogleTest's name
{
    *out << text.toStdString();
}

namespace ringside::test {

template <class Widget>
Widget& child(const QWidget& parent, const char* name = nullptr)
{
    auto* found = parent.findChild<Widget*>(name);
    if (found == nullptr)
        throw std::runtime_error(std::string("the window has no ") +
                                 (name != nullptr ? name : Widget::staticMetaObject.className()));
    return *found;
}

inline QString cell(const QAbstractItemView& view, int row, int column)
{
    return view.model()->index(row, column).data().toString();
}

class WindowTest : public testing::Test {
protected:
    void SetUp() override { restart(); }

    void restart()
    {
        if (window) {
            ASSERT_TRUE(window->close());
        }
        window.reset();
        window = std::make_unique<MainWindow>(Library(scratch / "home"));
        window->resize(1366, 768);
        window->show();
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    }

    template <class Widget>
    Widget& the(const char* name = nullptr) const
    {
        return child<Widget>(*window, name);
    }

    static bool soon(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 60000); }
    void trigger(const char* action) const { the<QAction>(action).trigger(); }
    static void click(const QWidget& parent, const char* name)
    {
        QTest::mouseClick(&child<QAbstractButton>(parent, name), Qt::LeftButton);
    }
    static void accept(QWidget& dialog) { child<QDialogButtonBox>(dialog).button(QDialogButtonBox::Ok)->click(); }

    static void paste(QWidget& field, const std::string& text)
    {
        QGuiApplication::clipboard()->setText(qs(text));
        QTest::keySequence(&field, QKeySequence::SelectAll);
        QTest::keySequence(&field, QKeySequence::Paste);
    }

    void fill(const std::map<const char*, std::string>& fields) const
    {
        for (const auto& [key, text] : fields)
            paste(the<QLineEdit>(key), text);
    }

    // Does `open`, and works the dialog that it brings up.
    template <class Dialog = QDialog>
    static void inDialog(const std::function<void()>& open,
                         const std::type_identity_t<std::function<void(Dialog&)>>& work)
    {
        const QWidget* before = QApplication::activeModalWidget();
        bool worked = false;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr || dialog == before)
                return;
            watcher.stop();
            worked = true;
            if (auto* expected = qobject_cast<Dialog*>(dialog))
                return work(*expected);
            ADD_FAILURE() << "another dialog came: "
                          << (dialog->inherits("QMessageBox") ? dialog->property("text").toString()
                                                              : dialog->windowTitle())
                                 .toStdString();
            dialog->reject();
        });
        watcher.start(10);
        open();
        EXPECT_TRUE(QTest::qWaitFor([&] { return worked; }, 10000)) << "no dialog came";
    }

    static void answerWith(const std::function<void()>& open, const std::string& text)
    {
        inDialog(open, [&](QDialog& dialog) {
            paste(child<QLineEdit>(dialog, dialog.inherits("QFileDialog") ? "fileNameEdit" : nullptr), text);
            dialog.accept();
        });
    }

    void awaitEnd() const
    {
        ASSERT_TRUE(soon([&] {
            return !window->shownRun().folder.empty() && window->shownRun().status != RunStatus::Running &&
                   the<QAction>("run").isEnabled();
        }));
    }

    // Waits for the end of the run that `start` begins or opens.
    void awaitNext(const std::function<void()>& start) const
    {
        const Path before = window->shownRun().folder;
        start();
        ASSERT_TRUE(soon([&] { return window->shownRun().folder != before; }));
        awaitEnd();
    }

    [[nodiscard]] std::string verdict() const { return the<QLabel>("verdict").text().toStdString(); }

    void showTab(const QString& title) const
    {
        auto& tabs = the<QTabWidget>("runTabs");
        for (int tab = 0; tab < tabs.count(); ++tab)
            if (tabs.tabText(tab) == title && soon([&] { return tabs.isTabVisible(tab); }))
                tabs.setCurrentIndex(tab);
        EXPECT_EQ(tabs.tabText(tabs.currentIndex()), title);
    }

    // Reaches a link of the findings with the keyboard, as a user can.
    void follow(const QString& label) const
    {
        auto& findings = the<QTextBrowser>("findings");
        ASSERT_TRUE(soon([&] { return findings.isVisible(); }));
        findings.setFocus();
        findings.moveCursor(QTextCursor::Start);
        for (int step = 0; step < 20 && !findings.textCursor().selectedText().contains(label); ++step)
            QTest::keyClick(&findings, Qt::Key_Tab);
        ASSERT_THAT(findings.textCursor().selectedText().toStdString(), HasSubstr(label.toStdString()));
        QTest::keyClick(&findings, Qt::Key_Return);
        QCoreApplication::processEvents();
    }

    void runTest() const
    {
        window->activateWindow(); // there is no window manager to do it after a dialog
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
        QTest::keyClick(window.get(), Qt::Key_R, Qt::ControlModifier);
        awaitEnd();
    }

    // The manual's pictures are made by these tests, when this variable names a folder.
    static void photograph(QWidget& widget, const char* name)
    {
        if (const std::string folder = environmentValue("RINGSIDE_SCREENSHOTS"); !folder.empty()) {
            QTest::qWait(300);
            widget.grab().save(qs(compose("%1/%2.png", folder, name)));
        }
    }

    Scratch scratch;
    std::unique_ptr<MainWindow> window;
};

} // namespace ringside::test
