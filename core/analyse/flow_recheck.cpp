#include "core/analyse/flow_recheck.h"

namespace ringside {

std::set<Flow> flowsToRecheck(const FlowResults& flows, std::size_t ports, const FlowTest& isGood,
                              const FlowTest& isBad)
{
    std::vector<const FlowResult*> lastSent(ports);
    std::vector<const FlowResult*> lastReceived(ports);
    std::map<Flow, const FlowResult*> lastOnPath;
    for (const FlowResult& flow : flows)
        if (isGood(flow))
            lastSent[flow.from] = lastReceived[flow.to] = lastOnPath[flow.flow()] = &flow;
    std::set<Flow> wanted;
    for (const FlowResult& flow : flows) {
        if (!isBad(flow) || lastSent[flow.from] == nullptr || lastReceived[flow.to] == nullptr)
            continue;
        for (const FlowResult* good : {lastSent[flow.from], lastReceived[flow.to], lastOnPath[flow.flow()]})
            if (good != nullptr && good < &flow)
                wanted.insert(good->flow());
    }
    return wanted;
}

} // namespace ringside
