// The real desk and agent over doubles of CUDA and NCCL. tests/gpu/check does the same on a real GPU.

#include "tests/support/support.h"
#include <csignal>

namespace ringside::test {
namespace {

class NcclBackend : public CliTest {
protected:
    void SetUp() override
    {
        if (!RINGSIDE_WITH_NCCL)
            GTEST_SKIP() << "built without the CUDA and NCCL headers";
        variables["LD_LIBRARY_PATH"] = doubles;
        variables["FAKE_NCCL_FOLDER"] = scratch.path();
    }

    Json summaryOf(const std::string& options) { return ringside("run --json -n 1 -w 0 " + options).json(); }

    void expectShapesOfRecordings(const Json& summary, const std::string& prefix)
    {
        int compared = 0;
        for (const Path& path : listFolder(sourcePath("tests/recordings"))) {
            if (!path.stem().string().starts_with(prefix))
                continue;
            Strings theirs;
            Strings ours;
            for (const std::string& line : splitWords(contentOf(path), "\n"))
                if (const Strings cells = splitWords(line); cells.size() > 8 && parseInteger(cells[0]))
                    theirs.push_back(cells[0] + " " + cells[1]);
            for (const Json& row : summary["results"])
                if (prefix + row["collective"].get<std::string>() == path.stem() && row["in_place"] == false)
                    ours.push_back(row["size_bytes"].dump() + " " + row["count"].dump());
            EXPECT_EQ(ours, theirs) << path;
            ++compared;
        }
        EXPECT_GE(compared, 3);
    }

    static std::ptrdiff_t timesLogged(const std::string& run, const std::string& line)
    {
        return std::ranges::count(splitWords(contentOf(run + "/logs/rank-0.log"), "\n"), line);
    }

    std::string doubles = executablePath().parent_path() / "doubles";
};

TEST_F(NcclBackend, RunsElevenCollectivesWithTheSizesOfNcclTests)
{
    const Json summary = summaryOf("--collective all -b 8 -e 2M -f 8");
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["backend"], "nccl");
    EXPECT_EQ(summary["results"].size(), 11 * 7 * 2U);
    EXPECT_THAT(causesIn(summary), ElementsAre("validated-on-host"));
    expectShapesOfRecordings(summary, "ranks4-");
}

TEST_F(NcclBackend, RoundsLikeNcclTestsOnThreeRanksAndSkipsHypercube)
{
    const Json summary = summaryOf("--collective all --ranks-per-host 3 -b 1000 -e 1000000 -f 10 -d half -c 0");
    expectShapesOfRecordings(summary, "ranks3-");
    EXPECT_THAT(causesIn(summary), ElementsAre("test-skipped"));
}

TEST_F(NcclBackend, EveryRootGraphsAndAggregationValidate)
{
    const Json summary = summaryOf("--collective all -r all -d int32 -b 4K -e 4K -G 2 -m 2");
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["results"].size(), (7 + 4 * 4) * 2U);
}

TEST_F(NcclBackend, OneFlippedBitIsCaughtInEveryCollective)
{
    const Finished done = ringside("run --json -n 1 --collective all -r 2 -b 4K -e 4K -x FAKE_NCCL_CORRUPT_RANK=2");
    const Json summary = done.json();
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(summary["findings"][0]["cause"], "data-corruption");
    EXPECT_THAT(summary["findings"][0]["ranks"], testing::Contains(2));
    ASSERT_EQ(summary["results"].size(), 22U);
    for (const Json& row : summary["results"])
        EXPECT_NE(row["wrong"], 0) << row;
}

TEST_F(NcclBackend, SplitsIntoGroups)
{
    const Json summary = summaryOf("--split rail -b 4K -e 4K");
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["results"][0]["ranks"], 1);
    EXPECT_EQ(summary["results"][0]["rank_times_us"].size(), 4U);
}

TEST_F(NcclBackend, OffersOnlyWhatTheLoadedNcclHas)
{
    EXPECT_EQ(
        summaryOf("--ranks-per-host 1 -d all -o all -c 0 -b 1K -e 1K -x FAKE_NCCL_VERSION=2804")["results"].size(),
        9 * 4 * 2U);
    EXPECT_THAT(summaryOf("-d f8e4m3")["findings"][0]["summary"],
                HasSubstr("f8e4m3 needs NCCL 2.24.0; the oldest here is 2.11.4"));
    EXPECT_THAT(summaryOf("--ranks-per-host 1 -d f8e4m3 -o avg -x FAKE_NCCL_VERSION=22803")["findings"][0]["summary"],
                HasSubstr("no avg or mulsum for 8-bit floats"));
    EXPECT_THAT(summaryOf("-R 1 -b 1K -e 1K")["findings"][0]["summary"],
                HasSubstr("NCCL 2.11.4 has no local buffer registration"));
    EXPECT_THAT(summaryOf("-x FAKE_NCCL_VERSION=2708")["findings"][0]["summary"], HasSubstr("2.8 or later is needed"));
}

