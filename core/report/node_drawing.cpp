#include "core/config/environment.h"
#include "core/config/node.h"
#include "core/diagnose/causes.h"
#include "core/report/cluster_map.h"

namespace ringside {
namespace {

struct NodeDevice {
    Strings above; // its CPU, then each PCIe switch down to it
    std::string busId;
    std::string part;
    std::string title;
    Strings notes;
    PciLink link;
    const NodeGpu* gpu = nullptr;
};

// Below the root port, a switch shows as its upstream port and then one of its downstream ports.
Strings pathTo(const PciPlace& place)
{
    Strings path{place.numaNode < 0 ? "CPU" : compose("CPU %1", place.numaNode)};
    for (std::size_t level = 2; level < std::min<std::size_t>(place.above.size(), 8); level += 2)
        path.push_back(place.above[level]);
    return path;
}

class NodePicture {
public:
    NodePicture(const RunState& run, std::size_t host, double width)
        : m_run(run),
          m_host(host),
          m_name(run.hosts[host].name),
          m_facts(run.hosts[host].facts.value_or(HostFacts())),
          m_node(m_facts, valuesOf(run.hosts[host].environment)),
          m_map(mapCluster(run, run.railTest ? MapMeasure::PortRate : MapMeasure::Traffic))
    {
        m_drawing.width = width;
    }

    Drawing draw()
    {
        listGpus();
        listPorts();
        listInterfaces();
        std::ranges::stable_sort(m_devices, std::less(),
                                 [](const NodeDevice& device) { return std::tie(device.above, device.busId); });
        for (const NodeDevice& device : m_devices)
            m_levels = std::max(m_levels, device.above.size());
        m_drawing.labels.push_back({0, 8, m_name, "ink", false, true});
        if (!m_facts.gpus.empty() &&
            std::ranges::all_of(m_node.gpus(), [](const NodeGpu& gpu) { return gpu.health.place.above.empty(); }))
            m_drawing.labels.push_back({deviceLeft(), 8, localText("This host does not show its PCI tree."), "faint"});
        addBranch(0, m_devices.size(), 0);
        addNvlinks();
        m_drawing.height = middleOf(m_devices.size());
        m_drawing.width = std::max(m_drawing.width, deviceLeft() + deviceWidth + 400);
        return std::move(m_drawing);
    }

private:
    static constexpr double pitch = 27;
    static constexpr double levelWidth = 86;
    static constexpr double boxWidth = 62;
    static constexpr double deviceWidth = 210;

    static double middleOf(std::size_t row) { return 38 + pitch * static_cast<double>(row); }
    [[nodiscard]] double deviceLeft() const { return levelWidth * static_cast<double>(m_levels) + 80; }

    void listGpus()
    {
        for (const NodeGpu& gpu : m_node.gpus()) {
            NodeDevice& device = m_devices.emplace_back(
                NodeDevice{pathTo(gpu.health.place),
                           lower(gpu.facts.busId),
                           compose("gpu%1", gpu.number),
                           compose("GPU %1  %2", gpu.number, replaceAll(gpu.facts.name, "NVIDIA ", "")),
                           {},
                           gpu.health.link,
                           &gpu});
            if (gpu.nvlinksWired() > 0 && gpu.health.nvlinksUp)
                device.notes.push_back(localText("%1 of %2 NVLinks, %3 GB/s", *gpu.health.nvlinksUp, gpu.nvlinksWired(),
                                                 formatFixed(gpu.nvlinkGBps(), 0)));
            if (const Strings ports = m_node.portNamesOf(gpu.number); !ports.empty())
                device.notes.push_back(localText("sends through %1", replaceAll(join(ports, ", "), ":1", "")));
        }
    }

    void listPorts()
    {
        for (const NodePort& port : m_node.ports()) {
            const std::string part = port.facts.port == 1 ? port.facts.name : port.name;
            NodeDevice& device =
                m_devices.emplace_back(NodeDevice{pathTo(port.health.place),
                                                  lower(port.health.busId),
                                                  part,
                                                  compose("%1  %2 Gbit/s", part, formatShortest(port.facts.rateGbps)),
                                                  {port.facts.linkLayer},
                                                  port.health.link});
            if (m_run.railTest)
                for (const RailPort& own : m_run.railTest->map.ports)
                    if (own.host == m_name && own.name == part)
                        device.notes.push_back(localText("rail %1", own.rail) +
                                               (own.leaf.empty() ? "" : ", " + own.leaf));
            if (!port.facts.active)
                device.notes.push_back(localText("down"));
            else if (!port.used && !m_facts.gpus.empty())
                device.notes.push_back(localText("no GPU uses it"));
        }
    }

    void listInterfaces()
    {
        for (const NicFacts& nic : m_facts.nics)
            if (m_map.cellOf(m_host, nic.name) != nullptr ||
                (m_facts.hcas.empty() && m_devices.size() < 24 && (nic.name != "lo" || m_facts.nics.size() == 1)))
                m_devices.push_back({{"CPU"},
                                     "~",
                                     nic.name,
                                     nic.name + (nic.physical && nic.speedMbps > 0
                                                     ? compose("  %1 Gbit/s", formatShortest(nic.speedMbps / 1e3))
                                                     : ""),
                                     {nic.addresses.empty() ? "" : nic.addresses.front(), compose("MTU %1", nic.mtu)}});
    }

