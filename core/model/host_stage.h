#pragma once

#include "core/base/named_enum.h"

namespace ringside {

enum class HostStage {
    Waiting,
    Pending,  // a pod has no node yet
    Creating, // its image is being pulled, or its container set up
    Resolving,
    Connecting,
    HostKey,
    Authenticating,
    Starting,
    Uploading,
    Probing,
    Ready,
    Running,
    Finished,
    Failed
};
constexpr auto enumNames(HostStage)
{
    return std::array{"waiting",  "pending",   "creating", "resolving", "connecting", "host-key", "authenticating",
                      "starting", "uploading", "probing",  "ready",     "running",    "finished", "failed"};
}

// Where the run's Slurm job stands, in squeue's words.
struct Queued {
    static constexpr const char* tag = "queued";
    std::string job;
    std::string state;
    std::string reason;
    std::string expectedStart;

    RS_FIELDS(job, state, reason, expected_start)
};

} // namespace ringside
