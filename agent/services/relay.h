#pragma once

namespace ringside {

// On a login node: runs programs for the desk and carries their streams. When the desk is gone it asks them to end,
// which makes salloc give its nodes back.
int runRelay();

} // namespace ringside
