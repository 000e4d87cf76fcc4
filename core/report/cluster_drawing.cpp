#include "core/diagnose/causes.h"
#include "core/report/cluster_map.h"

namespace ringside {
namespace {

struct MarkStyle {
    const char* fill;
    const char* sign; // so that no state shows by colour alone
};

MarkStyle styleOfMark(MapMark mark)
{
    constexpr std::array<MarkStyle, 8> styles{{{"", ""},
                                               {"line", ""},
                                               {"#4D86AD", "·"},
                                               {"#2E7D5B", "✓"},
                                               {"#7B52AB", "▼"},
                                               {"#7B52AB", "▲"},
                                               {"#A8650F", "!"},
                                               {"#C62828", "✖"}}};
    return styles.at(static_cast<std::size_t>(mark));
}

class ClusterPicture {
public:
    ClusterPicture(const RunState& run, const ClusterMap& map, const Selection& selection, double width)
        : m_run(run), m_map(map), m_selection(selection)
    {
        m_drawing.width = width;
    }

    Drawing draw()
    {
        constexpr std::size_t mostRows = 200;
        const std::vector<HostGroup> groups = fold();
        for (const HostGroup& group : groups)
            m_left = std::max(m_left, static_cast<double>(group.label.size()) * Drawing::characterWidth + 10);
        m_cell = std::clamp((m_drawing.width - m_left - 2 * gap) / static_cast<double>(1 + m_map.gpus + m_map.ports),
                            14.0, 76.0);
        addHeadings();
        for (const HostGroup& group : std::span(groups).first(std::min(groups.size(), mostRows)))
            addRow(group);
        if (groups.size() > mostRows)
            m_drawing.labels.push_back(
                {0, (m_y += pitch) - pitch / 2,
                 localText("%1 more rows; the squares below have every host.", groups.size() - mostRows), "faint"});
        addKey();
        if (groups.size() < m_map.rows.size() || groups.size() > mostRows)
            addEveryHost();
        m_drawing.height = m_y + 2;
        m_drawing.width = std::max(m_drawing.width, leftOf(m_map.gpus + m_map.ports) + m_cell);
        return std::move(m_drawing);
    }

private:
    static constexpr double pitch = 22;
    static constexpr double gap = 8;
    static constexpr std::size_t fewHosts = 8;

    struct HostGroup {
        std::vector<std::size_t> hosts;
        MapMark worst = MapMark::Absent;
        std::string label;
    };

    [[nodiscard]] MapMark worstOf(std::size_t host) const
    {
        return std::ranges::max_element(m_map.rows[host], std::less(), &MapCell::mark)->mark;
    }

    [[nodiscard]] std::vector<HostGroup> fold() const
    {
        std::map<std::string, std::vector<std::size_t>> alike;
        for (std::size_t host = 0; host < m_map.rows.size(); ++host) {
            std::string marks;
            for (const MapCell& cell : m_map.rows[host])
                marks += static_cast<char>(cell.mark);
            const bool alone = m_map.rows.size() <= fewHosts || worstOf(host) == MapMark::Fail ||
                               m_run.hosts[host].name == m_selection.host;
            alike[alone ? "host " + std::to_string(host) : marks].push_back(host);
        }
        std::vector<HostGroup> groups;
        for (auto& [marks, hosts] : alike) {
            // What many hosts share is no outlier.
            const MapMark worst = worstOf(hosts.front());
            for (const std::size_t host : worst >= MapMark::Low && hosts.size() <= fewHosts
                                              ? std::exchange(hosts, {})
                                              : std::vector<std::size_t>())
                groups.push_back({{host}, worst});
            if (!hosts.empty())
                groups.push_back({std::move(hosts), worst});
        }
        std::ranges::sort(groups, std::less(), [&](const HostGroup& group) {
            const MapMark least = m_map.rows.size() <= fewHosts ? MapMark::Warn : MapMark::Low;
            return std::tuple(group.worst >= least ? -static_cast<int>(group.worst) : 0, group.hosts.size() > 1,
                              group.hosts.front());
        });
        for (HostGroup& group : groups)
            group.label = group.hosts.size() == 1 ? excerpt(m_run.hosts[group.hosts.front()].name, 22)
                                                  : localText("%1 hosts alike", group.hosts.size());
        return groups;
    }

    [[nodiscard]] double leftOf(std::size_t column) const
    {
        return m_left + m_cell * static_cast<double>(column) + (column > 0 && m_map.gpus > 0 ? gap : 0) +
               (column > m_map.gpus ? gap : 0);
    }

    void addHeadings()
    {
        m_drawing.labels.push_back({leftOf(0) + m_cell / 2, 22, localText("Host"), "faint", true});
        if (m_map.gpus > 0)
            m_drawing.labels.push_back({leftOf(1), 7, localText("GPUs"), "ink", false, true});
        if (m_map.ports > 0)
            m_drawing.labels.push_back({leftOf(1 + m_map.gpus), 7,
                                        m_run.railTest ? localText("Rails") : localText("Ports"), "ink", false, true});
        for (std::size_t column = 1; column <= m_map.gpus + m_map.ports; ++column) {
            const std::string& name = m_map.rows.front()[column].part;
            const bool named = column > m_map.gpus &&
                               static_cast<double>(name.size()) * Drawing::characterWidth < m_cell &&
                               std::ranges::all_of(m_map.rows, [&](const auto& row) {
                                   return row[column].part == name || row[column].part.empty();
                               });
            m_drawing.labels.push_back(
                {leftOf(column) + m_cell / 2, 22,
                 named && !name.empty() ? name : std::to_string(column - 1 - (column > m_map.gpus ? m_map.gpus : 0)),
                 "faint", true});
        }
    }