    // Draws the devices from `first` to before `end`, which have the same path above `level`.
    void addBranch(std::size_t first, std::size_t end, std::size_t level,
                   const std::optional<std::pair<double, double>>& from = {})
    {
        for (std::size_t row = first, next = 0; row < end; row = next) {
            const NodeDevice& device = m_devices[row];
            next = row + 1;
            if (level == device.above.size()) {
                addDevice(device, middleOf(row), from.value_or(std::pair(0.0, 0.0)));
                continue;
            }
            while (next < end && m_devices[next].above.size() > level &&
                   m_devices[next].above[level] == device.above[level])
                ++next;
            const double x = levelWidth * static_cast<double>(level);
            const double y = (middleOf(row) + middleOf(next - 1)) / 2;
            if (from)
                m_drawing.lines.push_back(
                    {{*from, {from->first + 12, from->second}, {from->first + 12, y}, {x, y}}, "faint"});
            m_drawing.boxes.push_back({x, y - 11, boxWidth, 22, "card", "faint", device.above[level]});
            m_drawing.labels.push_back(
                {x + boxWidth / 2, y, level == 0 ? device.above[0] : localText("switch"), "ink", true});
            addBranch(row, next, level + 1, std::pair(x + boxWidth, y));
        }
    }

    void addDevice(const NodeDevice& device, double y, const std::pair<double, double>& from)
    {
        const MapCell none;
        const MapCell* found = m_map.cellOf(m_host, device.part);
        const MapCell& cell = found != nullptr ? *found : none;
        const char* tone = cell.mark == MapMark::Fail ? "alarm" : cell.mark == MapMark::Warn ? "warn" : nullptr;
        const double left = deviceLeft();
        const PciLink& link = device.link;
        // An idle GPU lowers its generation, and never its width.
        const bool narrow = link.width != 0 && link.width < link.maxWidth;
        const bool slow = device.gpu == nullptr && link.generation != 0 && link.generation < link.maxGeneration;
        m_drawing.lines.push_back({{from, {from.first + 12, from.second}, {from.first + 12, y}, {left, y}},
                                   narrow || slow ? "alarm" : "faint",
                                   narrow || slow ? 2.5 : 1});
        if (link.width != 0)
            m_drawing.labels.push_back(
                {left - 46, y - 8,
                 narrow ? localText("x%1 of x%2", link.width, link.maxWidth)
                 : slow ? localText("Gen %1 of %2", link.generation, link.maxGeneration)
                        : compose("Gen %1 x%2", std::max(link.generation, link.maxGeneration), link.width),
                 narrow || slow ? "alarm" : "faint", true, narrow || slow});
        Strings notes = device.notes;
        if (cell.value)
            notes.push_back(formatMapValue(m_map.measure, *cell.value) + " GB/s");
        if (tone != nullptr)
            notes.insert(notes.begin(), cell.finding != nullptr ? std::string(lookUp(titleOf(cell.finding->cause)))
                                                                : wordFor(cell.mark).local());
        std::erase(notes, "");
        m_drawing.boxes.push_back({left,
                                   y - 11,
                                   deviceWidth,
                                   22,
                                   "card",
                                   tone != nullptr         ? tone
                                   : device.gpu != nullptr ? seriesColours[2]
                                                           : seriesColours[0],
                                   join({device.title, replaceAll(device.busId, "~", ""), join(notes, "\n")}, "\n"),
                                   {m_name, device.part, cell.rank}});
        m_drawing.labels.push_back({left + 6, y, (cell.mark == MapMark::Fail ? "✖ " : "") + excerpt(device.title, 27),
                                    tone != nullptr ? tone : "ink", false, tone != nullptr});
        m_drawing.labels.push_back({left + deviceWidth + 34, y, join(notes, " · "), tone != nullptr ? tone : "faint"});
    }

    // A bar for the NVSwitch, or one for each pair that a bridge joins.
    void addNvlinks()
    {
        const double edge = deviceLeft() + deviceWidth;
        std::vector<double> joined;
        for (std::size_t row = 0; row < m_devices.size(); ++row) {
            const NodeGpu* gpu = m_devices[row].gpu;
            if (gpu == nullptr || gpu->nvlinksWired() == 0)
                continue;
            const bool lacking = gpu->health.nvlinksUp.value_or(gpu->nvlinksWired()) < gpu->nvlinksWired();
            m_drawing.lines.push_back(
                {{{edge, middleOf(row)}, {edge + 20, middleOf(row)}}, lacking ? "alarm" : seriesColours[2], 3});
            joined.push_back(middleOf(row));
            for (std::size_t peer = 0; peer < row; ++peer)
                if (m_devices[peer].gpu != nullptr && has(gpu->health.nvlinkPeers, m_devices[peer].gpu->facts.busId))
                    m_drawing.lines.push_back(
                        {{{edge + 20, middleOf(peer)}, {edge + 20, middleOf(row)}}, seriesColours[2], 3});
        }
        if (m_node.hasNvSwitch() && !joined.empty()) {
            m_drawing.boxes.push_back({edge + 17, joined.front() - 12, 7, joined.back() - joined.front() + 18,
                                       seriesColours[2], "", "NVSwitch"});
            m_drawing.labels.push_back({edge + 20, 16, "NVSwitch", seriesColours[2], true});
        }
    }

    const RunState& m_run;
    std::size_t m_host;
    std::string m_name;
    HostFacts m_facts;
    Node m_node;
    ClusterMap m_map;
    std::vector<NodeDevice> m_devices;
    std::size_t m_levels = 1;
    Drawing m_drawing;
};

} // namespace

Drawing drawNode(const RunState& run, const Selection& selection, double width)
{
    const std::size_t host = hostInFocus(run, selection);
    return host < run.hosts.size() && run.hosts[host].facts ? NodePicture(run, host, width).draw() : Drawing();
}

} // namespace ringside
