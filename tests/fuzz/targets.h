#pragma once

// Each takes any bytes through one parser and through what uses its result. None may crash, hang or eat memory.

#include "core/config/commands.h"
#include "core/config/documents.h"
#include "core/config/host_import.h"
#include "core/diagnose/examiner.h"
#include "core/protocol/relay_frames.h"
#include "core/report/exports.h"
#include "core/report/html_report.h"

namespace ringside::test {

// These give how much they understood, so that a test can tell that its inputs got past the door.

inline std::size_t fuzzProtocol(std::string_view bytes)
{
    std::size_t understood = 0;
    for (const std::string_view line : split(bytes, '\n')) {
        if (const auto message = decodeAgentMessage(line))
            understood += encode(*message).size();
        if (const auto message = decodeDeskMessage(line))
            understood += encode(*message).size();
    }
    std::string wire(bytes);
    std::ignore = takeFrames(wire, [&](const Frame& frame) { understood += frame.bytes.size(); });
    return understood;
}

inline std::size_t fuzzLog(std::string_view bytes)
{
    Examiner examiner;
    examiner.parser().feed(examiner.parser().addSource("log"), bytes);
    const Diagnosis diagnosis = examiner.finish();
    return diagnosis.findings.size() + diagnosis.rows.size() + topologyOf(diagnosis.job).ranks.size();
}

inline std::size_t fuzzHosts(std::string_view bytes)
{
    const std::string text(bytes);
    return hostsAsLine(importHosts(text, "hosts").valueOr({})).size() + (parseProfile(text, "profile") ? 1 : 0) +
           (importCommand(text) ? 1 : 0);
}

inline std::size_t fuzzRun(std::string_view bytes)
{
    RunState run;
    for (const std::string_view line : split(bytes, '\n'))
        if (const auto event = decodeEvent(line))
            run.apply(*event);
    const Report report = prepareReport({run, run}, true);
    std::ignore = reportHtml(report) + resultsCsv(report.runs) + summaryJson(report.runs.front());
    return run.hosts.size() + run.rows.size();
}

inline const std::map<std::string, std::size_t (*)(std::string_view)> fuzzTargets{
    {"protocol", fuzzProtocol}, {"log", fuzzLog}, {"hosts", fuzzHosts}, {"run", fuzzRun}};

} // namespace ringside::test
