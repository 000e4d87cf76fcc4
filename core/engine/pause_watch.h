#pragma once

#include "core/base/units.h"

#include <mutex>
#include <thread>

namespace ringside {

// Notices when this process has not run for a while: it was suspended, or the machine slept.
class PauseWatch {
public:
    struct Pause {
        Clock::time_point end;
        double seconds = 0; // zero when there has been none
    };

    PauseWatch();
    Pause last();

private:
    std::mutex m_lock;
    double m_seenAt;
    Pause m_last;
    std::jthread m_ticker;
};

} // namespace ringside
