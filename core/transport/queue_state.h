#pragma once

#include <string>

namespace ringside {

// Where the run's Slurm job stands, in squeue's words.
struct Queued {
    static constexpr const char* tag = "queued";
    std::string job;
    std::string state;
    std::string reason;
    std::string expectedStart;

    static void fields(auto& self, auto&& field)
    {
        field("job", self.job);
        field("state", self.state);
        field("reason", self.reason);
        field("expected_start", self.expectedStart);
    }
};

} // namespace ringside
