#include "agent/bench/driver.h"
#include "agent/bench/replayer.h"
#include "agent/bench/sweeper.h"
#include "agent/services/service.h"

#include <poll.h>
#include <thread>
#include <unistd.h>

namespace ringside {
namespace {

Result<std::unique_ptr<Driver>> driverFor(BackendKind backend, Reporter& reporter)
{
#define RS_DRIVER_MAKER(kind, name) make##kind##Driver,
    const std::array makers{RINGSIDE_RANK_BACKENDS(RS_DRIVER_MAKER)};
    return makers.at(static_cast<std::size_t>(backend) - 1)(reporter);
}

// A profiler may put the rank in a process group of its own, where the supervisor's signal does not reach it.
void dieWithSupervisor()
{
    std::thread([] {
        for (pollfd wait{controlFd, POLLRDHUP, 0}; poll(&wait, 1, -1) < 0;) {
        }
        std::_Exit(1);
    }).detach();
}

Status serveAsRank(const Spawn& spawn, Orders& orders, Reporter& reporter)
{
    // Never destroyed: after an error, tearing CUDA or NCCL down can hang.
    static std::unique_ptr<Driver> driver;
    driver = RS_TRY(driverFor(spawn.backend, reporter));
    Ready ready = RS_TRY(driver->open(spawn));
    ready.rank = spawn.rank;
    ready.pid = getpid();
    reporter.send(ready);
    for (Buffers buffers;;) {
        reporter.enter(Phase::Waiting);
        const DeskMessage order = RS_TRY(orders.next());
        if (std::holds_alternative<WantEndpoint>(order)) {
            reporter.enter(Phase::Bootstrap);
            reporter.send(Endpoint{spawn.rank, RS_TRY(driver->makeEndpoint())});
        } else if (const auto* plan = std::get_if<Measure>(&order)) {
            RS_TRY(runSweep(*driver, *plan, reporter, buffers));
            reporter.send(Done{spawn.rank});
        } else if (const auto* replay = std::get_if<Replay>(&order)) {
            RS_TRY(runReplay(*driver, *replay, reporter));
            reporter.send(Done{spawn.rank});
        } else if (std::holds_alternative<Leave>(order)) {
            RS_TRY(driver->leave());
            reporter.send(Done{spawn.rank});
        } else if (std::holds_alternative<Finish>(order)) {
            reporter.enter(Phase::Teardown);
            return driver->leave();
        }
    }
}

} // namespace

#ifndef RINGSIDE_WITH_NCCL
Result<std::unique_ptr<Driver>> makeNcclDriver(Reporter& reporter)
{
    return reporter.blame("nccl-not-built", fail("this agent was built without the CUDA and NCCL headers"));
}
#endif

Status serve(const Spawn& spawn, Orders& orders)
{
    if (!spawn.profiler.empty())
        dieWithSupervisor();
    Reporter reporter(controlFd, spawn.rank);
    Status status = serveAsRank(spawn, orders, reporter);
    if (!status) {
        std::printf("RINGSIDE ERROR %s\n", status.error().text().c_str());
        reporter.reportFailure(status.error());
    }
    if (status && !spawn.profiler.empty())
        std::exit(0); // a profiler writes its report in an exit handler
    return status;
}

} // namespace ringside
