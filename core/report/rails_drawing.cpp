#include "core/analyse/flow_pairing.h"
#include "core/analyse/flow_symptoms.h"
#include "core/analyse/rails.h"
#include "core/base/statistics.h"
#include "core/report/drawing.h"

namespace ringside {

namespace {

// The heat map's colours. All are dark enough for white text.
constexpr const char* goodPortColour = "#1B6CA8";
constexpr const char* slowPortColour = "#B5651D";
constexpr const char* deadPortColour = "#B3261E";
constexpr const char* unjudgedPortColour = "#6B6B6B";

class RailsPicture {
public:
    RailsPicture(const RunState& run, const RailTest& test, double width)
        : m_run(run), m_test(test), m_ports(test.map.ports)
    {
        m_drawing.width = width;
        m_verdicts = test.judged ? test.judged->ports
                                 : std::vector<PortVerdict>(m_ports.size(), {Grade::Unknown, phrase("not judged yet")});
        for (const FlowResult& flow : test.judged ? FlowResults() : test.flows) {
            m_verdicts[flow.from].sendsGBps = std::max(m_verdicts[flow.from].sendsGBps, flow.rateGBps);
            m_verdicts[flow.to].receivesGBps = std::max(m_verdicts[flow.to].receivesGBps, flow.rateGBps);
        }
        std::map<std::string, PortIndexes> byHost;
        for (std::size_t port = 0; port < m_ports.size(); ++port)
            byHost[m_ports[port].host].push_back(port);
        for (auto& [host, ports] : byHost) {
            m_nameWidth = std::max(m_nameWidth,
                                   static_cast<double>(labelOf(ports.front()).size()) * Drawing::characterWidth + 14);
            m_rows.push_back(std::move(ports));
        }
        // Among many hosts, those that need a look come first.
        std::ranges::sort(m_rows, std::less(), [&](const PortIndexes& ports) {
            return std::pair(m_rows.size() > fewHosts ? -static_cast<int>(worstOf(ports)) : 0, ports.front());
        });
    }

    Drawing draw()
    {
        double x = 0;
        for (const auto& [colour, name] : {std::pair(goodPortColour, phrase("good")),
                                           {slowPortColour, phrase("slow")},
                                           {deadPortColour, phrase("fails")},
                                           {unjudgedPortColour, phrase("not judged")}})
            x = m_drawing.addKey(x, 8, colour, name.local());
        if (std::ranges::any_of(m_verdicts, [](const PortVerdict& port) { return port.sendsGBps.has_value(); }))
            m_drawing.labels.push_back({x, 8, localText("GB/s: ↑ sent, ↓ received."), "faint"});
        drawGrid();
        if (m_run.profile().isolation.allPairs)
            drawMatrices();
        return m_drawing;
    }

private:
    static constexpr std::size_t fewHosts = 32;

    [[nodiscard]] std::string labelOf(std::size_t port) const
    {
        return excerpt(m_ports[port].host, 24) +
               (m_ports[port].leaf.empty() ? "" : compose(" (%1)", excerpt(m_ports[port].leaf, 16)));
    }

    [[nodiscard]] Grade worstOf(const PortIndexes& ports) const
    {
        return m_verdicts[std::ranges::max(ports, std::less(),
                                           [&](std::size_t port) { return m_verdicts[port].grade; })]
            .grade;
    }

    void addPort(std::size_t port, double x, double y, double width, double height)
    {
        const PortVerdict& verdict = m_verdicts[port];
        const bool carries = verdict.sendsGBps && verdict.receivesGBps;
        const char* colour = verdict.grade == Grade::Pass      ? goodPortColour
                             : verdict.grade == Grade::Unknown ? unjudgedPortColour
                             : carries                         ? slowPortColour
                                                               : deadPortColour;
        const auto shown = [](const std::optional<double>& rate) { return rate ? formatMeasure(*rate) : "×"; };
        const std::string rates =
            verdict.sendsGBps || verdict.receivesGBps
                ? compose("↑ %1  ↓ %2", shown(verdict.sendsGBps), shown(verdict.receivesGBps))
                : std::array{localText("works"), std::string("?"), std::string("?"), localText("fails")}.at(
                      static_cast<std::size_t>(verdict.grade));
        m_drawing.boxes.push_back(
            {x,
             y,
             width - 1,
             height - 1,
             colour,
             "",
             std::string(trim(compose("%1\n%2\n%3", m_ports[port].part(), rates, verdict.detail.local()))),
             {m_ports[port].host, m_ports[port].name}});
        if (width >= 110)
            m_drawing.labels.push_back(
                {x + width / 2, y + height / 2, rates, "#FFFFFF", true, verdict.grade == Grade::Fail});
    }

