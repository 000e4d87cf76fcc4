#pragma once

#include "core/run/run_state.h"

namespace ringside {

// What a run says of each host, GPU and port.

enum class PartKind { Host, Gpu, Port };

constexpr auto enumNames(PartKind)
{
    return std::array{"host", "gpu", "port"};
}

struct PartRecord {
    std::string host;
    std::string part; // empty for the host itself
    PartKind kind = PartKind::Host;
    std::string description; // "NVIDIA H200", "400 Gbit/s InfiniBand"
    std::string busId;
    PartIdentity identity;
    Grade grade = Grade::Unknown;
    Keyword cause;
    Phrase detail; // the fault, or why it is not judged
    Phrase action;
    std::vector<Evidence> evidence;
    Figures figures;
    std::optional<ErrorCounters> countersBefore; // those that are not zero
    std::optional<ErrorCounters> countersAfter;
    std::vector<Phrase> notTested;
    Phrase retest;
    RS_FIELDS(host, part, kind, description, bus_id, identity, grade, cause, detail, action, evidence, figures,
              counters_before, counters_after, not_tested, retest)

    [[nodiscard]] std::string name() const { return part.empty() ? host : compose("%1:%2", host, part); }
    // Of several, the worst.
    [[nodiscard]] const Figure* figure(std::string_view test) const;
};

// Each host is followed by its GPUs and ports.
std::vector<PartRecord> partsOf(const RunState& run);

struct FigureKind {
    const char* test;
    const char* title;
    const char* unit;
    bool isRate; // so that a fall over time means something
};

// In the order in which they are shown.
std::span<const FigureKind> figureKinds();
std::string formatFigure(const FigureKind& kind, double value);
Phrase titleOfStage(AcceptStage stage);

} // namespace ringside
