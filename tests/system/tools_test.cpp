#include "core/base/shell_words.h"
#include "tests/support/lab.h"
#include "tests/support/mpi_double.h"

#include <csignal>

namespace ringside::test {
namespace {

class Launchers : public LabTest, public testing::WithParamInterface<std::string> {
protected:
    std::string command(const std::string& options)
    {
        if (!lab) {
            makeLab(3);
            for (int host = 1; host <= 3; ++host) // the launcher must not need SSH between hosts
                lab->dropInput(host, "tcp dport 22 ip saddr != 10.77.0.254");
            m_tool = buildPerf(scratch, GetParam());
        }
        folder = scratch / randomHex(4);
        return compose("run --json --interface data0 --tool nccl-tests --tool-path %1 --out %2 %3", m_tool, folder,
                       options);
    }

    [[nodiscard]] bool onlySshdIsLeft() const
    {
        return eventually([&] {
            for (int host = 1; host <= 3; ++host)
                if (lab->processes(host).size() != 1)
                    return false;
            return true;
        });
    }

    std::string folder;

private:
    std::string m_tool;
};

TEST_P(Launchers, EveryRankGetsItsVariablesAsText)
{
    const std::string note = "a,b  c;$(id) 'q'";
    const std::string line = command("--ranks-per-host 2 -x " + shellQuote("TEST_NOTE=" + note));
    const Json summary = ringside(line + hosts("node[1-2];node3 TEST_NOTE=own")).json();
    ASSERT_EQ(summary["status"], "passed") << summary["findings"] << contentOf(folder + "/logs/launcher.log");
    EXPECT_EQ(summary["results"].size(), 8U);
    for (int rank = 0; rank < 6; ++rank)
        EXPECT_THAT(contentOf(compose("%1/logs/rank-%2.log", folder, rank)),
                    HasSubstr(compose("rank %1 of 6 has TEST_NOTE=<%2>", rank, rank < 4 ? note : "own")));
    EXPECT_TRUE(onlySshdIsLeft());
}

TEST_P(Launchers, AHangACrashAndAKilledDeskLeaveNothing)
{
    std::string line = command("--stall-timeout 2 -x FAULT=hang");
    const Json hung = ringside(line + hosts("node[1-3]")).json();
    EXPECT_EQ(hung["findings"][0]["cause"], "rank-stopped") << hung["findings"];
    EXPECT_EQ(hung["findings"][0]["hosts"], Json({"node3"}));
    EXPECT_EQ(hung["results"].size(), 2U);
    EXPECT_TRUE(onlySshdIsLeft());

    line = command("-x FAULT=crash");
    const Json crashed = ringside(line + hosts("node[1-3]")).json();
    EXPECT_EQ(crashed["findings"][0]["cause"], "peer-exited") << crashed["findings"];
    EXPECT_THAT(crashed["findings"][0]["summary"], HasSubstr("node3"));
    EXPECT_TRUE(onlySshdIsLeft());

    line = command("-x FAULT=hang");
    const auto desk = startRingside(line + hosts("node[1-3]"));
    awaitResults(folder);
    kill(desk->pid(), SIGKILL);
    EXPECT_TRUE(onlySshdIsLeft());
}

TEST_P(Launchers, ALaunchThatHangsNamesOnlyTheHostThatIsCutOff)
{
    for (const int cut : {1, 3}) { // the launcher runs on the first
        const std::string line = command("--stall-timeout 2 --preflight 0");
        lab->dropInput(cut, "iifname data0");
        Json findings = ringside(line + hosts("node[1-3]")).json()["findings"];
        EXPECT_EQ(findings[0]["cause"], "peer-unreachable") << findings;
        EXPECT_EQ(findings[0]["hosts"], Json({compose("node%1", cut)}));
        lab->configure(cut, "nft flush ruleset");
    }
    EXPECT_TRUE(onlySshdIsLeft());
}

INSTANTIATE_TEST_SUITE_P(Real, Launchers, testing::Values("openmpi", "mpich"),
                         [](const auto& mpi) { return mpi.param; });

class Tools : public LabTest {
protected:
    // A program that prints what the real one printed, on the first rank or on all.
    std::string replaying(const std::string& name, const std::string& recording, bool everyRank)
    {
        const std::string path =
            scratch.write(name, compose("#!/bin/sh\necho \"called with $* under $NVSHMEM_BOOTSTRAP\"\n%1 cat %2\n",
                                        everyRank ? "" : "[ \"${OMPI_COMM_WORLD_RANK:-$PMI_RANK}\" != 0 ] ||",
                                        sourcePath("tests/recordings/tools/" + recording)));
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
        return compose("run --json --interface data0 --launcher mpich --tool-path %1 --out %2 ", path, scratch / "run");
    }
};

TEST_F(Tools, OsuGetsBytesAndLettersAndOverlaysInOurUnits)
{
    makeLab(2);
    const Json summary =
        ringside(replaying("osu_bw", "osu_bw.log", false) +
                 "--tool osu --collective sendrecv --buffers MD -b 1K -e 1M -f 32 --beside" + hosts("node[1-2]"))
            .json();
    ASSERT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_THAT(contentOf(scratch / "run/logs/tool-rank-1.log"), HasSubstr("called with -m 1024:1048576 MD MD under"));
    EXPECT_EQ(summary["results"].front()["variant"], "Ringside TCP");
    const Json last = summary["results"].back();
    EXPECT_EQ(last["variant"], "OSU");
    EXPECT_DOUBLE_EQ(last["busbw_GBps"], last["algbw_GBps"]);
    EXPECT_NEAR(last["time_us"].get<double>() * last["busbw_GBps"].get<double>() * 1e3,
                last["size_bytes"].get<double>(), 1);
}

TEST_F(Tools, IgnoredBuffersAndRefusedOptionsFailTheRun)
{
    makeLab(2);
    const std::string osu =
        replaying("osu_bw", "osu_bw.log", false) + "--tool osu --tool-test osu_bw" + hosts("node[1-2]");
    const Json onHost = ringside(osu + " --buffers D").json();
    EXPECT_THAT(causesIn(onHost), ElementsAre("settings-not-possible"));
    EXPECT_EQ(onHost["results"], Json::array());
    std::filesystem::remove_all(scratch / "run");
    scratch.write("osu_bw", "#!/bin/sh\necho 'Usage: osu_bw [options]'\nexit 1\n");
    EXPECT_THAT(causesIn(ringside(osu + " --tool-args=--bogus").json()), ElementsAre("settings-not-possible"));
    EXPECT_THAT(ringside("profile --tool osu --tool-test osu_bw --tool-args=-W8 --hosts a,b --as mpirun").out,
                testing::EndsWith(" osu_bw -W8\n"));
}

TEST_F(Tools, NvshmemProcessesThatAreNotOneJobFailThoughTheyExitZero)
{
    makeLab(2);
    const Finished done = ringside(replaying("shmem_put_bw", "nvshmem-alone.log", true) +
                                   "--tool nvshmem --collective sendrecv" + hosts("node[1-2]"));
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(causesIn(done.json()).at(0), "nvshmem-bootstrap-mismatch");
}

TEST_F(Tools, HealthyRecordingsGiveTheirRowsAndNoAlarm)
{
    makeLab(2);
    for (const auto& [program, recording, options, rows] :
         {std::tuple("shmem_put_bw", "shmem_put_bw.log", "nvshmem --collective sendrecv", 3U),
          {"all_reduce_perf", "all_reduce.log", "nccl-tests", 6U}}) {
        std::filesystem::remove_all(scratch / "run");
        const Json summary =
            ringside(replaying(program, recording, false) + "--tool " + options + hosts("node[1-2]")).json();
        EXPECT_THAT(causesIn(summary), IsEmpty()) << program;
        ASSERT_EQ(summary["results"].size(), rows) << program;
        EXPECT_GT(summary["results"][0]["busbw_GBps"], 0) << program;
    }
    EXPECT_EQ(ringside("explain " + sourcePath("tests/recordings/tools/ncu.log").string()).status, 0);
}

TEST_F(Tools, AToolThatFallsSilentIsAStall)
{
    makeLab(2);
    const std::string test = replaying("sendrecv_perf", "sendrecv-stalled.log", false);
    scratch.write("sendrecv_perf", contentOf(scratch / "sendrecv_perf") + "sleep 600\n");
    const Json summary =
        ringside(test + "--tool nccl-tests --collective sendrecv --stall-timeout 1" + hosts("node[1-2]")).json();
    EXPECT_EQ(summary["status"], "stalled");
    EXPECT_THAT(summary["findings"][0]["summary"], HasSubstr("while measuring"));
    EXPECT_FALSE(summary["results"].empty());
}

TEST_F(Tools, ASearchForTheToolThatHangsNamesOnlyItsHost)
{
    makeLab(3);
    const std::string program = scratch.write("mpirun", "#!/bin/sh\nsleep ${HANG_FOR:-0}\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    Json findings =
        ringside(compose("run --json --tool nccl-tests --tool-path %1 --launcher %1 --stall-timeout 2", program) +
                 hosts("node1;node2 HANG_FOR=600;node3"))
            .json()["findings"];
    EXPECT_EQ(findings[0]["cause"], "stalled-command") << findings;
    EXPECT_EQ(findings[0]["hosts"], Json({"node2"}));
}

TEST_F(Tools, AMissingToolAndABuildWithoutMpiAreNamed)
{
    makeLab(2);
    const std::string test = "run --json --tool nccl-tests" + hosts("node[1-2]");
    EXPECT_THAT(causesIn(ringside(test).json()), ElementsAre("tool-not-found"));
    std::filesystem::copy_file("/bin/true", scratch / "all_reduce_perf");
    EXPECT_THAT(causesIn(ringside(test + "--tool-path " + scratch.path().string()).json()),
                ElementsAre("mpi-not-linked"));
}

TEST_F(Tools, AProfilersReportsComeBackAndItsRunIsNoBaseline)
{
    makeLab(2);
    for (const char* name : {"nsys", "ncu"})
        std::filesystem::permissions(
            scratch.write(name, "#!/bin/sh\nwhile [ \"$1\" != -o ]; do shift || exit; done\nreport=$2; shift 2\n\"$@\" "
                                "&& hostname >\"$report.nsys-rep\"\n"),
            std::filesystem::perms::owner_all);
    const std::string test =
        compose("run --json --backend tcp -b 1K -e 1K --setup 'PATH=%1:$PATH'%2", scratch.path(), hosts("node[1-2]"));
    EXPECT_THAT(causesIn(ringside(test + "--profiler nsys --out " + scratch / "run").json()),
                ElementsAre("profile-saved"));
    EXPECT_EQ(contentOf(scratch / "run/profiles/rank-1.nsys-rep"), "node2\n");
    EXPECT_THAT(ringside("pin").err, HasSubstr("under a profiler"));
    EXPECT_THAT(ringside(test + "--profiler ncu").json()["findings"][0]["summary"], HasSubstr("--profiler nsys"));
}

TEST_F(CliTest, APastedOsuCommandThatWouldCrashIsCorrected)
{
    const Finished done = ringside(
        "profile --from-command 'mpirun -np 2 -H a,b /opt/osu/osu_bw --accelerator cuda -m 8:4096 -W 16 MD MD'");
    EXPECT_THAT(done.err, HasSubstr("OSU 5.8 crashes"));
    EXPECT_THAT(done.out,
                HasSubstr("tool: osu\ntool_test: osu_bw\ntool_path: /opt/osu\ntool_args: \"-W 16\"\nbuffers: MD MD\n"));
    EXPECT_THAT(ringside("run --tool osu --tool-test osu_bw --buffers MD --tool-args='-d cuda'").err,
                HasSubstr("crashes OSU 5.8"));
}

} // namespace
} // namespace ringside::test