TEST_F(NcclBackend, CapsTheSweepAtWhatFitsOnTheGpu)
{
    const Json summary = summaryOf("--ranks-per-host 1 -b 1M -e 1G -f 2 -x FAKE_GPU_MIB=30");
    EXPECT_EQ(summary["results"].back()["size_bytes"], 4 * mebibyte);
    EXPECT_THAT(causesIn(summary), testing::Contains("size-capped"));
}

TEST_F(NcclBackend, LoadsTheLibraryThatTheProfileNames)
{
    std::filesystem::create_directories(scratch / "nccl/lib");
    std::filesystem::copy_file(doubles + "/libnccl.so.2", scratch / "nccl/lib/libnccl.so.2");
    EXPECT_EQ(summaryOf("-b 1K -e 1K --nccl-library " + scratch / "nccl")["hosts"][0]["facts"]["nccl_path"],
              scratch / "nccl/lib/libnccl.so.2");
    const Finished missing = ringside("run --json --nccl-library /nonexistent/libnccl.so.2");
    EXPECT_EQ(missing.status, 3);
    EXPECT_EQ(missing.json()["findings"][0]["cause"], "library-not-found");
}

TEST_F(NcclBackend, FindsTheNcclOfAPythonEnvironment)
{
    const std::string pip = scratch / "venv/lib/python3.12/site-packages/nvidia/nccl/lib";
    std::filesystem::create_directories(pip);
    std::filesystem::copy_file(doubles + "/libnccl.so.2", pip + "/libnccl.so.2");
    std::filesystem::copy_file(doubles + "/libcuda.so.1", scratch / "libcuda.so.1");
    scratch.write("libnccl.so.2", "not a library, so the loader's own search ends here");
    variables["LD_LIBRARY_PATH"] = scratch.path();
    variables["VIRTUAL_ENV"] = scratch / "venv";
    EXPECT_EQ(ringside("probe --json").json()["hosts"][0]["facts"]["nccl_path"], pip + "/libnccl.so.2");
}

TEST_F(NcclBackend, NamesTheCauseFromTheFailingRanksLog)
{
    const Json finding = summaryOf("-x FAKE_NCCL_FAILING_RANK=2 -x 'FAKE_NCCL_WARNING=Call to ibv_create_qp failed "
                                   "with error Cannot allocate memory'")["findings"][0];
    EXPECT_EQ(finding["cause"], "memlock-limit");
    EXPECT_EQ(finding["ranks"], Json({2}));
    EXPECT_EQ(finding["evidence"][0]["source"], "rank-2.log");
    EXPECT_EQ(finding["evidence"][0]["line"], 2);
}

TEST_F(NcclBackend, IsolateDiagnosesTheLogsOfItsGroups)
{
    variables["FAKE_NCCL_FAILING_RANK"] = "1";
    variables["FAKE_NCCL_WARNING"] = "Call to ibv_create_qp failed with error Cannot allocate memory";
    for (const char* task : {"isolate", "accept --preflight 0 -x FAKE_GPU_TESTS=1 -x FAKE_GPU_MIB=16 --gemm-time 0"}) {
        const Json summary = ringside(compose("%1 --json -b 1K -e 1K --stall-timeout 5", task)).json();
        EXPECT_THAT(causesIn(summary), testing::Contains("memlock-limit")) << task;
        EXPECT_EQ(summary["status"], "failed");
    }
}

TEST_F(NcclBackend, ConfirmDoesNotBlameTheNetworkWhenItsControlFailsForAnotherReason)
{
    variables["FAKE_NCCL_FAILING_RANK"] = "1";
    variables["FAKE_NCCL_WARNING"] = "Got completion from peer with error 4, opcode 0, len 0, vendor err 81";
    ASSERT_EQ(summaryOf("-b 1K -e 1K --preflight 0 --interface absent0")["status"], "failed");
    const Json summary = ringside("confirm --json --experiment tcp-control").json();
    EXPECT_EQ(summary["experiments"][1]["cause"], "socket-interface-not-found");
    EXPECT_THAT(summary["findings"][0]["summary"], HasSubstr("says nothing about the network"));
}

TEST_F(NcclBackend, ConfirmEndsWithAHostThatIsLostAndJudgesNoSetting)
{
    variables["FAKE_NCCL_FAILING_RANK"] = "1";
    variables["FAKE_NCCL_CURE"] = "NCCL_P2P_DISABLE";
    variables["FAKE_NCCL_AGENT_DIES_WITH"] = "NCCL_SHM_DISABLE";
    ASSERT_EQ(summaryOf("-b 1K -e 1K")["status"], "failed");
    const Finished done = ringside("confirm --json --experiment shm-off,p2p-off");
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(causesIn(done.json()), ElementsAre("host-lost"));
    EXPECT_EQ(done.json()["experiments"].size(), 2U);
}

