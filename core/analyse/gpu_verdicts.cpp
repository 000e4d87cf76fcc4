#include "core/analyse/gpu_verdicts.h"
#include "core/analyse/gpu_tables.h"
#include "core/base/statistics.h"
#include "core/diagnose/causes.h"

namespace ringside {

namespace {

// Azure warns of a GPU that is 3.5% slow and returns one at 7%, which noise must not hide.
constexpr double gemmWarning = 0.035;
constexpr double gemmFailure = 0.06;
constexpr double leastShareOfLink = 0.7;

std::pair<double, double> memoryAndGemmFloors(const std::string& gpu)
{
    const auto cells = rowForGpu("gpu_floors.tsv", gpu);
    if (!cells)
        return {};
    return {parseReal(cells->at(1)).value_or(0), parseReal(cells->at(2)).value_or(0)};
}

Phrase nameOfGpuTest(GpuTest test)
{
    return std::array{phrase("copies from the host"), phrase("copies to the host"), phrase("copies within its memory"),
                      phrase("copies with other GPUs"), phrase("the bf16 GEMM")}
        .at(static_cast<std::size_t>(test));
}

struct GpuFault {
    std::string cause;
    Phrase what;
    Phrase action;
    Severity severity = Severity::Error;
};

class GpuJudge {
public:
    GpuJudge(const std::vector<TestedHost>& hosts, const Profile& profile, bool burnIn)
        : m_hosts(hosts), m_profile(profile), m_burnIn(burnIn)
    {
    }

    GpuVerdicts run()
    {
        for (const TestedHost& host : m_hosts)
            learnFleet(host);
        for (const auto& [kind, values] : m_fleetValues) // of two, the better sets the standard
            m_fleet[kind] = values.size() > 1 ? medianOf(values) : 0;
        for (const TestedHost& host : m_hosts) {
            const Node node = host.host.node();
            for (const NodeGpu& gpu : node.gpus())
                judge(host, node, gpu);
        }
        std::ranges::stable_sort(m_verdicts.findings, std::less(), &Finding::severity);
        for (Finding& finding : m_verdicts.findings)
            if (finding.parts.size() > 1)
                finding.summary = phrase("%1 All %2 GPUs with this fault: %3.", finding.summary, finding.parts.size(),
                                         excerpt(join(finding.parts, ", "), 300));
        return std::move(m_verdicts);
    }

private:
    [[nodiscard]] double valueOf(const GpuResult& result) const
    {
        return (m_burnIn ? result.slowest : result.value).value_or(0);
    }

    // Only a switch gives every pair the same rate, and slots differ from one place of a host to another.
    static std::string kindOf(const Node& node, const NodeGpu& gpu, const GpuResult& result)
    {
        const bool byPair = result.test == GpuTest::Peer && !node.hasNvSwitch();
        return compose("%1 %2 %3 %4", gpu.facts.name, nameOf(result.test),
                       byPair ? compose("%1-%2", result.gpu, result.peer) : "",
                       result.test <= GpuTest::GpuToHost ? formatShortest(gpu.pcieGBps()) : "");
    }

    static std::string libraryOf(const TestedHost& host, const NodeGpu& gpu, const GpuResult& result)
    {
        return compose("%1 %2 %3 %4", gpu.facts.name, gpu.facts.memoryBytes, host.host.facts.driver,
                       result.digest.substr(0, result.digest.find(' ')));
    }

    void learnFleet(const TestedHost& host)
    {
        const Node node = host.host.node();
        for (const NodeGpu& gpu : node.gpus()) {
            for (const GpuResult& result : host.tested.results) {
                if (result.gpu == gpu.number && result.value)
                    m_fleetValues[kindOf(node, gpu, result)].push_back(valueOf(result));
                if (result.gpu == gpu.number && !result.digest.empty())
                    ++m_digests[libraryOf(host, gpu, result)][result.digest];
            }
        }
    }

    [[nodiscard]] double floorOf(const Node& node, const NodeGpu& gpu, GpuTest test) const
    {
        const auto [memory, gemm] = memoryAndGemmFloors(gpu.facts.name);
        const GpuSettings& settings = m_profile.gpu;
        return test == GpuTest::Gemm     ? (settings.minTflops > 0                        ? settings.minTflops
                                            : settings.gemmSize >= GpuSettings().gemmSize ? gemm
                                                                                          : 0)
               : test == GpuTest::Memory ? memory
               : test == GpuTest::Peer   ? (node.hasNvSwitch() ? gpu.nvlinkGBps() * leastShareOfLink : 0)
                                         : gpu.pcieGBps() * leastShareOfLink;
    }

