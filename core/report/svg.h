#pragma once

#include "core/report/curves.h"
#include "core/report/drawing.h"

namespace ringside {

// For element content and quoted attributes alike.
std::string escapeHtml(std::string_view text);
std::string drawingAsSvg(const Drawing& drawing);

struct ChartLine {
    struct Dot {
        double x = 0;
        double y = 0;
        std::string tip;
    };
    std::string name;
    std::size_t colour = 0;
    bool dashed = false;
    std::vector<Dot> dots;
};

// A range of values, shaded from side to side.
struct Stripe {
    double low = 0;
    double high = 0;
    std::string name;
};

// One for each distinct band that the run's collectives are expected to reach.
std::vector<Stripe> expectedStripes(const RunState& run);

struct Chart {
    Phrase title;
    bool sizesOnX = true; // log base 2
    bool logY = false;
    std::vector<ChartLine> lines;
    std::vector<Stripe> stripes;
    std::string unit = " s"; // of x, when it is not a size
};

std::string chartAsHtml(const Chart& chart);

} // namespace ringside
