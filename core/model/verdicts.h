#pragma once

#include "core/model/records.h"
#include "core/model/row.h"

// The events of isolating, tuning and comparing.
namespace ringside {

enum class Outcome { Passed, Failed, NotJudged };

constexpr auto enumNames(Outcome)
{
    return std::array{"passed", "failed", "not-judged"};
}

// Something that a run was to show. Only a run whose gates all passed is green.
struct Gate {
    Keyword gate;
    Outcome outcome = Outcome::NotJudged;
    Phrase detail;

    RS_FIELDS(gate, outcome, detail)
};

// Groups are compared only with others of the same stage.
// A rematch is a brief look for pairs that are faster than all so far.
enum class Stage { Alone, Gpus, Pairs, Rematch };
constexpr auto enumNames(Stage)
{
    return std::array{"alone", "gpus", "pairs", "rematch"};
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
    std::optional<double> peakGBps; // the result is the mean

    RS_FIELDS(stage, round, hosts, gpus, result, problem, grade, peak_GBps)
};

// A group is graded as it ends, and again when the search knows what the better groups reach.
struct Regraded {
    static constexpr const char* tag = "regraded";
    std::size_t group = 0; // among the run's
    Grade grade = Grade::Unknown;

    RS_FIELDS(group, grade)
};

struct HostVerdict {
    std::string host;
    Grade grade = Grade::Unknown;
    Phrase detail;

    RS_FIELDS(host, grade, detail)
};

struct Judged {
    static constexpr const char* tag = "judged";
    int rounds = 0;
    std::vector<HostVerdict> hosts;

    RS_FIELDS(rounds, hosts)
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

    RS_FIELDS(settings, standing, trials, gain_percent, took_effect, remark)
};

// Sizes at which one candidate beat the defaults.
struct BestRange {
    Keyword collective;
    std::uint64_t minBytes = 0;
    std::uint64_t maxBytes = 0;
    Variables settings;
    double gainPercent = 0;

    RS_FIELDS(collective, min_bytes, max_bytes, settings, gain_percent)
};

// Each replaces the one before.
struct Tuned {
    static constexpr const char* tag = "tuned";
    std::vector<Candidate> candidates;
    Variables winner; // none means: keep the defaults
    std::optional<double> retestGainPercent;
    std::optional<double> retestNoisePercent;
    std::vector<BestRange> ranges;

    RS_FIELDS(candidates, winner, retest_gain_percent, retest_noise_percent, ranges)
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
    Phrase when; // if it was slower for only a part of the run, whose time is then the one given
    std::optional<double> beforeOutOfPlaceUs; // to plot; the other times are of the faster placement

    RS_FIELDS(test, size_bytes, before_us, after_us, change_percent, noise_percent, shift, when, before_out_of_place_us)
};

struct Difference {
    Phrase what;
    std::string before;
    std::string after;
    Strings hosts; // none when it is about the whole run

    RS_FIELDS(what, before, after, hosts)
};

struct TrendPoint {
    std::int64_t unixSeconds = 0;
    std::string title;
    double smallestUs = 0;
    double largestUs = 0;

    RS_FIELDS(unix_seconds, title, smallest_us, largest_us)
};

struct Compared {
    static constexpr const char* tag = "compared";
    std::string baseline;
    std::int64_t baselineUnixSeconds = 0;
    int noiseRuns = 0; // earlier runs whose spread is part of the noise
    std::vector<SizeChange> sizes;
    std::vector<Difference> differences;
    std::vector<TrendPoint> trend; // oldest first

    RS_FIELDS(baseline, baseline_unix_seconds, noise_runs, sizes, differences, trend)
};

} // namespace ringside
