#include "agent/services/worker.h"

#include "agent/backends/nccl/nccl_driver.h"
#include "agent/backends/tcp/path_tester.h"
#include "agent/backends/tcp/sockets.h"
#include "agent/backends/tcp/tcp_driver.h"
#include "agent/bench/sweeper.h"
#include "agent/host/facts.h"
#include "agent/services/observer.h"
#include "agent/services/programs.h"

#include <cstdio>
#include <poll.h>
#include <unistd.h>

namespace ringside {
namespace {

class Orders {
public:
    Result<DeskMessage> next()
    {
        while (m_buffer.find('\n') == std::string::npos)
            if (!readSome(controlFd, m_buffer))
                return fail("the supervisor is gone");
        const std::size_t end = m_buffer.find('\n');
        auto message = decodeDeskMessage(std::string_view(m_buffer).substr(0, end));
        m_buffer.erase(0, end + 1);
        return message;
    }

    [[nodiscard]] const std::string& unread() const { return m_buffer; }

private:
    std::string m_buffer;
};

Result<std::unique_ptr<Driver>> driverFor(Backend backend, Reporter& reporter)
{
    if (backend == Backend::Tcp)
        return makeTcpDriver(reporter);
#ifdef RINGSIDE_WITH_NCCL
    return makeNcclDriver(reporter);
#else
    return reporter.blame("nccl-not-built", fail("this agent was built without the CUDA and NCCL headers"));
#endif
}

// Serves other hosts' tests until it is killed, since they may be slower than its own.
Status servePaths(const OpenPaths& open, Orders& orders)
{
    auto listener = listenAt(open.address);
    RS_TRY(writeAll(controlFd, encode(AgentMessage(PathsOpen{listener ? listener->endpoint : ""}))));
    PathTester tester(RS_TRY(std::move(listener)).socket, open.address, open.token);
    const DeskMessage order = RS_TRY(orders.next());
    if (const auto* targets = std::get_if<TryPaths>(&order))
        RS_TRY(writeAll(controlFd, encode(AgentMessage(PathsTried{tester.test(targets->endpoints)}))));
    for (;;)
        tester.turn();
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

int runWorker()
{
    setvbuf(stdout, nullptr, _IOLBF, 0); // a rank that is killed must not take its last lines along
    Orders orders;
    const auto first = orders.next();
    if (!first)
        return 1;
    if (const auto* probe = std::get_if<Probe>(&*first))
        return writeAll(controlFd, encode(AgentMessage(gatherFacts(*probe)))) ? 0 : 1;
    if (const auto* paths = std::get_if<OpenPaths>(&*first))
        return servePaths(*paths, orders) ? 0 : 1;
    if (const auto* watch = std::get_if<Watch>(&*first))
        return watchMeters(*watch, controlFd) ? 0 : 1;
    if (const auto* order = std::get_if<Examine>(&*first))
        return writeAll(controlFd, encode(AgentMessage(examine(*order)))) ? 0 : 1;
    if (const auto* order = std::get_if<OpenScratch>(&*first)) {
        const Status kept = servePrograms(*order, controlFd, orders.unread());
        return kept || writeAll(controlFd, encode(AgentMessage(Trouble{-1, true, "", kept.error().text()}))) ? 0 : 1;
    }
    const auto* spawn = std::get_if<Spawn>(&*first);
    if (spawn == nullptr)
        return 1;
    if (!spawn->profiler.empty())
        dieWithSupervisor();
    Reporter reporter(controlFd, spawn->rank);
    const Status status = serveAsRank(*spawn, orders, reporter);
    if (!status) {
        std::printf("RINGSIDE ERROR %s\n", status.error().text().c_str());
        reporter.reportFailure(status.error());
    }
    if (status && !spawn->profiler.empty())
        std::exit(0); // a profiler writes its report in an exit handler
    return status ? 0 : 1;
}

} // namespace ringside
