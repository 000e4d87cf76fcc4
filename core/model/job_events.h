#pragma once

// The events about someone else's job: its calls, a look at it, and its replay.

#include "core/model/finding.h"

namespace ringside {

// Where a rank stands in one call.
enum class CallStanding { Outside, Finished, Waiting, NotStarted, Absent, Differs, Unknown };
constexpr auto enumNames(CallStanding)
{
    return std::array{"outside", "finished", "waits", "not-started", "absent", "differs", "unknown"};
}

// Ranks that stand alike in every call.
struct RankRow {
    std::vector<int> ranks;
    Strings hosts;
    bool culprit = false;
    std::vector<CallStanding> standings; // one for each call

    RS_FIELDS(ranks, hosts, culprit, standings)
};

struct CallColumn {
    Keyword operation;
    std::string group;
    std::optional<int> sequence; // a transfer has none

    RS_FIELDS(operation, group, sequence)
};

// One link in the chain of waits.
struct WaitStep {
    std::vector<int> ranks;
    Strings hosts;
    Phrase doing;
    std::vector<int> awaited;
    Strings stack; // innermost first

    RS_FIELDS(ranks, hosts, doing, awaited, stack)
};

// Ranks by calls. Culprits come first, and then those who wait, by their distance from them.
struct Traced {
    static constexpr const char* tag = "traced";
    std::vector<CallColumn> calls;
    std::vector<RankRow> rows;
    std::vector<WaitStep> chain;
    int stepsLeftOut = 0;

    RS_FIELDS(calls, rows, chain, steps_left_out)
};

struct ListedJob {
    std::string id; // what --pick takes
    Identifying user;
    Identifying command;
    Strings hosts;
    int ranksSeen = 0;
    int ranks = 0;
    std::string slurmJob;

    RS_FIELDS(id, user, command, hosts, ranks_seen, ranks, slurm_job)
};

struct AttachedRank {
    int rank = 0;
    std::string host;
    int pid = 0;
    Keyword state; // the kernel's letter
    std::string waitingIn;
    std::optional<double> cpuPercent;
    std::optional<double> bytesPerSecond; // to and from its peers, over TCP
    std::uint64_t unsentBytes = 0;
    std::uint64_t unreadBytes = 0;

    RS_FIELDS(rank, host, pid, state, waiting_in, cpu_percent, bytes_per_s, unsent_bytes, unread_bytes)
};

// One kind of evidence, and what came of it.
struct EvidenceSource {
    Phrase source;
    bool seen = false;
    Phrase detail;

    RS_FIELDS(source, seen, detail)
};

// Each replaces the one before.
struct Attached {
    static constexpr const char* tag = "attached";
    std::vector<ListedJob> jobs;
    std::string chosen;
    Phrase activity;
    std::vector<AttachedRank> ranks;
    std::vector<EvidenceSource> sources;

    RS_FIELDS(jobs, chosen, activity, ranks, sources)
};

struct ReplayedGroup {
    std::string name;
    std::vector<int> ranks;
    int calls = 0;
    std::uint64_t bytes = 0;
    double timeUs = 0;                // of one pass
    std::optional<double> recordedUs; // of the same calls in the job

    RS_FIELDS(name, ranks, calls, bytes, time_us, recorded_us)
};

struct Replayed {
    static constexpr const char* tag = "replayed";
    std::vector<ReplayedGroup> groups;

    RS_FIELDS(groups)
};

} // namespace ringside
