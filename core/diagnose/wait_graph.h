#pragma once

#include "core/model/observation.h"

namespace ringside {

// Who waits on whom. Those who complain are victims, so the suspects are found by following their complaints.
class WaitGraph {
public:
    void add(const Waits& waits);
    // The parts at the end of these waits, which wait on nobody. In a cycle, the hosts that have a share in all of it.
    // Empty when nothing is singled out.
    [[nodiscard]] std::vector<Part> suspectsOf(const Waits& waits) const;

private:
    std::multimap<std::string, Wait> m_byWaitingHost;
};

} // namespace ringside
