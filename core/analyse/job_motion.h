#pragma once

#include "core/analyse/job_listing.h"

namespace ringside {

// What changed between two looks at a job.
struct Motion {
    Phrase moved;            // how it was seen to make progress, if it was
    bool ownTraffic = false; // otherwise what moved may be another program on the same ports or GPUs
    bool starting = false;
    Phrase working; // why the silence may be only one rank's long step
    std::vector<AttachedRank> ranks;
};

// What Ringside has made the job do meanwhile, which is no progress of its own.
struct OwnQueries {
    bool ras = false;   // its reports go over the job's connections
    bool dumps = false; // the first makes Python read its modules
};

Motion motionBetween(const JobLook& before, const JobLook& after, OwnQueries own);

} // namespace ringside