    [[nodiscard]] double fleetOf(const Node& node, const NodeGpu& gpu, const GpuResult& result) const
    {
        const auto found = m_fleet.find(kindOf(node, gpu, result));
        return found != m_fleet.end() ? found->second : 0;
    }

    [[nodiscard]] double limitOf(const Node& node, const NodeGpu& gpu, const GpuResult& result) const
    {
        const double allowed = result.test == GpuTest::Gemm ? gemmFailure : m_profile.isolation.tolerancePercent / 100;
        return std::max(floorOf(node, gpu, result.test), fleetOf(node, gpu, result) * (1 - allowed));
    }

    // Most GPUs of its model and library agree on the timed product, and it does not.
    bool disagrees(const TestedHost& host, const NodeGpu& gpu, const GpuResult& result)
    {
        const std::map<std::string, int>& seen = m_digests[libraryOf(host, gpu, result)];
        int all = 0;
        int most = 0;
        for (const auto& [digest, count] : seen)
            std::tie(all, most) = std::pair(all + count, std::max(most, count));
        return !result.digest.empty() && seen.at(result.digest) == 1 && most > 1 && 2 * most > all;
    }

    std::optional<GpuFault> faultIn(const TestedHost& host, const Node& node, const NodeGpu& gpu,
                                    const GpuResult& result)
    {
        const Phrase test = nameOfGpuTest(result.test);
        const Phrase giveBack = describeXidAction(XidAction::Return);
        if (result.wrong != 0)
            return GpuFault{"data-corruption", phrase("gave wrong values in %1: %2 in all.", test, result.wrong),
                            giveBack};
        if (disagrees(host, gpu, result))
            return GpuFault{"data-corruption", phrase("gave another product in the bf16 GEMM than the GPUs like it."),
                            giveBack};
        if (!result.value)
            return result.skipped
                       ? std::nullopt
                       : std::optional(GpuFault{"gpu-test-failed", phrase("failed in %1: %2.", test, result.problem)});
        const double value = valueOf(result);
        const double fleet = fleetOf(node, gpu, result);
        const std::string unit = result.test == GpuTest::Gemm ? "TFLOP/s" : "GB/s";
        const Phrase behind =
            phrase("reaches %1 %2 in %3, which is %4% below the fleet's %5.", formatMeasure(value), unit, test,
                   formatFixed(100 * (1 - value / std::max(fleet, 1e-12)), 1), formatMeasure(fleet));
        if (const double floor = floorOf(node, gpu, result.test); value < floor)
            return GpuFault{"gpu-falls-short", phrase("reaches %1 %2 in %3, and must reach %4.", formatMeasure(value),
                                                      unit, test, formatMeasure(floor))};
        if (value < limitOf(node, gpu, result))
            return GpuFault{"gpu-falls-short", behind};
        if (result.test == GpuTest::Gemm && value < fleet * (1 - gemmWarning))
            return GpuFault{"gpu-falls-short", behind, {}, Severity::Warning};
        return std::nullopt;
    }

    // A bad pair counts against the GPU that is in most bad pairs, and in a tie against both.
    const GpuResult* worstPairOf(const TestedHost& host, const Node& node, const NodeGpu& gpu)
    {
        std::map<int, int> badPairs;
        std::vector<const GpuResult*> bad;
        const GpuResult* worst = nullptr;
        for (const GpuResult& result : host.tested.results) {
            const bool own = result.gpu == gpu.number || result.peer == gpu.number;
            if (result.test == GpuTest::Peer && faultIn(host, node, gpu, result)) {
                ++badPairs[result.gpu];
                ++badPairs[result.peer];
                bad.push_back(own ? &result : nullptr);
            } else if (result.test == GpuTest::Peer && own &&
                       (worst == nullptr || !worst->value || (result.value && result.value < worst->value))) {
                worst = &result;
            }
        }
        for (const GpuResult* pair : bad)
            if (pair != nullptr && badPairs[gpu.number] >= badPairs[pair->gpu + pair->peer - gpu.number])
                return pair;
        return worst;
    }

