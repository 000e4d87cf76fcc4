#include "agent/backends/gpu/gemm_inputs.h"
#include "core/analyse/gpu_verdicts.h"
#include "core/analyse/part_history.h"
#include "core/config/settings.h"
#include "tests/unit/node_types.h"

#include <bit>

namespace ringside::test {
namespace {

struct GpuNodeType {
    std::unique_ptr<NodeTree> (*make)();
    double hostGBps, memoryGBps, peerGBps, tflops;
};

// The copies are published figures. Memory is about 85% of the data sheet, and the GEMM that share of the best shape.
const std::array<GpuNodeType, 9> gpuNodeTypes{{{hgxH100, 55, 2800, 396, 670},
                                               {dgxH100, 55, 2800, 396, 670},
                                               {ociH100, 55, 2800, 396, 670},
                                               {azureH100, 55, 2800, 396, 670},
                                               {awsP5, 55, 2800, 396, 670},
                                               {gb200Tray, 200, 6800, 798, 1550},
                                               {dgxB200, 55, 6500, 780, 1480},
                                               {rtx4090Box, 25, 860, 0, 165},
                                               {l40sBox, 25, 700, 22, 230}}};

TestedHost healthyGpus(const GpuNodeType& type)
{
    TestedHost tested{type.make()->read(), {0, true}};
    const int gpus = static_cast<int>(tested.host.gpus.size());
    for (int gpu = 0; gpu < gpus; ++gpu) {
        const double spread = 1 + 0.01 * (gpu % 3 - 1);
        const PciLink& link = healthOf(tested.host).gpus.at(static_cast<std::size_t>(gpu)).link;
        tested.tested.loads.push_back(
            {gpu, link.maxGeneration, link.maxWidth, throttle::powerCap, 70, 1500, std::vector<int>()});
        for (const auto& [test, value] : {std::pair(GpuTest::HostToGpu, type.hostGBps),
                                          {GpuTest::GpuToHost, type.hostGBps},
                                          {GpuTest::Memory, type.memoryGBps},
                                          {GpuTest::Gemm, type.tflops}})
            tested.tested.results.push_back({test, gpu, -1, value * spread});
        for (int peer = 0; peer < gpus; ++peer)
            if (peer != gpu)
                tested.tested.results.push_back(
                    {.test = GpuTest::Peer,
                     .gpu = gpu,
                     .peer = peer,
                     .value = type.peerGBps > 0 ? std::optional(type.peerGBps) : std::nullopt,
                     .skipped = type.peerGBps == 0});
    }
    return tested;
}

// Of the checks and the tests together, as `accept` has them.
std::string gpuFaultsIn(const TestedHost& tested)
{
    Findings findings = runChecks({{tested.host}, true, 0, false, false, true}).findings;
    append(findings, judgeGpus({tested}, {}).findings);
    Strings named;
    for (const Finding& finding : findings)
        named.push_back(compose("%1 %2 %3", nameOf(finding.severity), finding.cause, join(finding.parts, " ")));
    return join(named, "; ");
}

void scaleResults(TestedHost& tested, GpuTest test, int gpu, double share)
{
    for (GpuResult& result : tested.tested.results)
        if (result.test == test && result.value && (gpu < 0 || result.gpu == gpu || result.peer == gpu))
            *result.value *= share;
}

TEST(GpuVerdicts, EachNodeTypePassesAndEachFaultIsNamedByItsGpu)
{
    for (const GpuNodeType& type : gpuNodeTypes) {
        const TestedHost healthy = healthyGpus(type);
        const GpuHealth first = healthOf(healthy.host).gpus.front();
        SCOPED_TRACE(healthy.host.facts.gpus.front().name);
        const auto with = [&](const auto& fault) {
            TestedHost tested = healthy;
            fault(tested, tested.host.facts.health.value().gpus);
            return gpuFaultsIn(tested);
        };
        EXPECT_EQ(gpuFaultsIn(healthy), "");
        EXPECT_EQ(with([](TestedHost& host, auto&) { scaleResults(host, GpuTest::Gemm, 1, 0.93); }),
                  "error gpu-falls-short a:gpu1");
        EXPECT_EQ(with([](TestedHost& host, auto&) { scaleResults(host, GpuTest::Gemm, 1, 0.955); }),
                  "warning gpu-falls-short a:gpu1");
        EXPECT_EQ(with([](TestedHost&, auto& gpus) { gpus[3].remapFailed = true; }), "error gpu-hardware-error a:gpu3");
        EXPECT_EQ(with([](TestedHost& host, auto&) { host.tested.loads[3].remapFailed = true; }),
                  "error gpu-hardware-error a:gpu3");
        // A GPU that reaches its CPU over NVLink-C2C has no PCIe link to judge, only its copies.
        EXPECT_EQ(with([](TestedHost& host, auto&) {
                      host.tested.loads[2].pcieGeneration = 1;
                      scaleResults(host, GpuTest::HostToGpu, 2, 0.06);
                  }),
                  first.chipToChip ? "error gpu-falls-short a:gpu2" : "error pcie-link-degraded a:gpu2");
        if (first.nvSwitch) {
            EXPECT_EQ(with([](TestedHost&, auto& gpus) { gpus[0].nvlinksUp = 17; }), "error nvlink-down a:gpu0");
            EXPECT_EQ(with([](TestedHost& host, auto&) { scaleResults(host, GpuTest::Peer, 2, 0.5); }),
                      "error gpu-falls-short a:gpu2");
        }
    }
}

TEST(GpuVerdicts, AFleetThatIsAllSlowFailsItsModelAndABusyGpuIsNotBlamed)
{
    TestedHost slow = healthyGpus(gpuNodeTypes.front());
    scaleResults(slow, GpuTest::Gemm, -1, 0.6);
    EXPECT_EQ(judgeGpus({slow}, {}).findings.at(0).parts.size(), 8);
    for (GpuHealth& gpu : slow.host.facts.health.value().gpus)
        gpu.tenants = {{4100}};
    EXPECT_THAT(judgeGpus({slow}, {}).findings, IsEmpty());
    EXPECT_EQ(judgeGpus({slow}, {}).busy.size(), 8);
}

TEST(GpuVerdicts, TheChecksumCatchesAnyWrongValueOfAProduct)
{
    constexpr std::size_t size = 48;
    const GemmInputs inputs(size);
    const auto widened = [](std::uint16_t value) { return std::bit_cast<float>(std::uint32_t{value} << 16U); };
    std::vector<float> product(size * size);
    for (std::size_t place = 0; place < product.size(); ++place)
        for (std::size_t k = 0; k < size; ++k)
            product[place] += widened(inputs.wholeLeft[k * size + place % size]) *
                              widened(inputs.wholeRight[place / size * size + k]);
    EXPECT_EQ(inputs.countWrongRows(product), 0);
    for (const float error : {1.0F, 0.25F, -4096.0F, NAN, INFINITY}) {
        std::vector<float> wrong = product;
        wrong[1234] += error;
        EXPECT_EQ(inputs.countWrongRows(wrong), 1) << error;
    }
}

TEST(PartHistory, ShowsAPartThatGetsWorseIsSwappedOrMoves)
{
    const auto changesOf = [](const std::vector<std::tuple<const char*, const char*, double>>& runs) {
        std::vector<Sighting> sightings;
        for (const auto& [host, id, tflops] : runs)
            sightings.push_back({std::to_string(sightings.size()),
                                 0,
                                 "accept",
                                 {.host = host,
                                  .part = "gpu0",
                                  .kind = PartKind::Gpu,
                                  .identity = {id, id},
                                  .figures = {{host, "gpu0", "gemm_bf16", tflops}}}});
        std::string said;
        for (const Phrase& change : changesIn(sightings))
            said += change.text();
        return said;
    };
    EXPECT_EQ(changesOf({{"a", "1", 700}, {"a", "1", 690}, {"a", "1", 698}}), "");
    EXPECT_EQ(changesOf({{"a", "1", 700}, {"a", "1", 685}, {"a", "1", 668}}),
              "a:gpu0 is getting worse. GEMM: 700.0 → 685.0 → 668.0 TFLOP/s.");
    EXPECT_THAT(changesOf({{"a", "1", 700}, {"a", "2", 600}}),
                testing::MatchesRegex("a:gpu0 was swapped by [-0-9]*: it was 1, and is 2."));
    EXPECT_THAT(changesOf({{"a", "1", 700}, {"b", "1", 700}}), HasSubstr("1 moved from a:gpu0 to b:gpu0"));
}

TEST(Profiles, ATimeIsReadAsPeopleWriteIt)
{
    const auto read = [](const char* text) {
        Profile profile;
        return findSetting("burn_in")->set(profile, text) ? findSetting("burn_in")->get(profile) : "refused";
    };
    for (const char* text : {"90m", "1h30m", "1.5 H", "1 hour 30 mins", "5400", "01:30:00"})
        EXPECT_EQ(read(text), "90m") << text;
    for (const char* text : {"", "h", "1:30", "5ms", "-1h", "31d", "soon", "1,5h"})
        EXPECT_EQ(read(text), "refused") << text;
}

} // namespace
} // namespace ringside::test
