#include "core/diagnose/gates.h"

#include "core/diagnose/causes.h"
#include "core/diagnose/ranker.h"

namespace ringside {
namespace {

void endGate(Concluded& run, const Gate& ended)
{
    const auto same = std::ranges::find(run.gates, ended.gate, &Gate::gate);
    if (same == run.gates.end())
        run.gates.push_back(ended);
    else if (same->outcome != Outcome::Failed && ended.outcome != Outcome::Passed)
        *same = ended;
}

} // namespace

Phrase titleOfGate(const std::string& gate)
{
    const std::map<std::string, Phrase> titles{
        {gate::floor, phrase("Least bandwidth")}, {gate::latency, phrase("Most latency")},
        {gate::band, phrase("Expected band")},    {gate::baseline, phrase("Baseline")},
        {gate::rdma, phrase("RDMA in use")},      {gate::hosts, phrase("Every host")},
        {gate::gpus, phrase("Every GPU")}};
    return titles.contains(gate) ? titles.at(gate) : phrase("%1", gate);
}

void passGate(Concluded& run, const char* gate, const Phrase& detail)
{
    endGate(run, {gate, Outcome::Passed, detail});
}

void failGate(Concluded& run, const char* gate, Finding finding)
{
    endGate(run, {gate, Outcome::Failed, finding.summary});
    finding.severity = Severity::Error;
    run.findings.push_back(std::move(finding));
}

void leaveGateUnjudged(Concluded& run, const char* gate, const Phrase& why)
{
    endGate(run, {gate, Outcome::NotJudged, why});
}

void closeGates(Concluded& run, const Strings& asked)
{
    for (const std::string& gate : asked)
        if (std::ranges::find(run.gates, gate, &Gate::gate) == run.gates.end())
            run.gates.push_back({gate, Outcome::NotJudged, phrase("The run gave no result to judge.")});
    // A run that has failed already needs no second reason.
    if (run.status == RunStatus::Passed && !hasError(run.findings))
        for (const Gate& gate : run.gates)
            if (gate.outcome != Outcome::Passed)
                run.findings.push_back(
                    makeFinding("not-judged", phrase("%1: %2", titleOfGate(gate.gate), gate.detail), {}));
    settle(run);
}

} // namespace ringside