    void add(Figure figure, const std::optional<GpuFault>& fault)
    {
        if (fault) {
            std::tie(figure.grade, figure.detail) =
                std::pair(fault->severity == Severity::Error ? Grade::Fail : Grade::Warn, fault->what);
            m_faults.push_back(*fault);
        }
        std::tie(figure.host, figure.part) = m_part;
        m_verdicts.figures.push_back(std::move(figure));
    }

    void judgeXids(const GpuUnderLoad& load)
    {
        if (!load.xids)
            return add({.test = "xids", .detail = phrase("NVML cannot watch this GPU's events")}, std::nullopt);
        XidAction worst = XidAction::None;
        for (const int xid : *load.xids)
            worst = std::max(worst, load.remapFailed ? XidAction::Return : actionForXid(xid));
        const GpuFault fault{"gpu-hardware-error", phrase("raised Xid %1 under load.", joinNumbers(*load.xids, ", ")),
                             describeXidAction(worst), worst == XidAction::None ? Severity::Warning : Severity::Error};
        add({.test = "xids", .value = load.xids->size(), .grade = Grade::Pass},
            load.xids->empty() ? std::nullopt : std::optional(fault));
    }

    void judgeLoad(const NodeGpu& gpu, const GpuUnderLoad& load)
    {
        judgeXids(load);
        if (load.remapFailed)
            add({.test = "memory_errors"},
                GpuFault{"gpu-hardware-error", phrase("could not replace a bad row of its memory."),
                         describeXidAction(XidAction::Return)});
        else if (load.newEccErrors != 0 || load.remapPending)
            add({.test = "memory_errors", .value = load.newEccErrors},
                GpuFault{"gpu-hardware-error", phrase("has a memory error that needs a reset."),
                         describeXidAction(XidAction::Reset)});
        const PciLink link{load.pcieWidth, gpu.health.link.maxWidth, load.pcieGeneration,
                           gpu.health.link.maxGeneration};
        for (const auto& [test, seen, most] : {std::tuple("pcie_generation", link.generation, link.maxGeneration),
                                               {"pcie_width", link.width, link.maxWidth}})
            if (seen != 0 && !gpu.health.chipToChip && !m_burnIn)
                add({.test = test, .value = seen, .limit = most, .grade = Grade::Pass},
                    seen >= most ? std::nullopt
                                 : std::optional(GpuFault{
                                       "pcie-link-degraded",
                                       phrase("runs at PCIe Gen%1 x%2 under load, and can do Gen%3 x%4.",
                                              link.generation, link.width, link.maxGeneration, link.maxWidth)}));
        constexpr std::uint64_t byHardware = throttle::hardware | throttle::powerBrake | 0x40;
        const Phrase why = (load.throttleReasons & throttle::heat) != 0         ? phrase("heat")
                           : (load.throttleReasons & throttle::powerBrake) != 0 ? phrase("the power supply's brake")
                                                                                : phrase("a hardware slowdown");
        const GpuFault slowed{"gpu-throttled",
                              phrase("was slowed by %1, at up to %2 °C.", why, load.mostCelsius.value_or(0)),
                              {},
                              (load.throttleReasons & byHardware) != 0 ? Severity::Error : Severity::Warning};
        if (load.mostCelsius)
            add({.test = m_burnIn ? "burn_in_celsius" : "celsius", .value = *load.mostCelsius, .grade = Grade::Pass},
                (load.throttleReasons & (byHardware | throttle::heat)) != 0 ? std::optional(slowed) : std::nullopt);
        if (load.usualClockMhz && !m_burnIn)
            add({.test = "clock_mhz", .value = *load.usualClockMhz, .grade = Grade::Pass}, std::nullopt);
    }

