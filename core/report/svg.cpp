#include "core/report/svg.h"

#include "core/analyse/expectation.h"
#include "core/report/exports.h"

#include <cmath>

namespace ringside {
namespace {

constexpr double chartWidth = 520;
constexpr double chartHeight = 290;

std::string px(double value)
{
    return formatFixed(value, 1);
}

std::string paint(const std::string& colour)
{
    return colour.empty() ? "none" : colour.front() == '#' ? colour : "var(--" + colour + ")";
}

std::string tipOf(const std::string& tip)
{
    return tip.empty() ? "" : compose(R"( data-tip="%1")", escapeHtml(tip));
}

// A damaged log can hold any number, and an axis must end.
bool isDrawable(double value)
{
    return std::abs(value) < 0x1p62;
}

// Maps values to pixels.
struct Axis {
    double low = 0;
    double high = 1;
    double from = 0;
    double to = 1;
    bool logarithmic = false;
    std::vector<double> ticks;

    [[nodiscard]] double at(double value) const
    {
        return from + (to - from) *
                          (logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low));
    }
};

Axis linearAxis(double most, double from, double to)
{
    most = most > 1e-12 ? most : 1;
    const double decade = std::pow(10, std::floor(std::log10(most / 5)));
    const double step = decade * (most / decade > 25 ? 10 : most / decade > 10 ? 5 : 2);
    Axis axis{0, std::ceil(most / step) * step, from, to, false, {}};
    for (int i = 0; i * step < axis.high + step / 2; ++i)
        axis.ticks.push_back(i * step);
    return axis;
}

Axis logAxis(double least, double most, double base, double from, double to)
{
    int first = static_cast<int>(std::floor(std::log(least) / std::log(base) + 1e-9));
    int last = static_cast<int>(std::ceil(std::log(most) / std::log(base) - 1e-9));
    if (first >= last)
        std::tie(first, last) = std::pair(first - (base < 10 && first > 0 ? 1 : 0), first + 1);
    Axis axis{std::pow(base, first), std::pow(base, last), from, to, true, {}};
    for (int power = first; power <= last; power += (last - first + 5) / 6)
        axis.ticks.push_back(std::pow(base, power));
    return axis;
}

std::string gridOf(const Chart& chart, const Axis& x, const Axis& y)
{
    std::string svg;
    for (const double tick : y.ticks)
        svg +=
            compose(R"(<path class="grid" d="M%1 %2H%3"/><text class="tick" x="%4" y="%2" text-anchor="end">%5</text>)",
                    px(x.from), px(y.at(tick)), px(x.to), px(x.from - 6), exportNumber(tick));
    for (const double tick : x.ticks)
        svg += compose(
            R"(<path class="grid" d="M%1 %2V%3"/><text class="tick" x="%1" y="%4" text-anchor="middle">%5</text>)",
            px(x.at(tick)), px(y.from), px(y.to), px(y.from + 14),
            chart.sizesOnX ? formatBytes(static_cast<std::uint64_t>(tick)) : exportNumber(tick) + chart.unit);
    return svg;
}

std::string lineOf(const ChartLine& line, const Axis& x, const Axis& y)
{
    const char* colour = seriesColours.at(line.colour % seriesColours.size());
    std::string path;
    std::string dots;
    for (const ChartLine::Dot& dot : line.dots) {
        path += compose("%1%2 %3", path.empty() ? "M" : "L", px(x.at(dot.x)), px(y.at(dot.y)));
        dots += compose(R"(<circle cx="%1" cy="%2" r="%3"%4/>)", px(x.at(dot.x)), px(y.at(dot.y)),
                        line.dots.size() > 80 ? "1" : "3", tipOf(dot.tip));
    }
    return compose(R"(<g class="series%1" data-colour="%5" stroke="%2" fill="%2"><path d="%3"/>%4</g>)",
                   line.dashed ? " dashed" : "", colour, path, dots, line.colour);
}

} // namespace

std::string escapeHtml(std::string_view text)
{
    std::string escaped;
    for (const char c : text) {
        if (contains("&<>\"'", {&c, 1}))
            escaped += compose("&#%1;", int{c});
        else
            escaped += static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' ? ' ' : c;
    }
    return escaped;
}

