#include "core/analyse/flow_symptoms.h"
#include "core/analyse/meters.h"

namespace ringside {

namespace {

Symptom symptomOfSlowness(const std::vector<const FlowResult*>& flows, std::size_t port, double referenceGBps)
{
    std::array<double, 2> best{}; // receiving, sending
    std::optional<CounterKind> counted;
    for (const FlowResult* flow : flows) {
        double& rate = best.at(flow->from == port ? 1 : 0);
        rate = std::max(rate, flow->rateGBps.value_or(0));
        counted = std::max(counted, worstCounterOf(*flow));
    }
    const Phrase does = best[0] == 0 ? phrase("sends %1", formatMeasure(best[1]))
                        : best[1] == 0
                            ? phrase("receives %1", formatMeasure(best[0]))
                            : phrase("sends %1 and receives %2", formatMeasure(best[1]), formatMeasure(best[0]));
    return {"slow-rail", phrase("%1 GB/s where good ports reach %2. %3", does, formatMeasure(referenceGBps),
                                counted ? phrase("The counters show %1.", describeCounterKind(*counted))
                                        : phrase("No counter of loss, congestion or the cable rose."))};
}

} // namespace

Symptom symptomOfOwnFault(const FlowResult& flow)
{
    const std::map<FlowFault, const char*> causes{{FlowFault::LinkDown, "link-down"},
                                                  {FlowFault::BadGid, "roce-gid-invalid"},
                                                  {FlowFault::Memlock, "memlock-limit"},
                                                  {FlowFault::NoGpuMemory, "gdr-unavailable"},
                                                  {FlowFault::Silent, "rdma-test-silent"}};
    return {causes.contains(flow.fault) ? causes.at(flow.fault) : "rdma-unavailable",
            phrase("cannot be used: %1.", flow.detail)};
}

Symptom symptomOf(const std::vector<const FlowResult*>& flows, std::size_t port, double referenceGBps)
{
    const auto with = [&](FlowFault fault) {
        const auto found = std::ranges::find(flows, fault, &FlowResult::fault);
        return found != flows.end() ? *found : nullptr;
    };
    const auto count = [&](FlowFault fault) { return std::ranges::count(flows, fault, &FlowResult::fault); };
    if (with(FlowFault::WrongData) != nullptr)
        return {"data-corruption", phrase("has acknowledged transfers whose data is wrong.")};
    if (const FlowResult* flow = with(FlowFault::Protection))
        return {"pci-acs-iommu", phrase("is refused access to memory: %1.", flow->detail), Confidence::Medium};
    if (count(FlowFault::None) * 2 >= std::ssize(flows))
        return symptomOfSlowness(flows, port, referenceGBps);
    if (count(FlowFault::LosesLarge) > count(FlowFault::Lost))
        return {"rdma-mtu-hole", phrase("carries small RDMA packets and loses full-size ones.")};
    // Data that arrives and gets no acknowledgement shows that only the way back is cut.
    if (const FlowResult* flow = with(FlowFault::Unanswered))
        return {"rdma-one-way", flow->from == port ? phrase("can send RDMA packets, and none reach it.")
                                                   : phrase("receives RDMA packets, and none of its own get out.")};
    if (const FlowResult* flow = with(FlowFault::Refused))
        return {"ib-transfer-error", phrase("fails its transfers: %1.", flow->detail)};
    if (std::ranges::any_of(flows, [](const FlowResult* flow) { return flow->tcpPasses == true; }))
        return {"rdma-blocked", phrase("carries TCP, and no RDMA in either direction.")};
    if (std::ranges::any_of(flows, [](const FlowResult* flow) { return flow->tcpPasses == false; }))
        return {"link-down",
                phrase("is up by its own account, and carries neither RDMA nor TCP, as when its switch port is off or "
                       "in another VLAN."),
                Confidence::Medium};
    return {"rdma-blocked", phrase("carries no RDMA in either direction.")};
}

std::optional<CounterKind> worstCounterOf(const FlowResult& flow)
{
    std::optional<CounterKind> worst;
    for (const ErrorCounters* end : {&flow.senderCounters, &flow.receiverCounters})
        for (const auto& [name, rise] : *end)
            for (const PortCounter& counter : portCounters)
                if (std::string_view(counter.file).ends_with("/" + name))
                    worst = std::max(worst, std::optional(counter.kind));
    return worst;
}

Phrase describeCounterKind(CounterKind kind)
{
    return std::array{phrase("congestion"), phrase("lost packets"), phrase("errors on the cable")}.at(
        static_cast<std::size_t>(kind));
}

Phrase describeFlowFault(FlowFault fault)
{
    return std::array{phrase("works"),
                      phrase("no verbs"),
                      phrase("link down"),
                      phrase("no GID"),
                      phrase("no locked memory"),
                      phrase("no GPU memory"),
                      phrase("no reply from the host"),
                      phrase("no connection"),
                      phrase("nothing arrives"),
                      phrase("only small packets arrive"),
                      phrase("arrives, with no answer"),
                      phrase("protection error"),
                      phrase("transfer error"),
                      phrase("wrong data")}
        .at(static_cast<std::size_t>(fault));
}

std::map<Flow, const FlowResult*> bestOnEachPath(const FlowResults& flows)
{
    std::map<Flow, const FlowResult*> best;
    for (const FlowResult& flow : flows)
        if (const FlowResult*& kept = best[flow.flow()];
            kept == nullptr || flow.fault != FlowFault::None || kept->rateGBps <= flow.rateGBps)
            kept = &flow;
    return best;
}

Evidence evidenceOf(const RailsMapped& map, const FlowResult& flow)
{
    std::string text = compose("to %1: %2", map.ports[flow.to].part(),
                               flow.rateGBps ? compose("%1 GB/s", formatMeasure(*flow.rateGBps))
                                             : describeFlowFault(flow.fault).text());
    text += flow.detail.empty() ? "" : compose(" (%1)", flow.detail);
    text += flow.senderCounters.empty() ? "" : "; sender " + describeRise(flow.senderCounters);
    text += flow.receiverCounters.empty() ? "" : "; receiver " + describeRise(flow.receiverCounters);
    return {map.ports[flow.from].part(), 0, text};
}

} // namespace ringside
