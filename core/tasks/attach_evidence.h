#pragma once

#include "core/analyse/job_faults.h"
#include "core/diagnose/log_diagnoser.h"
#include "core/run/run_folder.h"

namespace ringside {

// What was gathered from a stuck job, as the files of its run. `explain` of those gives the same verdict.
class JobEvidenceFiles {
public:
    JobEvidenceFiles(const QuietJob& job, std::map<std::string, std::string> gathered, const Observations& seen,
                     RunStatus ending);

    [[nodiscard]] Diagnosis diagnose() const;
    void save(RunWriter& writer) const;
    // The sources that gave nothing say what would make them speak next time.
    [[nodiscard]] std::vector<EvidenceSource> sources(const JobLook& job, const std::vector<Gathered>& replies) const;

private:
    std::map<std::string, std::string> m_files;
    std::size_t m_dumps = 0;
    std::size_t m_stacks = 0;
};

// The sources that need no gathering.
std::vector<EvidenceSource> sourcesOfLook(const JobLook& job, bool gathered);
// How much longer than this the job's own history lets it pause; zero without dumps.
double secondsOfUsualPauseLeft(const JobFacts& job, std::int64_t unixSeconds);

} // namespace ringside
