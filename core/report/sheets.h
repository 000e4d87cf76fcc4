#pragma once

#include "core/analyse/part_history.h"
#include "core/report/selection.h"
#include "core/run/run_state.h"

// Tables as data, so that the terminal, the window and the report show the same thing.
namespace ringside {

struct Cell {
    Cell(Phrase words, std::optional<Grade> tone = std::nullopt) : text(std::move(words)), grade(tone) {}
    Cell(const std::string& value, std::optional<Grade> tone = std::nullopt) : text(phrase("%1", value)), grade(tone) {}

    Phrase text;
    std::optional<Grade> grade; // its colour
};

struct Sheet {
    Phrase title;
    std::vector<Phrase> header;
    std::vector<std::vector<Cell>> rows;
    Phrase note;
    std::string verbatim;        // shown in a fixed font
    bool background = false;     // a terminal leaves it out
    bool onlyInTerminal = false; // the others have a picture of it
    bool folded = false;         // a page shows only its title at first
};

// Everything that the run found beside its results and findings.

std::vector<Sheet> sheetsOf(const RunState& run);
// The same without the record.
std::vector<Sheet> sheetsOfTests(const RunState& run);
// Parts of those.
std::vector<Sheet> verdictSheets(const RunState& run);
std::vector<Sheet> comparisonSheets(const RunState& run);
std::vector<Sheet> jobSheets(const RunState& run);
Sheet chainSheet(const RunState& run);
std::vector<Sheet> railSheets(const RunState& run);
std::vector<Sheet> ladderSheets(const RunState& run);
// An acceptance's record, or the figures of a GPU test. Each table has at most that many rows, the worst first.
std::vector<Sheet> recordSheets(const RunState& run, std::size_t mostRows);
std::vector<Sheet> historySheets(const PartHistory& history);
// What the run knows of the selected host or part, beside the others.
Sheet selectionSheet(const RunState& run, const Selection& selection);
// Leaves out the rows that are about other hosts only.
void narrowToHost(std::vector<Sheet>& sheets, const RunState& run, const std::string& host);
// "about 4 min: ...", before an acceptance begins.
Phrase describePlannedStages(const RunState& run);
// A process's state, from the kernel's letter.
Phrase describeState(const std::string& letter, const std::string& waitingIn);
Phrase wordFor(Severity severity);
Phrase wordFor(Confidence confidence);
Phrase wordFor(HostStage stage);
Phrase wordFor(Phase phase);
// Its stage, and how far that has come.
Phrase describeStage(const HostState& host);
Cell gradeCell(Grade grade);

} // namespace ringside
