#include "core/analyse/culprits.h"
#include "core/report/drawing.h"

#include <cmath>

namespace ringside {
namespace {

constexpr double keyHeight = 26;

// Blue to orange, which survives colour blindness. All are dark enough for white text.
const char* shadeOf(const GroupResult& group, double share)
{
    return !group.result                ? "#3B3B3B"
           : group.grade == Grade::Pass ? (share >= 0.93 ? "#1B6CA8" : "#4D86AD")
           : share >= 0.6               ? "#B5651D"
                                        : "#B3261E";
}

class HeatMap {
public:
    HeatMap(const RunState& run, double width) : m_run(run)
    {
        m_drawing.width = width;
        std::size_t longest = 4;
        for (const HostState& host : run.hosts) {
            m_places[host.name] = m_places.size();
            longest = std::max(longest, excerpt(host.name, 24).size());
        }
        m_nameWidth = static_cast<double>(longest) * Drawing::characterWidth + 10;
        for (const GroupResult& group : run.groups) {
            m_rounds = std::max(m_rounds, group.stage == Stage::Pairs ? group.round : 0);
            m_alone = m_alone || group.stage == Stage::Alone;
        }
        for (const Stage stage : allOf<Stage>())
            m_references[stage] = referenceFor(run.groups, stage);
        m_matrix = run.hosts.size() <= 8 || (run.profile().isolation.allPairs && run.hosts.size() <= 128);
    }

    Drawing draw()
    {
        layOut();
        // Of a host's rails, the worst is shown.
        std::map<std::pair<std::size_t, std::size_t>, const GroupResult*> cells;
        for (const GroupResult& group : m_run.groups) {
            if (group.stage == Stage::Alone || group.stage == Stage::Pairs)
                for (const std::string& host : group.hosts) {
                    const GroupResult*& shown = cells[{m_places[host], columnOf(group, host)}];
                    shown = shown == nullptr || rateOf(group) < rateOf(*shown) ? &group : shown;
                }
        }
        for (const auto& [place, group] : cells)
            addCell(place.first, place.second, *group);
        for (std::size_t host = 0; host < m_run.hosts.size(); ++host)
            addName(host);
        double x = 0;
        for (const auto& [colour, name] : {std::pair("#1B6CA8", phrase("the best")),
                                           {"#4D86AD", phrase("near it")},
                                           {"#B5651D", phrase("slow")},
                                           {"#B3261E", phrase("under 60%")},
                                           {"#3B3B3B", phrase("failed or hung")}})
            x = m_drawing.addKey(x, 8, colour, name.local());
        m_drawing.labels.push_back({x, 8, phrase("Figures are GB/s.").local(), "faint"});
        return m_drawing;
    }

private:
    [[nodiscard]] std::size_t columnOf(const GroupResult& group, const std::string& host)
    {
        if (m_matrix)
            return m_places[group.hosts.front() == host ? group.hosts.back() : group.hosts.front()];
        return group.stage == Stage::Alone ? 0 : static_cast<std::size_t>(group.round) - (m_alone ? 0 : 1);
    }

    // Rounds are few and hosts many, so the list of hosts wraps into blocks side by side.
    void layOut()
    {
        const auto hosts = static_cast<double>(m_run.hosts.size());
        const double columns = m_matrix ? hosts : std::max(m_rounds + (m_alone ? 1 : 0), 3);
        m_cellWidth = m_matrix ? std::clamp((m_drawing.width - m_nameWidth) / hosts, 4.0, 76.0) : 58;
        m_cellHeight = m_matrix ? std::clamp(m_cellWidth, 13.0, hosts <= 8 ? 30.0 : 20.0) : 20;
        m_blockWidth = m_nameWidth + columns * m_cellWidth + 24;
        const double blocks = m_matrix ? 1 : std::max(1.0, std::floor((m_drawing.width + 24) / m_blockWidth));
        m_perBlock =
            static_cast<std::size_t>(m_matrix ? hosts : std::max(std::min(hosts, 12.0), std::ceil(hosts / blocks)));
        m_drawing.height = yOf(m_perBlock - 1) + m_cellHeight + 4;
        for (std::size_t first = 0; first < m_run.hosts.size(); first += m_perBlock) {
            for (std::size_t column = 0;
                 column < static_cast<std::size_t>(m_matrix ? hosts : m_rounds + (m_alone ? 1 : 0)); ++column) {
                const auto room = static_cast<std::size_t>(m_cellWidth / Drawing::characterWidth);
                const std::string& name = m_run.hosts[m_matrix ? column : 0].name;
                const std::string heading = m_matrix ? name.substr(name.size() - std::min(name.size(), room))
                                            : m_alone && column == 0
                                                ? phrase("alone").local()
                                                : phrase("round %1", column + (m_alone ? 0 : 1)).local();
                if (room >= 2)
                    m_drawing.labels.push_back(
                        {xOf(first, column) + m_cellWidth / 2, keyHeight + 8, heading, "faint", true});
            }
        }
    }

    [[nodiscard]] double xOf(std::size_t host, std::size_t column) const
    {
        const std::size_t block = host / m_perBlock;
        return static_cast<double>(block) * m_blockWidth + m_nameWidth + static_cast<double>(column) * m_cellWidth;
    }

    [[nodiscard]] double yOf(std::size_t host) const
    {
        return keyHeight + 18 + static_cast<double>(host % m_perBlock) * m_cellHeight;
    }

    void addCell(std::size_t host, std::size_t column, const GroupResult& group)
    {
        const double share = rateOf(group) / std::max(m_references[group.stage], 1e-12);
        const Phrase who = describeGroup(group, m_run.ranks.size() > m_run.hosts.size());
        const Phrase tip = group.result ? phrase("%1: %2 GB/s, %3% of the best", who, formatMeasure(rateOf(group)),
                                                 formatFixed(share * 100, 0))
                                        : phrase("%1: %2", who, group.problem);
        m_drawing.boxes.push_back({xOf(host, column),
                                   yOf(host),
                                   m_cellWidth - 1,
                                   m_cellHeight - 1,
                                   shadeOf(group, share),
                                   "",
                                   tip.local(),
                                   {m_run.hosts[host].name}});
        if (m_cellWidth >= 46)
            m_drawing.labels.push_back({xOf(host, column) + m_cellWidth / 2, yOf(host) + m_cellHeight / 2,
                                        group.result ? formatMeasure(rateOf(group)) : "×", "#FFFFFF", true});
    }

    void addName(std::size_t host)
    {
        const bool failed =
            m_run.judged && host < m_run.judged->hosts.size() && m_run.judged->hosts[host].grade == Grade::Fail;
        m_drawing.labels.push_back({xOf(host, 0) - m_nameWidth, yOf(host) + m_cellHeight / 2,
                                    excerpt(m_run.hosts[host].name, 24), failed ? "alarm" : "ink", false, failed});
    }

    const RunState& m_run;
    Drawing m_drawing;
    std::map<std::string, std::size_t> m_places;
    std::map<Stage, double> m_references;
    int m_rounds = 0;
    bool m_alone = false;
    bool m_matrix = false;
    double m_nameWidth = 0;
    double m_cellWidth = 0;
    double m_cellHeight = 0;
    double m_blockWidth = 0;
    std::size_t m_perBlock = 1;
};

} // namespace

Drawing drawHeatMap(const RunState& run, double width)
{
    return run.groups.empty() || run.hosts.empty() ? Drawing() : HeatMap(run, width).draw();
}

} // namespace ringside
