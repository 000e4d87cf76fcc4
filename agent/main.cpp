#include "agent/services/relay.h"
#include "agent/services/supervisor.h"
#include "core/base/files.h"
#include "core/base/posix.h"

#include "agent/host/own_program.h"
#include "agent/services/offer.h"
#include "agent/services/service.h"
#include "agent/services/step_task.h"
#include <csignal>
#include <cstdio>
#include <sys/prctl.h>

int main(int argc, char** argv)
{
    using namespace ringside;
    const Strings arguments(argv + 1, argv + argc);
    const std::string command = arguments.empty() ? "" : arguments.front();
    std::signal(SIGPIPE, SIG_IGN);
    raiseOpenFileLimit();
    prctl(PR_SET_NAME, agentName); // it would be "exe" when started through /proc
    if (Path(argv[0]).filename() == scratch::remoteShell)
        return askForRemoteShell(arguments);
    if (command == "relay")
        return runRelay();
    if (command == "step" && arguments.size() == 2)
        return runStepTask(arguments[1]);
    if (command == "from-memory" && arguments.size() == 4) {
        std::fputs(runFromMemory(arguments[1], arguments[2], arguments[3]).text().c_str(), stderr);
        return 1;
    }
    if (command == "offer" && arguments.size() == 2)
        return offerOwnProgram(arguments[1]);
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
