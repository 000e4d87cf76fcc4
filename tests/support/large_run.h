#pragma once

#include "core/config/hosts.h"
#include "core/diagnose/causes.h"
#include "core/model/events.h"

namespace ringside::test {

// A generated search of a fabric whose hosts all have these facts, and in which gpu0717's fourth rail is slow.
inline std::vector<Event> runWithOneSlowPort(const HostFacts& facts, const Strings& ports, std::size_t hosts = 1024)
{
    const Strings names = expandRanges(compose("gpu[0001-%1]", hosts)).valueOr({});
    std::vector<Event> events{
        Started{runFormat, run_kind::isolate, "Generated example", 1798000000, names, "backend: rdma\n"}};
    RailsMapped map{{}, ports.size()};
    RailsJudged judged{{}, std::vector(ports.size(), 48.6), 3};
    FlowsMeasured measured;
    Judged verdicts{3};
    for (std::size_t host = 0; host < hosts; ++host) {
        events.emplace_back(HostProbed{host, facts, {}});
        verdicts.hosts.push_back({names[host], host == 716 ? Grade::Fail : Grade::Pass});
        for (std::size_t rail = 0; rail < ports.size(); ++rail) {
            const bool slow = host == 716 && rail == 3;
            const double rate = slow ? 24.1 : 48.4 + 0.1 * static_cast<double>((host + rail) % 5);
            measured.flows.push_back(
                {.from = map.ports.size(), .to = (host ^ 1U) * ports.size() + rail, .round = 1, .rateGBps = rate});
            map.ports.push_back({names[host], ports[rail], rail, "", 50});
            judged.ports.push_back({slow ? Grade::Fail : Grade::Pass, {}, rate, rate});
        }
    }
    Finding finding = makeFinding(
        "slow-rail", phrase("%1", compose("gpu0717:%1 sends 24.1 GB/s, where good ports reach 48.6.", ports[3])),
        {"gpu0717"});
    finding.parts = {"gpu0717:" + ports[3]};
    finding.evidence = {{finding.parts.front(), 0, "to gpu0718: 24.1 GB/s"}};
    events.insert(events.end(), {Planned{"rdma"}, map, measured, judged, verdicts,
                                 Concluded{RunStatus::Failed, exit_status::failed, 41, {finding}}});
    return events;
}

} // namespace ringside::test
