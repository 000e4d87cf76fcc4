#pragma once

// What the kernel alone shows of a job that has stopped moving.

#include "core/analyse/job_listing.h"
#include "core/ingest/facts.h"
#include "core/model/observation.h"

namespace ringside {

struct QuietJob {
    JobLook first; // when it fell silent
    JobLook last;
    std::map<int, std::string> hostsOfRanks; // of every rank that was ever seen
    RasFacts ras;
    double seconds = 0;
};

std::optional<Finding> blameSuspended(const QuietJob& job);
// Ranks that should be on the hosts that were looked at, and are not.
std::optional<Finding> blameMissing(const QuietJob& job);
// The ends of the connections whose bytes go unanswered.
std::optional<Finding> blameUnanswered(const QuietJob& job);
// The host and the local address of the first such connection.
std::optional<std::pair<std::size_t, std::string>> firstUnanswered(const JobLook& job);

// `path` is what a fresh probe found.
Observations observeQuietJob(const QuietJob& job, const std::optional<Finding>& path);

} // namespace ringside