    [[nodiscard]] std::string fillOf(MapMark mark, double value) const
    {
        constexpr std::array shades{"#6F9FC4", "#5A8FBA", "#437EB0", "#2C6CA5", "#155A98"};
        if (mark >= MapMark::Low || !std::isfinite(value))
            return styleOfMark(mark).fill;
        return shades.at(
            static_cast<std::size_t>(std::clamp(m_map.most > 0 ? value / m_map.most : 0, 0.0, 0.999) * shades.size()));
    }

    void addCell(const HostGroup& group, std::size_t column, const std::string& hosts)
    {
        const MapCell& cell = m_map.rows[group.hosts.front()][column];
        std::vector<double> values;
        for (const std::size_t host : group.hosts)
            if (const auto& value = m_map.rows[host][column].value; value && std::isfinite(*value))
                values.push_back(*value);
        std::ranges::sort(values);
        const auto shown = [&](double value) { return formatMapValue(m_map.measure, value); };
        const bool measured = !values.empty();
        const double median = measured ? values[values.size() / 2] : NAN;
        const bool one = group.hosts.size() == 1;
        Strings tip{compose("%1 %2", hosts, cell.part), wordFor(cell.mark).local()};
        if (one && cell.rank >= 0)
            tip.front() += ", " + describeRanks({cell.rank}).local();
        if (cell.finding != nullptr)
            tip.back() += ": " + std::string(lookUp(titleOf(cell.finding->cause)));
        if (measured)
            tip.push_back(
                localText("%1: %2; the median of all is %3", titleOfMeasure(m_map.measure),
                          one ? shown(median) : compose("%1 - %2", shown(values.front()), shown(values.back())),
                          shown(m_map.median.value_or(0))));
        m_drawing.boxes.push_back({leftOf(column), m_y, m_cell - 2, pitch - 2, fillOf(cell.mark, median), "",
                                   join(tip, "\n"), one ? Selection{hosts, cell.part, cell.rank} : Selection()});
        std::string text = measured && cell.mark < MapMark::Low ? "" : styleOfMark(cell.mark).sign;
        if (measured &&
            static_cast<double>(shown(median).size() + (text.empty() ? 0 : 2)) * Drawing::characterWidth <= m_cell)
            text += (text.empty() ? "" : " ") + shown(median);
        m_drawing.labels.push_back(
            {leftOf(column) + m_cell / 2 - 1, m_y + pitch / 2 - 1, text, "#FFFFFF", true, cell.mark == MapMark::Fail});
        if (!measured || cell.mark >= MapMark::Low)
            m_marks.insert(cell.mark);
    }

    void addRow(const HostGroup& group)
    {
        Strings names;
        for (const std::size_t host : group.hosts)
            names.push_back(m_run.hosts[host].name);
        const std::string hosts = names.size() == 1 ? names.front() : excerpt(compressNames(names), 60);
        const bool failed = group.worst == MapMark::Fail;
        m_drawing.labels.push_back({0, m_y + pitch / 2 - 1, group.label, failed ? "alarm" : "ink", false, failed});
        for (std::size_t column = 0; column <= m_map.gpus + m_map.ports; ++column)
            if (m_map.rows[group.hosts.front()][column].mark != MapMark::Absent)
                addCell(group, column, hosts);
        m_y += pitch;
    }

    void addKey()
    {
        double x = 0;
        m_y += 12;
        if (m_map.median)
            x = m_drawing.addKey(x, m_y, "#2C6CA5",
                                 localText("median %1", formatMapValue(m_map.measure, *m_map.median)));
        for (const MapMark mark : m_marks)
            x = m_drawing.addKey(x, m_y, styleOfMark(mark).fill,
                                 std::string(trim(compose("%1 %2", styleOfMark(mark).sign, wordFor(mark).local()))));
        m_y += 12;
    }

    void addEveryHost()
    {
        const double side = m_map.rows.size() <= 256 ? 16 : m_map.rows.size() <= 2048 ? 11 : 5;
        const auto across = static_cast<std::size_t>(std::max(8.0, std::floor(m_drawing.width / side / 8) * 8));
        for (std::size_t host = 0; host < m_map.rows.size(); ++host) {
            m_y += host % across == 0 && host != 0 ? side : 0;
            const MapMark worst = worstOf(host);
            const std::string& name = m_run.hosts[host].name;
            m_drawing.boxes.push_back({static_cast<double>(host % across) * side,
                                       m_y + 2,
                                       side - 1,
                                       side - 1,
                                       styleOfMark(worst >= MapMark::Low ? worst : m_map.rows[host][0].mark).fill,
                                       "",
                                       name,
                                       {name}});
        }
        m_y += side + 2;
    }

    const RunState& m_run;
    const ClusterMap& m_map;
    const Selection& m_selection;
    Drawing m_drawing;
    std::set<MapMark> m_marks; // that the key must explain
    double m_left = 60;
    double m_cell = 0;
    double m_y = 32;
};

} // namespace

Drawing drawClusterMap(const RunState& run, const ClusterMap& map, const Selection& selection, double width)
{
    return map.rows.empty() ? Drawing() : ClusterPicture(run, map, selection, width).draw();
}

} // namespace ringside
