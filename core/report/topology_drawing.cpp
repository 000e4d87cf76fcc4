#include "core/report/drawing.h"

#include <cmath>

namespace ringside {
namespace {

constexpr double gap = 8;
constexpr double gpuWidth = 36;
constexpr double linkWidth = 12;
constexpr double rowHeight = 46;
constexpr std::size_t gpusPerRow = 8;

struct Transport {
    const char* name;
    const char* colour;
};

constexpr std::array<Transport, 6> transports{{{"P2P", seriesColours[2]},
                                               {translatable("shared memory"), seriesColours[4]},
                                               {translatable("RDMA, GPUDirect"), seriesColours[0]},
                                               {translatable("RDMA or plugin"), seriesColours[3]},
                                               {translatable("sockets"), seriesColours[1]},
                                               {translatable("not logged"), "faint"}}};

std::size_t transportOf(const Connection* connection)
{
    if (connection == nullptr)
        return 5;
    if (connection->transport.starts_with("P2P") || connection->transport == "SHM")
        return connection->transport == "SHM" ? 1 : 0;
    return connection->transport == "NET/Socket" ? 4 : connection->gpuDirect ? 2 : 3;
}

std::string ink(bool blamed)
{
    return blamed ? "alarm" : "ink";
}

class TopologyPainter {
public:
    explicit TopologyPainter(const RunState& run) : m_run(run)
    {
        for (const RankFacts& rank : run.topology.ranks)
            m_ranks[rank.rank] = &rank;
        for (const Connection& connection : run.topology.connections)
            m_connections[{connection.from, connection.to}] = &connection;
        std::set<int> placed;
        for (const auto& [start, facts] : m_ranks) {
            for (auto next = m_ranks.find(start); next != m_ranks.end() && placed.insert(next->first).second;
                 next = m_ranks.find(next->second->ringNext)) {
                auto& members = m_members[next->second->host];
                if (members.empty())
                    m_hostOrder.push_back(next->second->host);
                members.push_back(next->second);
            }
        }
    }

    Drawing draw(double width)
    {
        std::size_t most = 1;
        for (const auto& [host, members] : m_members)
            most = std::max(most, members.size());
        const double cardWidth =
            std::max(190.0, static_cast<double>(std::min(most, gpusPerRow)) * (gpuWidth + linkWidth) + 2 * gap + 40);
        const double cardHeight = 46 + rowHeight * std::ceil(static_cast<double>(most) / gpusPerRow);
        const double columns = std::max(1.0, std::floor((width + gap) / (cardWidth + gap)));
        const double top = drawKey(width);
        double index = 0;
        for (const std::string& host : m_hostOrder) {
            const double y = top + std::floor(index / columns) * (cardHeight + gap);
            drawCard(host, {std::fmod(index++, columns) * (cardWidth + gap) + 1, y, cardWidth - 2, cardHeight, "card",
                            "faint", ""});
            m_drawing.height = y + cardHeight + 2;
        }
        m_drawing.width = std::max(width, cardWidth);
        return m_hostOrder.empty() ? Drawing() : m_drawing;
    }

private:
    [[nodiscard]] const Connection* between(int from, int to) const
    {
        const auto found = m_connections.find({from, to});
        return found != m_connections.end() ? found->second : nullptr;
    }

    [[nodiscard]] std::string describeLink(int from, int to) const
    {
        const Connection* connection = between(from, to);
        const std::string host = m_ranks.contains(to) ? m_ranks.at(to)->host : "";
        return localText("rank %1 → rank %2%3: %4%5", from, to, host.empty() ? "" : " (" + host + ")",
                         connection != nullptr ? std::string(connection->transport) : localText("transport not logged"),
                         connection != nullptr && connection->gpuDirect ? ", GPUDirect" : "");
    }

    double drawKey(double width)
    {
        std::array<int, transports.size()> counts{};
        for (const auto& [ends, connection] : m_connections)
            ++counts.at(transportOf(connection));
        double x = 0;
        double y = 10;
        for (std::size_t i = 0; i < transports.size(); ++i) {
            if (counts[i] != 0 && x + 170 > width && x > 0)
                std::tie(x, y) = std::pair(0, y + 18);
            if (counts[i] != 0)
                x = m_drawing.addKey(x, y, transports[i].colour,
                                     compose("%1 (%2)", lookUp(transports[i].name), counts[i]));
        }
        y += x > 0 ? 18 : 0;
        const std::string hint = phrase("Ranks in ring order. → next in the ring, ↑ parent in the tree.").local();
        m_drawing.labels.push_back({0, y, hint, "faint"});
        return y + 16;
    }

