#pragma once

#include "core/report/selection.h"
#include "core/run/run_state.h"

namespace ringside {

// A run's time, cut into equal columns.
struct TimeLanes {
    static constexpr std::size_t columns = 100;

    struct Line {
        std::string name;
        std::array<std::optional<double>, columns> values;
    };

    struct Lane {
        Phrase title;
        std::vector<Line> lines;
    };

    double seconds = 0;
    std::vector<Lane> lanes;
    std::array<Strings, columns> warnings; // the first few of each
};

// A line for each GPU or port of the selection; of more than eight, the highest, the mean and the lowest.
TimeLanes timeLanesOf(const RunState& run, const Selection& selection);

} // namespace ringside
