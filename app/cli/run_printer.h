#pragma once

#include "app/cli/terminal.h"
#include "core/report/sheets.h"
#include "core/run/run_state.h"

namespace ringside {

// Prints results as they come, with the two placements of a size side by side as nccl-tests has them.
class ResultTable {
public:
    explicit ResultTable(std::FILE* stream) : m_stream(stream) {}

    // These two give the text to print.
    [[nodiscard]] std::string add(const Row& row);
    [[nodiscard]] std::string finish();

private:
    std::FILE* m_stream;
    std::optional<Row> m_firstOfSeries;
    std::optional<Row> m_held;
};

// The table, and under it one line of progress where stderr is a terminal.
class LivePrinter {
public:
    LivePrinter(std::FILE* stream, const TerminalPrompter& prompter)
        : m_stream(stream), m_table(stream), m_prompter(prompter)
    {
    }

    void onEvent(const Event& event, const RunState& run);

private:
    void showProgress(const std::string& text);

    std::FILE* m_stream;
    ResultTable m_table;
    const TerminalPrompter& m_prompter;
    std::string m_progress;
    Clock::time_point m_lastPlainProgress = Clock::now();
};

void printSheet(const Sheet& sheet, std::FILE* stream);
void printHosts(const RunState& run);
// The findings and the verdict.
void printConclusion(const RunState& run, std::FILE* stream = stdout);
void printComparison(const RunState& run, std::FILE* stream);
void printRun(const RunState& run);

} // namespace ringside