    // A long list of hosts wraps into blocks side by side.
    void drawGrid()
    {
        constexpr double top = 46;
        const auto rails = static_cast<double>(m_test.map.rails);
        const double cell =
            m_rows.size() > fewHosts ? 16 : std::clamp((m_drawing.width - m_nameWidth) / rails, 16.0, 180.0);
        const double pitch = m_rows.size() > fewHosts ? 15 : 26;
        const double blockWidth = m_nameWidth + rails * cell + 20;
        const auto blocks =
            static_cast<std::size_t>(m_rows.size() > fewHosts ? std::max(1.0, (m_drawing.width + 20) / blockWidth) : 1);
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            const std::size_t line = row / blocks;
            const double left = static_cast<double>(row % blocks) * blockWidth;
            const double y = top + static_cast<double>(line) * pitch;
            for (std::size_t rail = 0; line == 0 && rail < m_test.map.rails; ++rail)
                m_drawing.labels.push_back({left + m_nameWidth + (static_cast<double>(rail) + 0.5) * cell, top - 10,
                                            cell >= 110 ? describeRail(m_test.map, rail).local() : std::to_string(rail),
                                            "faint", true});
            const bool failed = worstOf(m_rows[row]) == Grade::Fail;
            m_drawing.labels.push_back(
                {left, y + pitch / 2, labelOf(m_rows[row].front()), failed ? "alarm" : "ink", false, failed});
            for (const std::size_t port : m_rows[row])
                addPort(port, left + m_nameWidth + static_cast<double>(m_ports[port].rail) * cell, y, cell, pitch);
            m_drawing.height = y + pitch + 6;
        }
    }

    void drawMatrices()
    {
        constexpr std::size_t mostHosts = 64;
        if (m_rows.size() > mostHosts) {
            m_drawing.labels.push_back(
                {0, (m_drawing.height += 24) - 12,
                 localText("The matrices are too large to draw; the JSON and the CSV have every pair."), "faint"});
            return;
        }
        const auto best = bestOnEachPath(m_test.flows);
        for (const PortIndexes& ports : portsByRail(m_test.map))
            if (!ports.empty())
                drawMatrix(ports, best);
    }

    void drawMatrix(const PortIndexes& ports, const std::map<Flow, const FlowResult*>& best)
    {
        const std::size_t rail = m_ports[ports.front()].rail;
        const double least = (m_test.judged ? m_test.judged->referenceGBps[rail] : 0) *
                             (1 - m_run.profile().isolation.tolerancePercent / 100);
        const double cell = std::clamp((m_drawing.width - m_nameWidth) / static_cast<double>(ports.size()), 6.0, 84.0);
        const double pitch = std::clamp(cell, 13.0, 22.0);
        const auto characters = static_cast<std::size_t>(cell / Drawing::characterWidth);
        const double top = m_drawing.height + 48;
        m_drawing.labels.push_back(
            {0, top - 30, localText("All pairs on %1: from the row to the column", describeRail(m_test.map, rail)),
             "ink", false, true});
        for (std::size_t row = 0; row < ports.size(); ++row) {
            const std::string& host = m_ports[ports[row]].host;
            const double y = top + static_cast<double>(row) * pitch;
            m_drawing.labels.push_back({0, y + pitch / 2, labelOf(ports[row]), "ink"});
            m_drawing.labels.push_back({m_nameWidth + (static_cast<double>(row) + 0.5) * cell, top - 10,
                                        host.substr(host.size() - std::min(host.size(), characters)), "faint", true});
            for (std::size_t column = 0; column < ports.size(); ++column) {
                const auto found = best.find({ports[row], ports[column]});
                if (found == best.end())
                    continue;
                const FlowResult& flow = *found->second;
                const double x = m_nameWidth + static_cast<double>(column) * cell;
                const Evidence said = evidenceOf(m_test.map, flow);
                m_drawing.boxes.push_back({x, y, cell - 1, pitch - 1,
                                           !flow.rateGBps           ? deadPortColour
                                           : *flow.rateGBps < least ? slowPortColour
                                                                    : goodPortColour,
                                           "", said.source + " " + said.text});
                if (cell >= 56)
                    m_drawing.labels.push_back({x + cell / 2, y + pitch / 2,
                                                flow.rateGBps ? formatMeasure(*flow.rateGBps) : "×", "#FFFFFF", true});
            }
            m_drawing.height = y + pitch + 6;
        }
    }

    const RunState& m_run;
    const RailTest& m_test;
    const std::vector<RailPort>& m_ports;
    std::vector<PortVerdict> m_verdicts;
    std::vector<PortIndexes> m_rows;
    double m_nameWidth = 60;
    Drawing m_drawing;
};

} // namespace

Drawing drawRails(const RunState& run, double width)
{
    return run.railTest && !run.railTest->map.ports.empty() ? RailsPicture(run, *run.railTest, width).draw()
                                                            : Drawing();
}

} // namespace ringside
