#include "app/gui/widgets/translators.h"
#include "app/gui/window/main_window.h"
#include "core/cluster/cluster.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <clocale>
#include <cstdio>

int main(int argc, char** argv)
{
    using namespace ringside;
    prepareProcessForTransports();
    // Qt would abort with a page about plugins.
    if (environmentValue("DISPLAY").empty() && environmentValue("WAYLAND_DISPLAY").empty() &&
        environmentValue("QT_QPA_PLATFORM").empty() && !has(Strings(argv, argv + argc), "-platform")) {
        std::fputs("ringside-gui: there is no display. The `ringside` command does the same in a terminal.\n", stderr);
        return exit_status::badInput;
    }
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // Qt has just set the user's, and files must not get decimal commas
    QApplication::setApplicationName("Ringside");
    QApplication::setApplicationVersion(RINGSIDE_VERSION);
    QApplication::setDesktopFileName("ringside");

    // The tarball's, for a machine that has none.
    for (const Path& font : listFolder(executablePath().parent_path().parent_path() / "share/ringside/fonts"))
        QFontDatabase::addApplicationFont(QString::fromStdString(font));

    QCommandLineParser parser;
    parser.setApplicationDescription("Runs NCCL tests on SSH hosts and explains what went wrong.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("path", "A run folder, a profile, a host file or logs", "[path...]");
    parser.process(application);

    for (QStringList paths = parser.positionalArguments();;) {
        const Translators translators{Library()};
        MainWindow window{Library()};
        window.show();
        QTimer::singleShot(0, &window, [&] { window.openPaths(paths); });
        if (const int status = QApplication::exec(); !window.wantsReopening())
            return status;
        paths = window.shownRun().folder.empty() ? QStringList()
                                                 : QStringList{QString::fromStdString(window.shownRun().folder)};
    }
}