TEST_F(NcclBackend, SparesBecomeRanksAndThoseLeftOverEnd)
{
    variables["CUDA_VISIBLE_DEVICES"] = "0,1,2,3";
    variables["FAKE_TELL_CALLS"] = "1";
    const std::string folder = scratch / "run";
    const auto desk =
        startRingside("run --json -b 1K -e 1K -N 0 --telemetry 0 --hosts 'localhost gpus=0,1' --out " + folder);
    awaitResults(folder);
    std::vector<pid_t> workers;
    EXPECT_TRUE(eventually([&] {
        workers = descendantsOf(desk->pid());
        return workers.size() == 3; // the supervisor and two ranks
    }));
    EXPECT_TRUE(eventually([&] { return timesLogged(folder, "cuInit") == 2; })); // as a spare, and as a rank
    kill(desk->pid(), SIGINT);
    EXPECT_THAT(causesIn(desk->wait().json()), Not(testing::Contains("peer-exited")));
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(workers, isAlive); }));
}

TEST_F(NcclBackend, AWorkloadRunsInItsOwnCommunicators)
{
    const Json summary = summaryOf("fsdp --ranks-per-host 2 -e 64K -d float");
    ASSERT_EQ(summary["results"].size(), 2U) << summary["findings"];
    EXPECT_EQ(summary["results"][1]["collective"], "reduce_scatter");
    EXPECT_EQ(summary["results"][1]["wrong"], 0);
    EXPECT_THAT(summary["expected"], IsEmpty());
}

TEST_F(NcclBackend, NvmlFeedsThePreflightAndTheTelemetry)
{
    variables["FAKE_NVML"] = "1";
    variables["FAKE_THROTTLE"] = "0x40";
    const Json hot = summaryOf("--ranks-per-host 2 -b 1M -e 1M -N 30");
    EXPECT_EQ(hot["status"], "passed");
    EXPECT_THAT(hot["findings"].dump(), HasSubstr("GPU 0 was slowed by heat, down to 420 MHz at 91 °C"));
    variables["FAKE_FREE_MIB"] = "100";
    EXPECT_THAT(causesIn(summaryOf("")), ElementsAre("gpu-out-of-memory"));
    EXPECT_EQ(summaryOf("--preflight 0 -b 8 -e 8")["status"], "passed");
    EXPECT_THAT(ringside("check").out, HasSubstr("the driver is for CUDA 12.4 and NCCL was built with 12.2"));
}

TEST_F(NcclBackend, ConfirmWalksTheExperimentsThatBearOnTheCause)
{
    variables["FAKE_NCCL_FAILING_RANK"] = "1";
    variables["FAKE_NCCL_WARNING"] = "Got completion from peer with error 4, opcode 0, len 0, vendor err 81";
    variables["FAKE_NCCL_CURE"] = "NCCL_P2P_DISABLE";
    ASSERT_EQ(causesIn(summaryOf("-b 1K -e 1K")).at(0), "pci-acs-iommu");
    const Json summary = ringside("confirm --json --experiment shm-off,p2p-off --experiment tcp-control").json();
    Strings symptoms;
    for (const Json& tried : summary["experiments"])
        symptoms.push_back(tried["symptom"]);
    EXPECT_THAT(symptoms, ElementsAre("same", "same", "gone", "gone"));
    EXPECT_EQ(summary["findings"][0]["remedy"], Json({{"NCCL_P2P_DISABLE", "1"}}));
    EXPECT_THAT(summary["findings"][0]["summary"], HasSubstr("Plain TCP works"));
}

TEST_F(NcclBackend, RanksThatShareAGpuAreLabelledAndGetNoBand)
{
    variables["FAKE_GPUS"] = "2";
    EXPECT_THAT(summaryOf("--ranks-per-gpu 2")["findings"][0]["summary"], HasSubstr("needs NCCL 2.30"));
    variables["FAKE_NCCL_VERSION"] = "23007";
    const Json summary = summaryOf("--ranks-per-gpu 2 -b 1K -e 1K");
    EXPECT_EQ(summary["ranks"], 4);
    EXPECT_EQ(summary["results"][0]["shared_gpu"], true);
    EXPECT_THAT(summary["expected"], IsEmpty());
    EXPECT_THAT(causesIn(summary), testing::Contains("gpu-shared"));
    EXPECT_THAT(ringside("report last --csv -").out, HasSubstr(",shared GPU\n"));
    EXPECT_THAT(ringside("report last --html -").out, HasSubstr("4 ranks sharing GPUs"));
    EXPECT_THAT(ringside("env --ranks-per-gpu 2").out, HasSubstr("NCCL_MULTI_RANK_GPU_ENABLE=1"));
    EXPECT_EQ(summaryOf("--ranks-per-gpu 2 --ranks-per-host 3 -b 1K -e 1K")["ranks"], 3);
    EXPECT_THAT(causesIn(summaryOf("--ranks-per-gpu 2 --ranks-per-host 5")), ElementsAre("invalid-device-ordinal"));
    EXPECT_EQ(ringside("run --ranks-per-gpu 2 --backend tcp").status, 2);
    EXPECT_EQ(ringside("run --ranks-per-gpu 2 --tool nccl-tests").status, 2);
}

