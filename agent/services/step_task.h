#pragma once

#include <string>

namespace ringside {

// One task of a Slurm step: runs the supervisor behind the lines of core/protocol/step_lines.h. Returns the exit
// status.
int runStepTask(const std::string& mark);

} // namespace ringside
