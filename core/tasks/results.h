#pragma once

#include "core/run/run_folder.h"

namespace ringside {

// Holds the results of a test that has finished to its gates.
void judgeResults(RunWriter& writer, Concluded& result);

} // namespace ringside
