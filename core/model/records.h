#pragma once

#include "core/model/finding.h"
#include "core/protocol/messages.h"

// The events of the preflight, the meters, the autopsy and the experiments.
namespace ringside {

enum class Grade { Pass, Unknown, Warn, Fail };
constexpr auto enumNames(Grade)
{
    return std::array{"pass", "unknown", "warn", "fail"};
}

// The hosts on which one check gave the same answer.
struct CheckResult {
    Keyword check;
    Grade grade = Grade::Unknown;
    Strings hosts;
    Phrase detail;

    RS_FIELDS(check, grade, hosts, detail)
};

struct Checked {
    static constexpr const char* tag = "checked";
    std::vector<CheckResult> results;

    RS_FIELDS(results)
};

struct Metered {
    static constexpr const char* tag = "metered";
    std::size_t host = 0;
    double atSeconds = 0;
    Reading reading;

    RS_FIELDS(host, at_s, reading)
};

struct StalledRank {
    std::string host;
    Phase phase = Phase::Starting;
    std::uint64_t operations = 0;
    std::optional<int> gpuUsePercent;
    ProcessReading process; // a backlog's address is the peer's host, where that is known

    RS_FIELDS(host, phase, operations, gpu_use_percent, process)
};

struct StalledHost {
    std::string host;
    bool answered = false;
    std::vector<NicReading> nics; // the errors are those since the run began

    RS_FIELDS(host, answered, nics)
};

// What was gathered at a stall, before anything was killed.
struct Autopsied {
    static constexpr const char* tag = "autopsy";
    std::vector<StalledRank> ranks;
    std::vector<StalledHost> hosts;
    std::string ras;
    Phrase paths;

    RS_FIELDS(ranks, hosts, ras, paths)
};

// What became of the symptom in an experiment.
enum class Effect { Gone, Same, Different };
constexpr auto enumNames(Effect)
{
    return std::array{"gone", "same", "different"};
}

struct Tried {
    static constexpr const char* tag = "tried";
    Keyword experiment;
    Phrase change;
    Variables settings;
    Effect symptom = Effect::Same;
    Keyword cause; // when it failed
    double seconds = 0;

    RS_FIELDS(experiment, change, settings, symptom, cause, seconds)
};

} // namespace ringside
