#pragma once

// Every form takes runs that a Redactor has cleaned.

#include "core/analyse/part_history.h"
#include "core/run/history.h"

#include <functional>

namespace ringside {

inline constexpr int summaryFormat = 1;

// What --json prints. Several runs give {"format": 1, "runs": [..]}.
std::string summaryJson(const RunState& run);
std::string summaryJson(const std::vector<RunState>& runs);
// The same in pieces, with the results of a thinned run read back from its folder.
void writeSummaryJson(const RunState& run, const std::function<void(std::string_view)>& write);
// The same shape, for input that was refused before anything ran.
std::string errorJson(const Error& error);
std::string historyJson(const std::vector<RunDigest>& runs);

std::string resultsCsv(const std::vector<RunState>& runs);

// One row, test case or set of samples for each host, GPU and port.
std::string partsCsv(const std::vector<RunState>& runs);
std::string junitXml(const std::vector<RunState>& runs);
std::string prometheusText(const RunState& run);
std::string partHistoryJson(const PartHistory& history);
// The outcome of a tuning run: for ~/.nccl.conf, and for the example tuner plugin of NCCL.
Result<std::string> ncclConf(const RunState& run);
Result<std::string> tunerCsv(const RunState& run);
// A measured number as the CSV and the report's tables both write it.
std::string exportNumber(const std::optional<double>& value);

} // namespace ringside
