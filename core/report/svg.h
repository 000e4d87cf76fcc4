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

struct Chart {
    Phrase title;
    bool sizesOnX = true; // log base 2; otherwise seconds
    bool logY = false;
    std::vector<ChartLine> lines;
};

std::string chartAsHtml(const Chart& chart);

} // namespace ringside
