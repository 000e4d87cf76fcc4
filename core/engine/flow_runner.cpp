#include "core/engine/flow_runner.h"
#include <numeric>

namespace ringside {

namespace {

constexpr double probePatienceSeconds = 2.5;

// The sender cannot tell why nothing came back; the receiver's memory can.
FlowFault faultAfterCheck(FlowAction action, FlowFault sent, const EndReport& received)
{
    if (sent == FlowFault::None)
        return received.wrong == 0 ? FlowFault::None : FlowFault::WrongData;
    if (sent != FlowFault::Lost)
        return sent;
    if (action != FlowAction::Probe)
        return FlowFault::Refused; // it did pass the probe
    return received.wrong == 0     ? FlowFault::Unanswered
           : received.startArrived ? FlowFault::LosesLarge
                                   : FlowFault::Lost;
}

} // namespace

FlowRunner::FlowRunner(const JobHosts& target, const RailLayout& layout) : m_target(target), m_layout(layout)
{
    const Profile& profile = target.job.profile;
    m_pace = {profile.sweep.iterations * profile.sweep.aggregated, profile.sweep.warmupIterations, profile.rdma.depth};
    for (const std::size_t host : target.included) {
        OpenFlows order{target.variablesToSet(host), target.variablesOn(host), target[host].facts.value().ncclVersion};
        std::erase_if(order.settings, [](const auto& setting) { return !setting.first.starts_with("NCCL_"); });
        target.session.ask<Died>(host, order);
    }
    // A late reply to another runner must not pass for one of this.
    m_serial = static_cast<std::uint64_t>(parseInteger(randomHex(6), 16).value_or(0));
}

FlowRunner::~FlowRunner()
{
    for (const std::size_t host : m_target.included)
        m_target.session.send(host, Kill{Service::Flows});
}

// An agent keeps its own deadlines, so this one only ends a call that hangs in the driver.
void FlowRunner::awaitStep(const HostIndexes& hosts)
{
    Session& session = m_target.session;
    const double patience =
        m_pace.patienceSeconds + std::max(m_target.job.profile.monitor.stallSeconds, 10.0) +
        (m_layout.map.gpuMemory ? driverSecondsPerGpu * static_cast<double>(m_layout.map.rails) : 0);
    std::map<std::size_t, std::pair<std::uint64_t, Clock::time_point>> waiting;
    for (const std::size_t host : hosts)
        waiting[host] = {0, Clock::now()};
    const auto isOver = [&](auto& entry) {
        auto& [completions, since] = entry.second;
        const auto* reply = session.replyOf<FlowsStepped>(entry.first);
        const bool current = reply != nullptr && reply->serial == m_serial;
        if (current && std::exchange(completions, reply->completions) != reply->completions)
            since = Clock::now();
        return (current && !reply->ends.empty()) || m_target[entry.first].lost ||
               session.deathOf(entry.first, Service::Flows) ||
               secondsSince(std::max(since, session.resumedAt())) > patience;
    };
    while (!waiting.empty() && !session.cancelled()) {
        session.turn();
        for (auto entry = waiting.begin(); entry != waiting.end();)
            entry = isOver(*entry) ? waiting.erase(entry) : std::next(entry);
    }
}

FlowRunner::EndReports FlowRunner::step(FlowAction action, const std::vector<EndOrder>& ends)
{
    std::map<std::size_t, std::vector<EndOrder>> orders;
    for (const EndOrder& end : ends)
        orders[m_target.included[m_layout.hosts[portOf(end.flow, end.sends)]]].push_back(end);
    ++m_serial;
    HostIndexes asked;
    for (const auto& [host, own] : orders) {
        if (m_silentHosts.contains(host))
            continue;
        asked.push_back(host);
        m_target.session.ask<FlowsStepped>(host, FlowStep{m_serial, action, own, m_pace, m_seed});
    }
    awaitStep(asked);
    EndReports reports;
    for (const auto& [host, own] : orders) {
        const auto* reply = m_target.session.replyOf<FlowsStepped>(host);
        const bool answered = reply != nullptr && reply->serial == m_serial && reply->ends.size() == own.size();
        if (!answered)
            m_silentHosts.insert(host);
        const std::optional<LinkLost>& lost = m_target[host].lost;
        const auto death = m_target.session.deathOf(host, Service::Flows);
        const std::string silence = lost    ? lost->problem.text()
                                    : death ? "the host's test ended with " + *death
                                            : "the host's test gave no reply";
        for (std::size_t i = 0; i < own.size(); ++i)
            reports[{own[i].flow, own[i].sends}] = answered ? reply->ends[i] : EndReport{FlowFault::Silent, silence};
    }
    return reports;
}

void FlowRunner::noteFaults(const EndReports& reports)
{
    for (const auto& [end, report] : reports) { // a flow's sender comes last, and has the last word
        FlowResult& result = m_results[end.first];
        if (report.fault == FlowFault::None || (isOfOnePort(result.fault) && !isOfOnePort(report.fault)))
            continue;
        std::tie(result.fault, result.atReceiver, result.detail) =
            std::tuple(report.fault, !end.second, excerpt(printable(report.detail), 300));
        result.tcpPasses = report.tcpPasses ? report.tcpPasses : result.tcpPasses;
    }
}

std::vector<EndOrder> FlowRunner::endsOf(const std::vector<std::size_t>& flows, std::uint64_t bytes) const
{
    std::vector<EndOrder> ends;
    for (const std::size_t flow : flows)
        if (m_results[flow].fault == FlowFault::None)
            ends.insert(ends.end(), {{flow, true, bytes}, {flow, false, bytes}});
    return ends;
}

std::vector<std::size_t> FlowRunner::allFlows() const
{
    std::vector<std::size_t> flows(m_results.size());
    std::iota(flows.begin(), flows.end(), 0);
    return flows;
}

void FlowRunner::open(const Flows& flows, std::uint64_t bytes, bool onlyProbes)
{
    m_pace.onlyProbes = onlyProbes;
    m_pace.patienceSeconds = onlyProbes ? probePatienceSeconds : m_target.job.profile.monitor.stallSeconds;
    m_results.clear();
    for (const Flow& flow : flows)
        m_results.push_back({flow.from, flow.to});
    std::vector<EndOrder> ends = endsOf(allFlows(), bytes);
    for (EndOrder& end : ends)
        end.port = m_layout.choices[portOf(end.flow, end.sends)];
    EndReports opened = step(FlowAction::Open, ends);
    for (auto& [end, report] : opened) {
        if (report.setup)
            m_setups[portOf(end.first, end.second)] = *report.setup;
        if (report.fault == FlowFault::Refused)
            report.fault = FlowFault::NoVerbs; // no peer is involved yet
    }
    noteFaults(opened);
    ends = endsOf(allFlows(), bytes);
    for (EndOrder& end : ends)
        end.peer = opened[{end.flow, !end.sends}].address;
    noteFaults(step(FlowAction::Connect, ends));
}

void FlowRunner::transfer(const std::vector<std::size_t>& batch, FlowAction action, std::uint64_t bytes)
{
    m_seed = m_serial;
    noteFaults(step(FlowAction::Fill, endsOf(batch, bytes)));
    std::vector<EndOrder> ends = endsOf(batch, bytes);
    std::vector<EndOrder> acting = ends;
    std::erase_if(acting, [&](const EndOrder& end) { return !end.sends && action != FlowAction::Ping; });
    EndReports sent = step(action, acting);
    noteFaults(sent);
    for (EndOrder& end : ends)
        if (const std::uint64_t chosen = sent[{end.flow, true}].bytes; chosen != 0)
            end.bytes = std::min(bytes, chosen);
    EndReports checked = step(FlowAction::Check, ends);
    noteFaults(checked);
    for (const EndOrder& end : ends) {
        if (!end.sends)
            continue;
        FlowResult& result = m_results[end.flow];
        const EndReport& received = checked[{end.flow, false}];
        const double timeUs = sent[{end.flow, true}].timeUs;
        result.fault = faultAfterCheck(action, result.fault, received);
        result.bytes = end.bytes;
        result.wrong = result.fault == FlowFault::WrongData ? received.wrong : 0;
        result.rateGBps = result.fault == FlowFault::None && timeUs > 0
                              ? std::optional(static_cast<double>(end.bytes) / timeUs / 1e3)
                              : std::nullopt;
        result.senderCounters = checked[{end.flow, true}].counters;
        result.receiverCounters = received.counters;
    }
}

FlowResults FlowRunner::measure(const FlowRound& round, bool speeds)
{
    open(round.flows, flowProbeBytes, true);
    transfer(allFlows(), FlowAction::Probe, flowProbeBytes);
    FlowResults results = m_results;
    Flows working;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; speeds && i < results.size(); ++i) {
        if (results[i].fault == FlowFault::None) {
            working.push_back(results[i].flow());
            places.push_back(i);
        }
    }
    const std::uint64_t chosen = m_target.job.profile.isolation.bytes;
    const std::uint64_t bytes = chosen != 0 ? std::min(chosen, largestWriteBytes) : largestWriteBytes;
    open(working, bytes);
    if (round.oneAtATime)
        for (const std::size_t flow : allFlows())
            transfer({flow}, FlowAction::Saturate, bytes);
    else
        for (const std::vector<std::size_t>& batch : batchesOf(working))
            transfer(batch, FlowAction::Saturate, bytes);
    for (std::size_t i = 0; i < places.size(); ++i)
        results[places[i]] = m_results[i];
    for (FlowResult& result : results)
        std::tie(result.round, result.role) = std::pair(round.round, round.role);
    return m_target.session.cancelled() ? FlowResults() : results;
}

} // namespace ringside
