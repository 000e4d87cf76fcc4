#include "agent/services/relay.h"
#include "agent/services/supervisor.h"
#include "core/base/files.h"
#include "core/base/posix.h"

#include "agent/services/service.h"
#include <csignal>
#include <cstdio>

int main(int argc, char** argv)
{
    using namespace ringside;
    const Strings arguments(argv + 1, argv + argc);
    const std::string command = arguments.empty() ? "" : arguments.front();
    std::signal(SIGPIPE, SIG_IGN);
    raiseOpenFileLimit();
    if (Path(argv[0]).filename() == scratch::remoteShell)
        return askForRemoteShell(arguments);
    if (command == "relay")
        return runRelay();
    if (command == "serve")
        return runSupervisor();
    if (command == "worker") {
        const int status = runService();
        std::fflush(nullptr);
        std::_Exit(status); // the exit handlers of CUDA and NCCL can hang
    }
    if (command == "verify" && arguments.size() == 2)
        return contentHash(readFile("/proc/self/exe", gibibyte).valueOr("")) == arguments[1] ? 0 : 1;
    std::fputs("ringside-agent is started by ringside; there is no need to run it by hand.\n", stderr);
    return 2;
}
