#pragma once

#include "core/diagnose/call_waits.h"
#include "core/diagnose/job_evidence.h"

namespace ringside {

// `unequal` are the calls that differ from most of their group's.
Traced pictureOf(const JobEvidence& evidence, const CallIndex& index, const CallWaits& waits,
                 const std::vector<int>& culprits, const CallIndex::Meeting& unequal);

// Those that are known.
Strings hostsOfRanks(const JobEvidence& evidence, const std::vector<int>& ranks);
// Without the innermost frames that are PyTorch's way to the call.
Strings ownFrames(Strings stack);

void findStragglers(const JobEvidence& evidence, const CallIndex& index, Observations& all);

} // namespace ringside
