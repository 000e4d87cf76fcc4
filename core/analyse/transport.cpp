#include "core/analyse/transport.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/config/node.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"

#include <set>

namespace ringside {

void judgeTransport(const RunState& run, Concluded& result)
{
    std::set<std::size_t> hosts;
    for (const RankState& rank : run.ranks)
        hosts.insert(rank.place.host);
    if (run.backend != "nccl" || hosts.size() < 2 || run.profile().ranks.split == Split::Node)
        return;
    bool asked = false;
    bool expected = false;
    for (const std::size_t host : hosts) {
        const Variables variables = valuesOf(run.hosts.at(host).environment);
        asked = asked || (valueIn(variables, requireRdmaVariable) == "1" && !rdmaIsOff(variables));
        for (const NodePort& port : Node(run.hosts[host].facts.value_or(HostFacts()), variables).usedPorts())
            expected = expected || port.isEfa() || run.start.kind == run_kind::accept;
    }
    const std::vector<Connection>& connections = run.topology.connections;
    const auto sockets = std::ranges::find_if(
        connections, [](const Connection& one) { return containsIgnoringCase(one.transport, "socket"); });
    if (sockets != connections.end() && (asked || expected)) {
        failGate(result, gate::rdma,
                 makeFinding("ib-fallback-to-socket",
                             phrase("The test was to use RDMA, and NCCL connected the hosts with TCP sockets."), {}));
    } else if (!connections.empty() && (asked || expected)) {
        passGate(result, gate::rdma, phrase("No connection uses TCP sockets."));
    } else if (asked) {
        leaveGateUnjudged(result, gate::rdma, phrase("The log names no transport; that takes NCCL_DEBUG=INFO."));
    }
}

} // namespace ringside
