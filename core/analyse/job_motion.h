#pragma once

#include "core/analyse/job_listing.h"

namespace ringside {

// What changed between two looks at a job.
struct Motion {
    Phrase moved;   // how it was seen to make progress, if it was
    Phrase working; // why the silence may be only one rank's long step
    std::vector<AttachedRank> ranks;
};

// A query to RAS sends its reports over the job's own connections, so after one it takes more bytes to mean progress.
Motion motionBetween(const JobLook& before, const JobLook& after, bool askedRas);

} // namespace ringside
