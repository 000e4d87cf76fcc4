#pragma once

#include "core/model/records.h"
#include "core/model/row.h"

// The events of isolating, tuning and comparing.
namespace ringside {

// Groups are compared only with others of the same stage.
enum class Stage { Alone, Gpus, Pairs };
constexpr auto enumNames(Stage)
{
    return std::array{"alone", "gpus", "pairs"};
}

// One group of ranks that ran beside the others of its round.
struct GroupResult {
    static constexpr const char* tag = "group";
    Stage stage = Stage::Pairs;
    int round = 0; // from 1, within the stage
    Strings hosts;
    std::vector<int> gpus; // of each rank
    std::optional<Row> result;
    Phrase problem; // why there is no result
    Grade grade = Grade::Unknown;

    static void fields(auto& self, auto&& field)
    {
        field("stage", self.stage);
        field("round", self.round);
        field("hosts", self.hosts);
        field("gpus", self.gpus);
        field("result", self.result);
        field("problem", self.problem);
        field("grade", self.grade);
    }
};

// A group is graded as it ends, and again when the search knows what the better groups reach.
struct Regraded {
    static constexpr const char* tag = "regraded";
    std::size_t group = 0; // among the run's
    Grade grade = Grade::Unknown;

    static void fields(auto& self, auto&& field)
    {
        field("group", self.group);
        field("grade", self.grade);
    }
};

struct HostVerdict {
    std::string host;
    Grade grade = Grade::Unknown;
    Phrase detail;

    static void fields(auto& self, auto&& field)
    {
        field("host", self.host);
        field("grade", self.grade);
        field("detail", self.detail);
    }
};

struct Judged {
    static constexpr const char* tag = "judged";
    int rounds = 0;
    std::vector<HostVerdict> hosts;

    static void fields(auto& self, auto&& field)
    {
        field("rounds", self.rounds);
        field("hosts", self.hosts);
    }
};

enum class CandidateState { Running, Finished, Dropped, Failed };
constexpr auto enumNames(CandidateState)
{
    return std::array{"running", "finished", "dropped", "failed"};
}

struct Candidate {
    Variables settings; // none for the defaults
    CandidateState standing = CandidateState::Running;
    int trials = 0;
    std::optional<double> gainPercent; // in speed, over the defaults
    bool tookEffect = true;
    Phrase remark;

    static void fields(auto& self, auto&& field)
    {
        field("settings", self.settings);
        field("standing", self.standing);
        field("trials", self.trials);
        field("gain_percent", self.gainPercent);
        field("took_effect", self.tookEffect);
        field("remark", self.remark);
    }
};

// Sizes at which one candidate beat the defaults.
struct BestRange {
    std::string collective;
    std::uint64_t minBytes = 0;
    std::uint64_t maxBytes = 0;
    Variables settings;
    double gainPercent = 0;

    static void fields(auto& self, auto&& field)
    {
        field("collective", self.collective);
        field("min_bytes", self.minBytes);
        field("max_bytes", self.maxBytes);
        field("settings", self.settings);
        field("gain_percent", self.gainPercent);
    }
};

// Each replaces the one before.
struct Tuned {
    static constexpr const char* tag = "tuned";
    std::vector<Candidate> candidates;
    Variables winner; // none means: keep the defaults
    std::optional<double> retestGainPercent;
    std::optional<double> retestNoisePercent;
    std::vector<BestRange> ranges;

    static void fields(auto& self, auto&& field)
    {
        field("candidates", self.candidates);
        field("winner", self.winner);
        field("retest_gain_percent", self.retestGainPercent);
        field("retest_noise_percent", self.retestNoisePercent);
        field("ranges", self.ranges);
    }
};

enum class Shift { Same, Slower, Faster, Unsure };
constexpr auto enumNames(Shift)
{
    return std::array{"same", "slower", "faster", "unsure"};
}

struct SizeChange {
    std::string test;
    std::uint64_t sizeBytes = 0;
    double beforeUs = 0;
    double afterUs = 0;
    double changePercent = 0; // in time
    double noisePercent = 0;
    Shift shift = Shift::Same;

    static void fields(auto& self, auto&& field)
    {
        field("test", self.test);
        field("size_bytes", self.sizeBytes);
        field("before_us", self.beforeUs);
        field("after_us", self.afterUs);
        field("change_percent", self.changePercent);
        field("noise_percent", self.noisePercent);
        field("shift", self.shift);
    }
};

struct Difference {
    Phrase what;
    std::string before;
    std::string after;
    Strings hosts; // none when it is about the whole run

    static void fields(auto& self, auto&& field)
    {
        field("what", self.what);
        field("before", self.before);
        field("after", self.after);
        field("hosts", self.hosts);
    }
};

struct TrendPoint {
    std::int64_t unixSeconds = 0;
    std::string title;
    double smallestUs = 0;
    double largestUs = 0;

    static void fields(auto& self, auto&& field)
    {
        field("unix_seconds", self.unixSeconds);
        field("title", self.title);
        field("smallest_us", self.smallestUs);
        field("largest_us", self.largestUs);
    }
};

struct Compared {
    static constexpr const char* tag = "compared";
    std::string baseline;
    std::int64_t baselineUnixSeconds = 0;
    int noiseRuns = 0; // earlier runs whose spread is part of the noise
    std::vector<SizeChange> sizes;
    std::vector<Difference> differences;
    std::vector<TrendPoint> trend; // oldest first

    static void fields(auto& self, auto&& field)
    {
        field("baseline", self.baseline);
        field("baseline_unix_seconds", self.baselineUnixSeconds);
        field("noise_runs", self.noiseRuns);
        field("sizes", self.sizes);
        field("differences", self.differences);
        field("trend", self.trend);
    }
};

} // namespace ringside
