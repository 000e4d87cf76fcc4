#include "core/report/drawing.h"
#include "core/report/time_lanes.h"

namespace ringside {
namespace {

class TimelinePicture {
public:
    TimelinePicture(TimeLanes lanes, const Selection& selection, double width)
        : m_lanes(std::move(lanes)),
          m_chosen(selection.part.empty() ? "" : selection.host + ":" + selection.part),
          m_column((width - left - 20) / TimeLanes::columns)
    {
        m_drawing.width = width;
    }

    Drawing draw()
    {
        addAxis();
        addWarnings();
        for (const TimeLanes::Lane& lane : m_lanes.lanes)
            addLane(lane);
        for (std::size_t column = 0; column < TimeLanes::columns; ++column)
            m_drawing.boxes.push_back({xOf(static_cast<double>(column)),
                                       18,
                                       m_column,
                                       m_y - 18,
                                       "",
                                       "",
                                       readOut(column),
                                       {.span = Selection::Span{secondsAt(column), secondsAt(column + 1)}}});
        m_drawing.height = m_y + 6;
        return std::move(m_drawing);
    }

private:
    static constexpr double left = 64;

    [[nodiscard]] double xOf(double column) const { return left + m_column * column; }
    [[nodiscard]] double secondsAt(std::size_t column) const
    {
        return m_lanes.seconds * static_cast<double>(column) / TimeLanes::columns;
    }

    void addAxis()
    {
        const double decade = std::pow(10, std::floor(std::log10(m_lanes.seconds / 8)));
        const double rough = m_lanes.seconds / 8 / decade;
        const double step = decade * (rough > 5 ? 10 : rough > 2 ? 5 : 2);
        for (int tick = 0; tick < 10 && tick * step <= m_lanes.seconds; ++tick) {
            const double x = xOf(tick * step / m_lanes.seconds * TimeLanes::columns);
            m_drawing.labels.push_back({x, 7,
                                        formatFixed(tick * step, step < 0.1 ? 2
                                                                 : step < 1 ? 1
                                                                            : 0) +
                                            " s",
                                        "faint", true});
            m_ticks.push_back(x);
        }
    }

    void addWarnings()
    {
        if (std::ranges::all_of(m_lanes.warnings, &Strings::empty))
            return;
        m_drawing.labels.push_back({0, m_y + 8, localText("Warnings"), "warn", false, true});
        for (std::size_t column = 0; column < TimeLanes::columns; ++column)
            if (!m_lanes.warnings.at(column).empty())
                m_drawing.labels.push_back({xOf(static_cast<double>(column) + 0.5), m_y + 8, "▲", "warn", true});
        m_y += 18;
    }

    void addLane(const TimeLanes::Lane& lane)
    {
        const double height = std::clamp(400.0 / static_cast<double>(m_lanes.lanes.size()) - 26, 36.0, 120.0);
        const std::string title = lane.title.local();
        m_drawing.labels.push_back({0, m_y + 10, title, "ink", false, true});
        double key = std::max(170.0, static_cast<double>(title.size()) * Drawing::characterWidth + 20);
        double most = 0;
        for (const TimeLanes::Line& line : lane.lines)
            most = std::max(most, std::ranges::max(line.values).value_or(0));
        const double top = m_y + 24;
        m_y = top + height;
        m_drawing.labels.push_back({0, top + 2, most >= 100 ? formatFixed(most, 0) : formatMeasure(most), "faint"});
        m_drawing.labels.push_back({0, m_y - 4, "0", "faint"});
        for (const double y : {top, m_y})
            m_drawing.lines.push_back({{{left, y}, {xOf(TimeLanes::columns), y}}, "line"});
        for (const double x : m_ticks)
            m_drawing.lines.push_back({{{x, top}, {x, m_y}}, "line"});
        for (const TimeLanes::Line& line : lane.lines) {
            const char* colour =
                seriesColours.at(static_cast<std::size_t>(&line - lane.lines.data()) % seriesColours.size());
            Drawing::Line drawn{{}, colour, line.name == m_chosen ? 3.5 : 1.5};
            for (std::size_t column = 0; column < TimeLanes::columns; ++column)
                if (const auto& value = line.values.at(column))
                    drawn.points.emplace_back(xOf(static_cast<double>(column) + 0.5),
                                              m_y - (most > 0 ? height * *value / most : 0));
            if (drawn.points.size() == 1)
                drawn.points.emplace_back(drawn.points[0].first + 4, drawn.points[0].second);
            m_drawing.lines.push_back(std::move(drawn));
            const bool oneHost = lane.lines.front().name.starts_with(
                lane.lines.back().name.substr(0, lane.lines.back().name.find(':') + 1));
            if (key < m_drawing.width - 80)
                key = m_drawing.addKey(key, top - 14, colour,
                                       oneHost ? line.name.substr(line.name.find(':') + 1) : line.name);
        }
        m_y += 2;
    }

    // Meters are read less often than there are columns, so each line gives its last value until then.
    [[nodiscard]] std::string readOut(std::size_t column) const
    {
        Strings lines = m_lanes.warnings.at(column);
        lines.insert(lines.begin(), formatFixed(secondsAt(column), 1) + " s");
        for (const TimeLanes::Lane& lane : m_lanes.lanes) {
            Strings values;
            for (const TimeLanes::Line& line : lane.lines) {
                std::optional<double> value;
                for (std::size_t earlier = 0; earlier <= column; ++earlier)
                    value = line.values.at(earlier) ? line.values.at(earlier) : value;
                if (value && (lane.lines.size() <= 4 || m_chosen.empty() || line.name == m_chosen))
                    values.push_back(
                        compose("%1 %2", line.name, *value >= 100 ? formatFixed(*value, 0) : formatMeasure(*value)));
            }
            if (!values.empty())
                lines.push_back(compose("%1: %2", lane.title.local(), join(values, ", ")));
        }
        return join(lines, "\n");
    }

    TimeLanes m_lanes;
    std::string m_chosen;
    double m_column;
    std::vector<double> m_ticks;
    Drawing m_drawing;
    double m_y = 16;
};

} // namespace

Drawing drawTimeline(const RunState& run, const Selection& selection, double width)
{
    TimeLanes lanes = timeLanesOf(run, selection);
    return lanes.lanes.empty() || run.start.kind == run_kind::imported
               ? Drawing()
               : TimelinePicture(std::move(lanes), selection, width).draw();
}

} // namespace ringside
