#pragma once

// Pictures as data, so that the window and the report draw the same thing.

#include "core/report/selection.h"
#include "core/run/run_state.h"

namespace ringside {

// The first six are Okabe-Ito, which people with any common colour blindness can tell apart on light and dark.
inline constexpr std::array<const char*, 12> seriesColours{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                           "#B07D00", "#3D9BD0", "#7B52AB", "#8C564B",
                                                           "#6B8E23", "#C2185B", "#00838F", "#757575"};

struct Drawing {
    // A colour is "#rrggbb" or a role that the theme fills in: ink, faint, line, card, good, warn, alarm. Empty means
    // none.
    struct Box {
        double x, y, width, height;
        std::string fill;
        std::string stroke;
        std::string tip;
        Selection target; // what a click on it chooses
    };
    struct Label {
        double x, y; // the middle of its height
        std::string text;
        std::string colour;
        bool centred = false;
        bool bold = false;
    };

    struct Line {
        std::vector<std::pair<double, double>> points;
        std::string colour;
        double width = 1;
    };

    static constexpr double fontSize = 11;
    static constexpr double characterWidth = 7;

    double width = 0;
    double height = 0;
    std::vector<Box> boxes;
    std::vector<Line> lines;
    std::vector<Label> labels;

    [[nodiscard]] bool empty() const { return boxes.empty(); }
    // A swatch and its name; returns where the next one goes.
    double addKey(double x, double y, const std::string& colour, const std::string& name);
};

// One card for each host, in ring order. No line leaves a card, so it reads the same at any size.
Drawing drawTopology(const RunState& run, double width);
// How each host did in each round of an isolation, or with each partner when all pairs were tested.
Drawing drawHeatMap(const RunState& run, double width);
// Ranks by calls: who has finished each, who waits in it, and who is missing from it.
Drawing drawCalls(const RunState& run, double width);
// Hosts by rails, with each port's rates. After a test of all pairs, a matrix for each rail follows.
Drawing drawRails(const RunState& run, double width);
// One bar for each layer.
Drawing drawLadder(const RunState& run, double width);
// The selected host, or else the one at fault: its PCI tree, NVLinks and rails.
Drawing drawNode(const RunState& run, const Selection& selection, double width);
// Bandwidth, the meters and warnings, over one time axis.
Drawing drawTimeline(const RunState& run, const Selection& selection, double width);
// One bar for each rank.
Drawing drawStartUp(const RunState& run, double width);
// The rank that the others waited for, if one stands out.
Phrase describeLateness(const RunState& run);

} // namespace ringside
