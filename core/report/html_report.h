#pragma once

#include "core/run/run_state.h"

namespace ringside {

// Runs that have been cleaned for export.
struct Report {
    std::vector<RunState> runs;
    bool anonymous = false;
};

// Of two runs, the second is compared with the first.
Report prepareReport(const std::vector<RunState>& runs, bool anonymous);
// One page that needs nothing else.
std::string reportHtml(const Report& report);

} // namespace ringside
