#include "agent/backends/rdma/flow_loops.h"
#include "agent/bench/pattern.h"
#include "agent/host/pci.h"
#include "agent/services/service.h"
#include "core/base/threads.h"
#include <future>

namespace ringside {

namespace {

struct FlowEnd {
    QueuePair queue;
    cpu_set_t cpus{};
    ErrorCounters countersBefore;
};

// A counter that has wrapped is left out.
ErrorCounters riseSince(const ErrorCounters& before, const ErrorCounters& now)
{
    ErrorCounters rise;
    for (const auto& [name, count] : now)
        if (before.contains(name) && count > before.at(name))
            rise[name] = count - before.at(name);
    return rise;
}

Status performOn(FlowEnd& end, const FlowStep& step, const EndOrder& order, EndReport& report)
{
    QueuePair& queue = end.queue;
    const std::uint64_t seed = scramble(step.seed, order.flow);
    const std::uint64_t bytes = std::max<std::uint64_t>(order.bytes, 1);
    switch (step.action) {
    case FlowAction::Open:
        return queue.open(bytes, step.pace, report);
    case FlowAction::Connect:
        return queue.connect(order.peer.value(), step.pace, report);
    case FlowAction::Fill:
        end.countersBefore = queue.port().counters();
        return order.sends ? queue.buffer().fill(bytes, seed) : Status(success);
    case FlowAction::Probe: {
        Status sent = sendProbe(queue, step.pace, report);
        report.tcpPasses = sent ? std::nullopt : queue.port().reachesByTcp(queue.peer());
        return sent;
    }
    case FlowAction::Write:
        return timeWrites(queue, bytes, step.pace, report);
    case FlowAction::Saturate:
        return saturate(queue, bytes, step.pace, report);
    case FlowAction::Ping:
        return (order.sends ? timePings : answerPings)(queue, std::min(bytes, largestWriteBytes), step.pace, report);
    default:
        report.counters = riseSince(end.countersBefore, queue.port().counters());
        return order.sends ? Status(success) : queue.buffer().compare(bytes, seed, report);
    }
}

class FlowService {
public:
    FlowService(const OpenFlows& order, const VerbsApi& verbs) : m_order(order), m_verbs(verbs) {}

    Status perform(const FlowStep& step)
    {
        if (step.action == FlowAction::Open)
            replaceEnds(step.ends);
        FlowsStepped done{step.serial, 0, std::vector<EndReport>(step.ends.size())};
        std::vector<std::future<void>> running;
        for (std::size_t i = 0; i < step.ends.size(); ++i)
            running.push_back(
                std::async(std::launch::async, [&, i] { performAndReport(step, step.ends[i], done.ends[i]); }));
        for (const std::future<void>& one : running)
            while (one.wait_for(std::chrono::seconds(1)) != std::future_status::ready)
                RS_TRY(reply(FlowsStepped{step.serial, m_completions}));
        return reply(done);
    }

private:
    void replaceEnds(const std::vector<EndOrder>& orders)
    {
        m_ends.clear();
        cpu_set_t allowed{};
        sched_getaffinity(0, sizeof allowed, &allowed);
        for (const EndOrder& order : orders) {
            const PortChoice& choice = order.port.value();
            RdmaPort& port = m_ports.try_emplace({choice.adapter, choice.port}, m_verbs, m_order, choice).first->second;
            m_ends[{order.flow, order.sends}].reset(
                new FlowEnd{{port, m_completions}, cpusBeside("/", choice.busId, allowed)});
        }
    }

    void performAndReport(const FlowStep& step, const EndOrder& order, EndReport& report)
    {
        const Status status = catching([&] {
            FlowEnd& end = *m_ends.at({order.flow, order.sends});
            sched_setaffinity(0, sizeof end.cpus, &end.cpus); // so that its buffer is on the port's socket too
            return performOn(end, step, order, report);
        });
        if (!status) {
            report.fault = report.fault != FlowFault::None ? report.fault : FlowFault::Refused;
            report.detail = status.error().text();
        }
    }

    const OpenFlows& m_order;
    const VerbsApi& m_verbs;
    std::atomic<std::uint64_t> m_completions = 0;
    std::map<std::pair<std::string, int>, RdmaPort> m_ports;
    std::map<std::pair<std::size_t, bool>, std::unique_ptr<FlowEnd>> m_ends;
};

} // namespace

Status serve(const OpenFlows& order, Orders& orders)
{
    const Result<VerbsApi> verbs = VerbsApi::load();
    std::optional<FlowService> service;
    if (verbs)
        service.emplace(order, *verbs);
    for (;;) {
        const DeskMessage next = RS_TRY(orders.next());
        if (const auto* step = std::get_if<FlowStep>(&next))
            RS_TRY(service
                       ? service->perform(*step)
                       : reply(FlowsStepped{step->serial,
                                            0,
                                            {step->ends.size(), EndReport{FlowFault::NoVerbs, verbs.error().text()}}}));
    }
}

} // namespace ringside
