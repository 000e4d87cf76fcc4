#pragma once

#include "core/tasks/task.h"

namespace ringside {

// Cuts a failed run down to a small test, which runs as it was and then once for each experiment. `ids` picks the
// experiments; none means all that bear on the findings.
Result<Work> planConfirmation(const RunState& failed, const Strings& ids);

} // namespace ringside
