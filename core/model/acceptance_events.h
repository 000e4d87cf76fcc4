#pragma once

#include "core/model/finding.h"
#include "core/model/verdicts.h"

namespace ringside {

// The events from which the record of a cluster's parts is made.

// One test of one part.
struct Figure {
    std::string host;
    std::string part; // "gpu5" or "mlx5_3"; empty for the host itself
    Keyword test;
    std::optional<double> value;
    std::optional<double> limit; // the least that passes
    Grade grade = Grade::Unknown;
    Phrase detail; // the fault, or why there is no value
    RS_FIELDS(host, part, test, value, limit, grade, detail)
};

using Figures = std::vector<Figure>;

struct FiguresMeasured {
    static constexpr const char* tag = "figures";
    Figures figures;
    RS_FIELDS(figures)
};

enum class AcceptStage { Checks, Gpus, Rails, Pairs, Cluster, BurnIn };

constexpr auto enumNames(AcceptStage)
{
    return std::array{"checks", "gpus", "rails", "pairs", "cluster", "burn-in"};
}

struct PlannedStage {
    AcceptStage stage = AcceptStage::Checks;
    double seconds = 0; // an estimate
    Phrase whyNot;      // empty for one that will run
    RS_FIELDS(stage, seconds, why_not)
};

struct StagesPlanned {
    static constexpr const char* tag = "stages";
    std::vector<PlannedStage> stages;
    RS_FIELDS(stages)
};

// All that the later stages need of this one, so that a run can be resumed after it.
struct StageEnded {
    static constexpr const char* tag = "stage";
    AcceptStage stage = AcceptStage::Checks;
    double seconds = 0;
    int hosts = 0; // that took part
    Strings setAside;
    Findings findings;
    std::vector<Gate> gates;           // of the run so far
    std::vector<HostVerdict> verdicts; // that the findings do not give
    int rounds = 0;
    Phrase sharedFault;
    RS_FIELDS(stage, seconds, hosts, set_aside, findings, gates, verdicts, rounds, shared_fault)
};

// The events after it replace those hosts' facts, figures and counters.
struct Retested {
    static constexpr const char* tag = "retested";
    std::int64_t unixSeconds = 0;
    std::vector<HostVerdict> before;
    RS_FIELDS(unix_seconds, before)
};

} // namespace ringside
