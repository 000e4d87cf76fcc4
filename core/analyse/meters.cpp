#include "core/analyse/meters.h"

#include "core/analyse/checks.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

struct GpuHistory {
    GpuReading first;
    GpuReading last;
    GpuReading slowest; // of the throttled readings
    int readings = 0;
    int capped = 0;
    std::uint64_t reasons = 0;
    int busyReadings = 0;
    PciLink link; // the best while busy
};

void note(Findings& findings, const std::string& cause, const std::string& host, const std::string& part,
          const Phrase& what)
{
    constexpr std::size_t mostEvidence = 12;
    auto same = std::ranges::find(findings, cause, &Finding::cause);
    if (same == findings.end())
        same = findings.insert(same, makeFinding(cause, phrase("On %1: %2.", host, what), {}));
    else if (same->evidence.size() < mostEvidence)
        same->evidence.push_back({host, 0, what.text()});
    addOnce(same->hosts, host);
    addOnce(same->parts, partName(host, part));
}

// A busy GPU touches its power limit now and then; that counts only when it lasts.
Phrase whyThrottled(const GpuHistory& gpu)
{
    if ((gpu.reasons & throttle::heat) != 0)
        return phrase("heat");
    if ((gpu.reasons & throttle::powerBrake) != 0)
        return phrase("the power supply's brake");
    if ((gpu.reasons & throttle::hardware) != 0)
        return phrase("a hardware slowdown");
    return gpu.capped >= 3 && gpu.capped * 2 >= gpu.readings ? phrase("its power limit") : Phrase();
}

void judgeLink(Findings& findings, const HostState& host, const GpuHistory& gpu)
{
    const auto number = static_cast<std::size_t>(gpu.last.gpu);
    if (gpu.busyReadings < 2 || !host.facts || !host.facts->health || number >= host.facts->health->gpus.size())
        return;
    const GpuHealth& idle = host.facts->health->gpus[number];
    const PciLink link{gpu.link.width, idle.link.maxWidth, gpu.link.generation, idle.link.maxGeneration};
    if (const Phrase shortfall = describeShortfall(compose("GPU %1", number), link);
        !shortfall.empty() && !idle.chipToChip)
        note(findings, "pcie-link-degraded", host.name, compose("gpu%1", number), phrase("%1, under load", shortfall));
}

void judgeGpu(Findings& findings, const std::string& host, const GpuHistory& gpu)
{
    const int number = gpu.last.gpu;
    if (const Phrase why = whyThrottled(gpu); !why.empty())
        note(findings, "gpu-throttled", host, compose("gpu%1", number),
             gpu.slowest.clockMhz && gpu.slowest.celsius
                 ? phrase("GPU %1 was slowed by %2, down to %3 MHz at %4 °C", number, why, *gpu.slowest.clockMhz,
                          *gpu.slowest.celsius)
                 : phrase("GPU %1 was slowed by %2", number, why));
    if (const ErrorCounters rise = riseOf(gpu.first.errors, gpu.last.errors); !rise.empty())
        note(findings, rise.contains("uncorrected_ecc") ? "gpu-hardware-error" : "error-counter-rising", host,
             compose("gpu%1", number), phrase("GPU %1 counted %2 during the run", number, describeRise(rise)));
}

} // namespace

ErrorCounters riseOf(const ErrorCounters& before, const ErrorCounters& after)
{
    ErrorCounters rise;
    for (const auto& [name, count] : after)
        if (const std::uint64_t earlier = before.contains(name) ? before.at(name) : 0; count > earlier)
            rise[name] = count - earlier;
    return rise;
}

std::string describeRise(const ErrorCounters& rise)
{
    Strings parts;
    for (const auto& [name, count] : rise)
        parts.push_back(compose("%1 +%2", name, count));
    return join(parts, ", ");
}

Findings judgeMeters(const RunState& run)
{
    std::map<std::pair<std::size_t, int>, GpuHistory> gpus;
    std::map<std::pair<std::size_t, std::string>, std::pair<const NicReading*, const NicReading*>> nics;
    for (const Metered& metered : run.meters) {
        if (metered.host >= run.hosts.size())
            continue;
        for (const GpuReading& reading : metered.reading.gpus) {
            GpuHistory& gpu = gpus.try_emplace({metered.host, reading.gpu}, GpuHistory{reading}).first->second;
            gpu.last = reading;
            ++gpu.readings;
            gpu.capped += (reading.throttleReasons & throttle::powerCap) != 0 ? 1 : 0;
            gpu.reasons |= reading.throttleReasons;
            if (reading.usePercent >= 50) {
                ++gpu.busyReadings;
                gpu.link.width = std::max(gpu.link.width, reading.pcieWidth);
                gpu.link.generation = std::max(gpu.link.generation, reading.pcieGeneration);
            }
            if (reading.throttleReasons >= throttle::powerCap &&
                (!gpu.slowest.clockMhz || reading.clockMhz < gpu.slowest.clockMhz))
                gpu.slowest = reading;
        }
        for (const NicReading& reading : metered.reading.nics)
            nics.try_emplace({metered.host, reading.name}, &reading, nullptr).first->second.second = &reading;
    }
    Findings findings;
    for (const auto& [place, gpu] : gpus) {
        judgeGpu(findings, run.hosts[place.first].name, gpu);
        judgeLink(findings, run.hosts[place.first], gpu);
    }
    for (const auto& [place, ends] : nics)
        if (const ErrorCounters rise = riseOf(ends.first->errors, ends.second->errors); !rise.empty())
            note(findings, "error-counter-rising", run.hosts[place.first].name, place.second,
                 phrase("%1 counted %2 during the run", place.second, describeRise(rise)));
    return findings;
}

} // namespace ringside
