#pragma once

namespace ringside {

// The descriptor on which a child talks to the supervisor; its stdout and stderr are the log.
inline constexpr int controlFd = 3;

// A child of the supervisor: one rank, one probe or one path test. Returns the exit status.
int runWorker();

} // namespace ringside
