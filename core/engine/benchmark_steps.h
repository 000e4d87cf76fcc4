#pragma once

#include "core/engine/rank_driver.h"

namespace ringside {

// The steps of Ringside's own benchmark.

// Starts those of the group's ranks that are not running.
void addStart(RankDriver& driver, RankGroup& group);
// Has them find each other and run the sweep, in `teams` if there are any. With `again`, it is the same as their last.
void addMeasuring(RankDriver& driver, RankGroup& group, const Sweep& sweep, Average average,
                  const std::vector<std::vector<int>>& teams = {}, bool again = false);
// They stay, and can then measure with others.
void addLeaving(RankDriver& driver, RankGroup& group);
void addFinish(RankDriver& driver, RankGroup& group);

} // namespace ringside