    void drawRank(const RankFacts& rank, double x, double y, bool followedByNext)
    {
        std::string tip = localText("rank %1", rank.rank) + (rank.device >= 0 ? compose(", GPU %1", rank.device) : "");
        for (const std::string& detail : {rank.gpu, rank.busId.empty() ? "" : localText("bus %1", rank.busId),
                                          rank.initComplete ? "" : localText("init not seen to finish")})
            tip += detail.empty() ? "" : ", " + detail;
        int shown = 0;
        for (auto link = m_connections.lower_bound({rank.rank, 0});
             link != m_connections.end() && link->first.first == rank.rank && shown++ < 12; ++link)
            tip += "\n" + describeLink(rank.rank, link->first.second);
        const bool blamed = hasError(m_run.findings) && has(m_run.findings.front().ranks, rank.rank);
        m_drawing.boxes.push_back({x, y, gpuWidth, 22, "", ink(blamed), tip, {rank.host, "", rank.rank}});
        m_drawing.labels.push_back({x + gpuWidth / 2, y + 11, std::to_string(rank.rank), ink(blamed), true, blamed});
        if (rank.ringNext >= 0) {
            const char* colour = transports.at(transportOf(between(rank.rank, rank.ringNext))).colour;
            m_drawing.boxes.push_back(
                {x + gpuWidth, y + 8, linkWidth, 6, colour, "", describeLink(rank.rank, rank.ringNext)});
            if (!followedByNext)
                m_drawing.labels.push_back(
                    {x + gpuWidth + linkWidth + 2, y + 11, compose("→%1", rank.ringNext), colour});
        }
        if (rank.treeParent >= 0)
            m_drawing.labels.push_back({x + gpuWidth / 2, y + 32, compose("↑%1", rank.treeParent),
                                        transports.at(transportOf(between(rank.rank, rank.treeParent))).colour, true});
    }

    void drawCard(const std::string& name, Drawing::Box card)
    {
        const auto host = std::ranges::find(m_run.topology.hosts, name, &Topology::Host::name);
        const std::string nics = host != m_run.topology.hosts.end() ? join(host->nics, ", ") : "";
        const bool blamed = hasError(m_run.findings) && has(m_run.findings.front().hosts, name);
        const auto room = static_cast<std::size_t>((card.width - 2 * gap) / Drawing::characterWidth);
        card.tip = std::string(trim(join({name, nics, host != m_run.topology.hosts.end() ? host->drawing : ""}, "\n")));
        card.stroke = blamed ? "alarm" : card.stroke;
        m_drawing.boxes.push_back(card);
        const std::string title = localText(blamed ? translatable("%1 (at fault)") : "%1",
                                            name.empty() ? localText("host not logged") : name);
        m_drawing.labels.push_back({card.x + gap, card.y + 14, excerpt(title, room), ink(blamed), false, true});
        m_drawing.labels.push_back({card.x + gap, card.y + card.height - 12, excerpt(nics, room), "faint"});
        const auto& members = m_members[name];
        for (std::size_t i = 0; i < members.size(); ++i) {
            const std::size_t row = i / gpusPerRow;
            const bool last = i + 1 == members.size() || (i + 1) % gpusPerRow == 0;
            // Between two boxes there is no room for a number; the bar's tip has it.
            drawRank(*members[i], card.x + gap + static_cast<double>(i % gpusPerRow) * (gpuWidth + linkWidth),
                     card.y + 28 + static_cast<double>(row) * rowHeight, !last);
        }
    }

    const RunState& m_run;
    std::map<int, const RankFacts*> m_ranks;
    std::map<std::pair<int, int>, const Connection*> m_connections;
    std::map<std::string, std::vector<const RankFacts*>> m_members;
    Strings m_hostOrder;
    Drawing m_drawing;
};

} // namespace

double Drawing::addKey(double x, double y, const std::string& colour, const std::string& name)
{
    boxes.push_back({x, y - 4, 14, 8, colour, "", ""});
    labels.push_back({x + 19, y, name, "ink"});
    return x + 33 + characterWidth * static_cast<double>(name.size());
}

Drawing drawTopology(const RunState& run, double width)
{
    return TopologyPainter(run).draw(width);
}

} // namespace ringside
