#include "core/analyse/wiring.h"

#include "core/base/statistics.h"

#include <set>

namespace ringside {

Wiring wiringOf(const Node& node)
{
    Wiring wiring{
        .nvSwitch = node.hasNvSwitch(), .gpusOnAnUplink = node.mostGpusOnOneUplink(), .domain = node.nvlinkDomain()};
    Values nvlink;
    Values pcie;
    for (const NodeGpu& gpu : node.gpus()) {
        nvlink.push_back(gpu.nvlinkGBps());
        pcie.push_back(gpu.pcieGBps());
        wiring.nvls = gpu.facts.architecture >= 90;
    }
    Values ports;
    std::ranges::transform(node.usedPorts(), std::back_inserter(ports), &NodePort::rateGBps);
    wiring.nvlinkGBps = node.nvlinkJoinsAll() ? medianOf(nvlink) : 0;
    wiring.pcieGBps = medianOf(pcie);
    wiring.portGBps = medianOf(ports);
    if (wiring.portGBps > 0)
        wiring.ports = std::min(node.networkGBpsPerGpu() * static_cast<double>(node.gpus().size()) / wiring.portGBps,
                                static_cast<double>(ports.size()));
    return wiring;
}

// NCCL draws the rates that it expects to use, such as "+ NVL[370.8] - NVS/0-0", and those are below the line rates.
Wiring wiringOf(const std::string& drawing, int gpus)
{
    constexpr double nvlinkUsed = 0.81;
    constexpr double pcieUsed = 48.0 / 63;
    constexpr double rateWhenUnread = 1.25;
    constexpr int usualGpus = 8; // the drawing leaves out those that the job does not use
    Wiring wiring;
    int gpusSeen = 0;
    std::set<std::string> peers;
    for (const std::string& line : splitWords(drawing, "\n")) {
        const Strings words = splitWords(line, " []");
        const double rate = words.size() >= 5 && contains(words[2], ".") ? parseReal(words[2]).value_or(0) : 0;
        if (!(rate > 0 && rate < 5000))
            continue;
        // From NCCL 2.30 the links belong to a DEV, and the GPU hangs from that.
        if (words[1] == "PCI" && (words[4].starts_with("GPU/") || words[4].starts_with("DEV/")) && ++gpusSeen == 1) {
            wiring.pcieGBps = rate / pcieUsed;
        } else if (words[1] == "NVL" && gpusSeen == 1 && !words[4].starts_with("CPU/")) {
            wiring.nvlinkGBps += rate / nvlinkUsed;
            wiring.nvSwitch = words[4].starts_with("NVS/");
            wiring.nvls = rate >= 300 || std::fmod(rate, 20) != 0; // before Hopper a link counts as 20
            peers.insert(words[4]);
        } else if (words[1] == "NET" && rate > rateWhenUnread + 0.06) {
            wiring.ports = rate > wiring.portGBps ? 1 : wiring.ports + (rate == wiring.portGBps ? 1 : 0);
            wiring.portGBps = std::max(wiring.portGBps, rate);
        }
    }
    if (!wiring.nvSwitch && peers.size() == 1 && gpus > 2) // bridged in pairs
        wiring.nvlinkGBps = 0;
    // A GPU reaches only the ports beside it, and no faster than its own slot.
    wiring.ports =
        std::min(wiring.ports, std::max(1.0, std::floor(wiring.ports / std::max(gpusSeen, usualGpus))) * gpus);
    if (wiring.pcieGBps > 0 && wiring.ports > 0)
        wiring.portGBps = std::min(wiring.portGBps, wiring.pcieGBps * gpus / wiring.ports);
    return wiring;
}

Wiring usualWiring(const std::vector<Wiring>& hosts)
{
    Wiring usual = hosts.empty() ? Wiring() : std::ranges::max(hosts, std::less(), &Wiring::nvlinkGBps);
    for (const auto rate : {&Wiring::nvlinkGBps, &Wiring::pcieGBps, &Wiring::portGBps, &Wiring::ports}) {
        Values values;
        std::ranges::transform(hosts, std::back_inserter(values), rate);
        usual.*rate = medianOf(values);
    }
    return usual;
}

} // namespace ringside
