#include "core/tools/adapter.h"

namespace ringside {
namespace {

struct OsuTest {
    const char* program;
    Collective collective;
    bool sizePerRank = false; // where nccl-tests gives the total
};

constexpr std::array<OsuTest, 11> osuTests{{{"osu_bw", Collective::SendRecv},
                                            {"osu_bibw", Collective::SendRecv},
                                            {"osu_latency", Collective::SendRecv},
                                            {"osu_allreduce", Collective::AllReduce},
                                            {"osu_allgather", Collective::AllGather, true},
                                            {"osu_reduce_scatter", Collective::ReduceScatter},
                                            {"osu_bcast", Collective::Broadcast},
                                            {"osu_reduce", Collective::Reduce},
                                            {"osu_alltoall", Collective::AllToAll, true},
                                            {"osu_scatter", Collective::Scatter, true},
                                            {"osu_gather", Collective::Gather, true}}};

const OsuTest* findOsuTest(const std::string& program)
{
    const auto* found = std::ranges::find(osuTests, program.substr(program.rfind('/') + 1), &OsuTest::program);
    return found != osuTests.end() ? found : nullptr;
}

Result<ToolStep> osuStep(const std::string& program, const Profile& profile)
{
    const Sweep& sweep = profile.sweep;
    const OsuTest* known = findOsuTest(program);
    ToolStep step{program,
                  {},
                  known != nullptr ? std::optional(known->collective) : std::nullopt,
                  known != nullptr && known->collective == Collective::SendRecv};
    // It reads "4M" as 4, and its own cap on memory would cut the sizes short without a word.
    if (sweep.minBytes != Sweep().minBytes || sweep.maxBytes != Sweep().maxBytes)
        step.arguments = {"-m", compose("%1:%2", sweep.minBytes, sweep.maxBytes)};
    if (sweep.iterations != Sweep().iterations)
        step.arguments.insert(step.arguments.end(), {"-i", std::to_string(sweep.iterations)});
    if (sweep.warmupIterations != Sweep().warmupIterations)
        step.arguments.insert(step.arguments.end(), {"-x", std::to_string(sweep.warmupIterations)});

    Strings letters = splitWords(upper(profile.tool.buffers), " ,");
    if (letters.empty() || std::ranges::count(letters, "H") == std::ssize(letters))
        return step;
    letters.resize(2, letters.front());
    // The letters imply the accelerator, and 5.8 corrupts its heap when it gets both.
    if (step.twoRanks)
        step.arguments.insert(step.arguments.end(), letters.begin(), letters.end());
    else if (letters.front() == letters.back())
        step.arguments.insert(step.arguments.end(), {"-d", letters.front() == "D" ? "cuda" : "managed"});
    else
        return fail("%1 has one kind of buffer for all ranks, and buffers names two", program);
    return step;
}

Result<std::vector<ToolStep>> osuSteps(const Profile& profile)
{
    Strings programs = splitWords(profile.tool.tests, ", ");
    if (programs.empty())
        for (const Collective collective : profile.sweep.collectives) {
            const auto* test = std::ranges::find(osuTests, collective, &OsuTest::collective);
            if (test == osuTests.end())
                return fail("OSU has nothing like %1; name a program with tool_test", nameOf(collective));
            programs.emplace_back(test->program);
        }
    if (programs.empty())
        for (const OsuTest& test : std::span(osuTests).subspan(3))
            programs.emplace_back(test.program);
    std::vector<ToolStep> steps;
    for (const std::string& program : programs)
        steps.push_back(RS_TRY(osuStep(contains(program, "osu_") ? program : "osu_" + program, profile)));
    return steps;
}

} // namespace

const ToolAdapter& osuAdapter()
{
    static const ToolAdapter adapter{
        "osu",
        "/usr/local/libexec/osu-micro-benchmarks /usr/libexec/osu-micro-benchmarks /usr/mpi/*/*/tests/osu-* /opt/osu* "
        "~/osu* $HPCX_OSU_DIR",
        "mpi-not-linked",
        osuSteps,
        [](const Profile& profile, LauncherKind, int) {
            return profile.tool.buffers.find_first_of("DdMm") == std::string::npos
                       ? Variables()
                       : Variables{{"MV2_USE_CUDA", "1"}, {"MVP_ENABLE_GPU", "1"}};
        },
        [](std::string_view line) { return line.starts_with("# OSU") || contains(line, "This test requires"); },
        [](Row& row, const ToolStep& step, int ranks) {
            const OsuTest* test = findOsuTest(step.program);
            row.collective = step.program.substr(step.program.rfind('/') + 1);
            if (test != nullptr && test->sizePerRank)
                row.sizeBytes *= static_cast<std::uint64_t>(ranks);
            if (row.collective == "osu_bibw" && row.algorithmGBps) // it adds the two directions
                *row.algorithmGBps /= 2;
            completeRow(row, step, ranks);
        },
        // A build with GPU support names it in its title, as in "OSU MPI-CUDA". One without ignores the letters.
        [](std::string_view line, const Profile& profile) {
            return line.starts_with("# OSU MPI ") && has(splitWords(upper(profile.tool.buffers), " ,"), "D");
        },
    };
    return adapter;
}

} // namespace ringside
