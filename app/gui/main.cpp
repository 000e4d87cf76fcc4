#include "app/gui/main_window.h"
#include "core/transport/launcher.h"

#include <QApplication>
#include <QCommandLineParser>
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

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Runs NCCL tests on SSH hosts and explains what went wrong."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "path", QApplication::translate("main", "A run folder, a profile, a host file or logs"), "[path...]");
    parser.process(application);

    MainWindow window{Library()};
    window.show();
    QTimer::singleShot(0, &window, [&] { window.openPaths(parser.positionalArguments()); });
    return QApplication::exec();
}
