#include "agent/host/facts.h"
#include "agent/services/service.h"

namespace ringside {

Status serve(const Probe& order, Orders&)
{
    return reply(gatherFacts(order, [](const Probing& progress) { std::ignore = reply(progress); }));
}

} // namespace ringside
