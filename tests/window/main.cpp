#include "core/cluster/cluster.h"
#include "tests/support/support.h"

#include <QApplication>

// TSan cannot see the locks of Qt and GLib, so it takes what they allocate, free and copy for races.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): TSan chooses this name
extern "C" const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so\ncalled_from_lib:libQt6Gui.so\nrace:libglib-2.0.so\n";
}

int main(int argc, char** argv)
{
    testing::InitGoogleTest(&argc, argv);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    setenv("RINGSIDE_AGENT", ringside::test::builtProgram("ringside-agent").c_str(), 0);
    unsetenv("SSH_AUTH_SOCK");
    unsetenv("DBUS_SESSION_BUS_ADDRESS"); // no test may notify the real desktop
    ringside::prepareProcessForTransports();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