TEST_F(NcclBackend, WhatIsTimedAsAGraphIsCheckedAsOne)
{
    variables["FAKE_NCCL_CORRUPT_IN_GRAPH"] = "1";
    EXPECT_EQ(summaryOf("-b 4K -e 4K")["status"], "passed");
    EXPECT_EQ(summaryOf("-b 4K -e 4K -G 1")["findings"][0]["cause"], "data-corruption");
}

TEST_F(NcclBackend, ASizeGetsOneUntimedCallMoreThanItsWarmUp)
{
    variables["FAKE_TELL_CALLS"] = "1";
    for (const auto& [warmUp, untimed] : {std::pair(0, 2), {1, 2}, {5, 6}}) {
        const Json summary = ringside(compose("run --json -b 1K -e 2K -f 2 -n 10 -w %1", warmUp)).json();
        for (const char* call : {"ncclAllReduce of 1024", "ncclAllReduce of 2048"})
            EXPECT_EQ(timesLogged(summary["run"], call), untimed + 2 * 10) << warmUp;
    }
}

TEST_F(NcclBackend, TheBarrierNeedsNoAllReduceWhenAnySourceForcesAnAlgorithm)
{
    variables["FAKE_NCCL_NO_ALL_REDUCE"] = "1";
    variables["FAKE_GPUS"] = "5";
    const std::string test = "--collective all_gather -b 4K -e 4K ";
    EXPECT_EQ(summaryOf(test + "--ranks-per-host 4")["status"], "passed"); // they meet in an all-gather
    EXPECT_EQ(summaryOf(test)["status"], "failed");
    EXPECT_EQ(summaryOf(test + "-x NCCL_ALGO=NVLS")["status"], "passed");
    EXPECT_EQ(summaryOf(test + "-x NCCL_CONF_FILE=" + scratch.write("nccl.conf", "NCCL_ALGO=NVLS\n"))["status"],
              "passed");
}

TEST_F(NcclBackend, AGpuIsChosenByItsBusIdAndNvmlTellsItsLinksAndDomain)
{
    variables["FAKE_NVML"] = "2";
    const Json summary = summaryOf("--preflight 0 --ranks-per-host 1 -b 1K -e 1K");
    ASSERT_EQ(summary["hosts"][0]["facts"]["gpus"][0]["bus_id"], "0000:03:00.0");
    EXPECT_THAT(contentOf(summary["run"].get<std::string>() + "/events.jsonl"),
                testing::ContainsRegex(R"("ready".*0000:03:00.0)"));
    const Json gpu = summary["hosts"][0]["facts"]["health"]["gpus"][0];
    EXPECT_EQ(Json({gpu["nvlinks"], gpu["nvlink_GBps"], gpu["nvlink_clique"]}), Json({18, 50, 7}));
    EXPECT_NE(gpu["nvlink_cluster"], "");
}

TEST_F(NcclBackend, ADriverThatStartsSlowlyIsNoStall)
{
    variables["FAKE_NVML"] = "2";
    variables["FAKE_CUDA_INIT_MS"] = "3000";
    EXPECT_EQ(summaryOf("--preflight 0 -b 1K -e 1K --stall-timeout 1")["status"], "passed");
    EXPECT_THAT(causesIn(ringside("check --json --stall-timeout 1").json()), Not(testing::Contains("stalled-start")));
}

TEST_F(NcclBackend, NamesCudaFailures)
{
    EXPECT_EQ(summaryOf("-x FAKE_CUDA_INIT_ERROR=802")["findings"][0]["cause"], "fabric-manager-down");
    EXPECT_EQ(summaryOf("-x FAKE_CUDA_ALLOC_ERROR=1")["findings"][0]["cause"], "gpu-out-of-memory");
    EXPECT_EQ(summaryOf("--ranks-per-host 5")["findings"][0]["cause"], "invalid-device-ordinal");
    EXPECT_EQ(summaryOf("--backend nccl -x FAKE_GPUS=0")["findings"][0]["cause"], "no-gpu");
    EXPECT_EQ(summaryOf("-b 1K -e 1K -x FAKE_GPUS=0")["backend"], "tcp");
}

} // namespace
} // namespace ringside::test