std::string drawingAsSvg(const Drawing& drawing)
{
    std::string svg =
        compose(R"(<svg class="drawing" viewBox="0 0 %1 %2" role="img">)", px(drawing.width), px(drawing.height));
    for (const Drawing::Line& line : drawing.lines) {
        std::string path;
        for (const auto& [x, y] : line.points)
            path += compose("%1%2 %3", path.empty() ? "M" : "L", px(x), px(y));
        svg += compose(R"(<path d="%1" style="fill:none;stroke:%2;stroke-width:%3"/>)", path, paint(line.colour),
                       px(line.width));
    }
    for (const Drawing::Box& box : drawing.boxes)
        svg += compose(R"(<rect x="%1" y="%2" width="%3" height="%4" rx="%5" style="fill:%6;stroke:%7"%8/>)", px(box.x),
                       px(box.y), px(box.width), px(box.height), box.stroke.empty() ? 0 : 4, paint(box.fill),
                       paint(box.stroke), tipOf(box.tip));
    for (const Drawing::Label& label : drawing.labels)
        svg += compose(R"(<text x="%1" y="%2" style="fill:%3"%4%5>%6</text>)", px(label.x), px(label.y),
                       paint(label.colour), label.centred ? R"( text-anchor="middle")" : "",
                       label.bold ? R"( font-weight="bold")" : "", escapeHtml(label.text));
    return svg + "</svg>\n";
}

std::vector<Stripe> expectedStripes(const RunState& run)
{
    std::vector<Stripe> stripes;
    std::vector<Strings> collectives;
    for (const Expectation& expected : expectationsOf(run)) {
        const auto same = std::ranges::find_if(stripes, [&](const Stripe& stripe) {
            return stripe.low == expected.band.low && stripe.high == expected.band.high;
        });
        const auto index = static_cast<std::size_t>(same - stripes.begin());
        if (expected.band.networkAssumed || (expected.section != nullptr && index >= 4)) // they would cover the chart
            continue;
        stripes.resize(std::max(stripes.size(), index + 1));
        collectives.resize(stripes.size());
        addOnce(collectives[index], expected.collective);
        stripes[index] = {
            expected.band.low, expected.band.high,
            phrase("expected for %1: %2", excerpt(join(collectives[index], ", "), 40), expected.band.limit).local()};
    }
    return stripes;
}

std::string chartAsHtml(const Chart& chart)
{
    Chart shown = chart;
    std::vector<double> xs;
    std::vector<double> ys;
    for (ChartLine& line : shown.lines) {
        std::erase_if(line.dots, [&](const ChartLine::Dot& dot) {
            return !isDrawable(dot.x) || !isDrawable(dot.y) || (chart.sizesOnX && dot.x < 1) ||
                   (chart.logY && dot.y < 1e-6);
        });
        for (const ChartLine::Dot& dot : line.dots) {
            xs.push_back(dot.x);
            ys.push_back(dot.y);
        }
    }
    if (xs.empty())
        return {};
    std::erase_if(shown.stripes, [](const Stripe& stripe) { return !isDrawable(stripe.high); });
    std::ranges::transform(shown.stripes, std::back_inserter(ys), &Stripe::high);
    const Axis y = chart.logY ? logAxis(std::ranges::min(ys), std::ranges::max(ys), 10, chartHeight - 26, 10)
                              : linearAxis(std::ranges::max(ys), chartHeight - 26, 10);
    double left = 40;
    for (const double tick : y.ticks)
        left = std::max(left, 10 + Drawing::characterWidth * static_cast<double>(exportNumber(tick).size()));
    const Axis x = chart.sizesOnX ? logAxis(std::ranges::min(xs), std::ranges::max(xs), 2, left, chartWidth - 34)
                                  : linearAxis(std::ranges::max(xs), left, chartWidth - 34);

    std::string svg = gridOf(chart, x, y);
    std::string key;
    for (const Stripe& stripe : shown.stripes) {
        svg += compose(R"(<rect class="band" x="%1" y="%2" width="%3" height="%4"%5/>)", px(x.from),
                       px(y.at(stripe.high)), px(x.to - x.from), px(y.at(stripe.low) - y.at(stripe.high)),
                       tipOf(compose("%1 - %2 GB/s", formatMeasure(stripe.low), formatMeasure(stripe.high))));
        key += compose(R"(<li><i class="band"></i>%1</li>)", escapeHtml(stripe.name));
    }
    for (const ChartLine& line : shown.lines) {
        svg += lineOf(line, x, y);
        if (!line.dots.empty() && !line.name.empty())
            key += compose(R"(<li data-colour="%3"><i style="background:%1"></i>%2</li>)",
                           seriesColours.at(line.colour % seriesColours.size()), escapeHtml(line.name), line.colour);
    }
    return compose(
               R"(<figure><figcaption>%1</figcaption><svg class="chart" viewBox="0 0 %2 %3" role="img" aria-label="%1">%4</svg><ul class="key">%5</ul></figure>)",
               escapeHtml(chart.title.local()), px(chartWidth), px(chartHeight), svg, key) +
           "\n";
}

} // namespace ringside