    void judgeTest(const TestedHost& host, const Node& node, const NodeGpu& gpu, GpuTest test)
    {
        const auto own = std::ranges::find_if(
            host.tested.results, [&](const GpuResult& one) { return one.test == test && one.gpu == gpu.number; });
        const GpuResult* result = test == GpuTest::Peer              ? worstPairOf(host, node, gpu)
                                  : own != host.tested.results.end() ? &*own
                                                                     : nullptr;
        Figure figure{.test = m_burnIn ? "burn_in_gemm" : nameOf(test)};
        if (result == nullptr) {
            figure.detail = test == GpuTest::Gemm && m_profile.gpu.gemmSeconds == 0
                                ? phrase("it was not asked for")
                                : phrase("the tests ended before it");
            return add(figure, std::nullopt);
        }
        std::optional<GpuFault> fault = faultIn(host, node, gpu, *result);
        figure.detail = result->value ? Phrase() : phrase("%1", result->problem);
        if (const double limit = limitOf(node, gpu, *result); result->value)
            std::tie(figure.value, figure.limit, figure.grade) =
                std::tuple(valueOf(*result), limit > 0 ? std::optional(limit) : std::nullopt, Grade::Pass);
        if (fault && fault->cause == "gpu-falls-short" && !gpu.health.tenants.value_or(std::vector<int>()).empty()) {
            std::tie(figure.grade, figure.detail) =
                std::pair(Grade::Unknown, phrase("another process was using the GPU"));
            addOnce(m_verdicts.busy, partName(m_part.first, m_part.second));
            fault.reset();
        }
        add(figure, fault);
    }

    // A GPU gets one finding: its first error, since what is wrong with its health explains its speed.
    void judge(const TestedHost& host, const Node& node, const NodeGpu& gpu)
    {
        m_part = {host.host.name, compose("gpu%1", gpu.number)};
        m_faults.clear();
        if (const auto load = std::ranges::find(host.tested.loads, gpu.number, &GpuUnderLoad::gpu);
            load != host.tested.loads.end())
            judgeLoad(gpu, *load);
        else
            judgeXids({});
        for (const GpuTest test : allOf<GpuTest>())
            if (m_burnIn ? test == GpuTest::Gemm : test != GpuTest::Peer || node.gpus().size() > 1)
                judgeTest(host, node, gpu, test);
        if (m_faults.empty())
            return;
        const GpuFault first = std::ranges::min(m_faults, std::less(), [](const GpuFault& fault) {
            return std::pair(fault.severity, fault.cause != "data-corruption");
        });
        const std::string part = partName(m_part.first, m_part.second);
        Findings& findings = m_verdicts.findings;
        auto same = std::ranges::find_if(findings, [&](const Finding& one) {
            return one.cause == first.cause && one.severity == first.severity &&
                   (first.action.empty() || one.fix == first.action);
        });
        if (same == findings.end()) {
            same = findings.insert(same, makeFinding(first.cause, phrase("%1 %2", part, first.what), {m_part.first}));
            std::tie(same->severity, same->fix) =
                std::pair(first.severity, first.action.empty() ? same->fix : first.action);
        }
        addOnce(same->hosts, m_part.first);
        same->parts.push_back(part);
        for (const GpuFault& fault : m_faults)
            if (constexpr std::size_t mostEvidence = 12;
                same->evidence.size() < mostEvidence && (same->parts.size() > 1 || fault.what != first.what))
                same->evidence.push_back({part, 0, fault.what.text()});
    }

    const std::vector<TestedHost>& m_hosts;
    const Profile& m_profile;
    bool m_burnIn;
    std::map<std::string, Values> m_fleetValues;
    std::map<std::string, double> m_fleet;
    std::map<std::string, std::map<std::string, int>> m_digests;
    std::pair<std::string, std::string> m_part; // that is being judged
    std::vector<GpuFault> m_faults;
    GpuVerdicts m_verdicts;
};

} // namespace

GpuVerdicts judgeGpus(const std::vector<TestedHost>& hosts, const Profile& profile, bool burnIn)
{
    return GpuJudge(hosts, profile, burnIn).run();
}

// By NVIDIA's catalogue of Xids. One that it does not settle gets a reset.
XidAction actionForXid(int xid)
{
    return has(std::array{43, 45, 63, 92}, xid) ? XidAction::None
           : has(std::array{13, 31, 94}, xid)   ? XidAction::RestartJob
           : xid == 79                          ? XidAction::Reboot
                                                : XidAction::Reset;
}

Phrase describeXidAction(XidAction action)
{
    return std::array{
        phrase("Nothing needs doing, unless it comes again."),
        phrase("Restart the job. This test has no such bug of its own, so return the GPU if it comes again."),
        phrase("Reset the GPU with `nvidia-smi -r`, and test it again. Return it if the fault comes back."),
        phrase("Reboot the host, and test it again. Return the GPU if the fault comes back."),
        phrase("Return the GPU, with the output of `nvidia-bug-report.sh`.")}
        .at(static_cast<std::size_t>(action));
}

} // namespace ringside
