#include "tests/support/lab.h"
#include "tests/support/mpi_double.h"

#include <csignal>

namespace ringside::test {
namespace {

// All nodes but the last compute, and refuse SSH; the last is the login node.
class Slurm : public LabTest {
protected:
    void SetUp() override
    {
        LabTest::SetUp();
        if (IsSkipped())
            return;
        const int count = computeNodes();
        makeLab(count + 1);
        variables["SLURM_CONF"] = scratch / "slurm/slurm.conf";
        const Finished started =
            onDesk(compose("%1 %2 %3 %4", sourcePath("tests/tools/slurm"), scratch / "slurm", lab->sshConfig(), count));
        ASSERT_EQ(started.status, 0) << started.err;
        for (int host = 1; host <= count; ++host)
            lab->dropInput(host, "tcp dport 22");
        valueOf(
            writeFileAtomically(lab->home(count + 1) + "/.profile", "export SLURM_CONF=" + variables["SLURM_CONF"]));
        viaLogin = compose(" --transport slurm --login node%1 --ssh-config %2 ", count + 1, lab->sshConfig());
    }

    [[nodiscard]] virtual int computeNodes() const { return 3; }

    Finished onDesk(const std::string& command)
    {
        Strings line = lab->onDesk();
        std::ranges::copy(words(command), std::back_inserter(line));
        return run(line, variables);
    }

    std::string queue() { return onDesk("squeue --noheader --format=%T").out; }
    bool queueEmpties()
    {
        return eventually([&] { return queue().empty(); });
    }

    std::string viaLogin;
    const std::string tcpTest = "run --json --backend tcp --interface data0 -b 64K -e 64K ";
};

TEST_F(Slurm, AttachFindsTheRanksOfAJobByItsNumber)
{
    const Finished submitted =
        onDesk(compose("sbatch --parsable -N3 -o /dev/null --wrap 'MASTER_PORT=29500 FLAGS=%1 srun python3 %2'",
                       scratch.path(), sourcePath("tests/doubles/ring_job.py")));
    const std::string job(trim(submitted.out));
    ASSERT_TRUE(eventually([&] { return !readFile(scratch / "ready-29500-1").valueOr("").empty(); })) << submitted.err;
    kill(std::stoi(contentOf(scratch / "ready-29500-1")), SIGSTOP);
    const Json stuck =
        ringside(compose("attach --json --job %1 --login node4 --ssh-config %2", job, lab->sshConfig())).json();
    EXPECT_EQ(stuck["findings"][0]["cause"], "rank-stopped") << stuck["findings"];
    EXPECT_EQ(stuck["findings"][0]["hosts"], Json({"node2"}));
    EXPECT_EQ(queue(), "RUNNING\n");
    EXPECT_THAT(ringside("attach" + viaLogin).err, HasSubstr("add --job"));
}

TEST_F(Slurm, RunsOnANewAllocationAndGivesItBackOnAnyEnding)
{
    const Json summary = ringside(tcpTest + viaLogin + "--nodes 3 --partition gpu --time 5").json();
    ASSERT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_EQ(summary["hosts"][2]["facts"]["host_name"], "node3");
    EXPECT_EQ(summary["slurm"]["state"], "RUNNING");
    EXPECT_TRUE(queueEmpties());

    for (const int signal : {SIGINT, SIGKILL}) {
        const std::string folder = scratch / compose("run%1", signal);
        const auto desk = startRingside(tcpTest + viaLogin + "--nodes 3 -N 0 --out " + folder);
        awaitResults(folder);
        EXPECT_EQ(queue(), "RUNNING\n");
        kill(desk->pid(), signal);
        desk->wait();
        EXPECT_TRUE(queueEmpties()) << signal;
        EXPECT_TRUE(lab->noAgentIsLeft()) << signal;
        EXPECT_TRUE(eventually([&] { return lab->processes(4).size() == 1; })) << join(lab->processes(4), "\n");
    }
    const Finished refused = ringside(tcpTest + viaLogin + "--partition none");
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.json()["findings"][0]["summary"], HasSubstr("nvalid partition"));
}

TEST_F(Slurm, JoinsAJobWithItsGpusAndLeavesTheQueueWhenStopped)
{
    const std::string job = splitWords(onDesk("salloc --no-shell --nodes=2 --gres=gpu:1").err).back();
    const Json joined =
        ringside(tcpTest + "--transport slurm --job " + splitWords(onDesk("squeue --noheader --format=%i").out).at(0))
            .json();
    ASSERT_EQ(joined["status"], "passed") << joined["findings"] << job;
    EXPECT_EQ(joined["hosts"].size(), 2U);
    EXPECT_THAT(joined["hosts"][0]["environment"].dump(),
                HasSubstr(R"("name":"CUDA_VISIBLE_DEVICES","source":"login","value":"0")"));
    EXPECT_EQ(queue(), "RUNNING\n");

    for (const int signal : {SIGINT, SIGKILL}) {
        const std::string folder = scratch / compose("run%1", signal);
        const auto desk = startRingside(tcpTest + "--transport slurm --nodes 3 --out " + folder);
        EXPECT_TRUE(eventually([&] { return contains(readFile(folder + "/events.jsonl").valueOr(""), "PENDING"); }));
        kill(desk->pid(), signal);
        EXPECT_THAT(desk->wait().err, HasSubstr("is pending"));
        EXPECT_TRUE(eventually([&] { return queue() == "RUNNING\n"; })) << signal;
    }
}

TEST_F(Slurm, ARunOnSomeOfANodesGpusAsksForSeveralCpusEach)
{
    const auto desk =
        startRingside(tcpTest + "--transport slurm --nodes 2 --gpus-per-node 1 -N 0 --out " + scratch / "run");
    awaitResults(scratch / "run");
    EXPECT_EQ(onDesk("squeue --noheader --format=%C").out, "8\n");
    kill(desk->pid(), SIGINT);
    desk->wait();
}

TEST_F(Slurm, EveryStepAsksForItsNodesGpusAndARunThatHasThemNeverFallsToTcp)
{
    const auto gpusSeen = [&](const std::string& options) {
        const Json summary = ringside(tcpTest + "--transport slurm " + options).json();
        EXPECT_EQ(summary["status"], "passed") << options << summary["findings"];
        return summary["hosts"].back()["environment"].dump();
    };
    constexpr const char* both = R"("name":"CUDA_VISIBLE_DEVICES","source":"login","value":"0,1")";
    EXPECT_THAT(gpusSeen("--nodes 2"), HasSubstr(both));
    const Finished automatic = ringside("run --json --transport slurm --nodes 2");
    EXPECT_EQ(automatic.status, 3);
    EXPECT_THAT(automatic.json()["findings"][0]["summary"], HasSubstr("the job was given 2"));
    for (const char* request : {"--exclusive", "--gpus=4", "--ntasks=4 --gpus-per-task=1"}) {
        ASSERT_TRUE(queueEmpties());
        ASSERT_EQ(onDesk(compose("salloc --no-shell --nodes=2 %1", request)).status, 0);
        const std::string job = splitWords(onDesk("squeue --noheader --format=%i").out).at(0);
        variables["SLURM_GPUS"] = "4";
        EXPECT_THAT(gpusSeen("--job " + job), HasSubstr(both)) << request;
        variables.erase("SLURM_GPUS");
        onDesk("scancel " + job);
    }
}

class WideSlurm : public Slurm {
    [[nodiscard]] int computeNodes() const override { return 16; }
};

TEST_F(WideSlurm, SixteenNodesShareOneStepAndLongLogLinesArriveWhole)
{
    // Every rank prints the line as it starts, all at once. With the node's name it is 64 KiB.
    const std::string source = scratch.write("say.c", R"(#include <stdio.h>
        #include <stdlib.h>
        __attribute__((constructor)) static void say(void) {
            for (int i = 0; i < 65530; ++i) putchar(i % 251 == 10 ? '~' : i % 251);
            puts(getenv("SLURMD_NODENAME"));
            fflush(stdout);
        })");
    ASSERT_EQ(run({"gcc", "-shared", "-fPIC", "-o", scratch / "say.so", source}).status, 0);
    const std::string folder = scratch / "run";
    const auto desk = startRingside(
        compose("%1%2 --nodes 16 -n 2 -N 0 -x LD_PRELOAD=%3 --out %4", tcpTest, viaLogin, scratch / "say.so", folder));
    awaitResults(folder);
    EXPECT_EQ(onDesk("squeue --steps --noheader --format=%j,%N").out, "ringside-agent,node[1-16]\n");
    kill(desk->pid(), SIGINT);
    EXPECT_THAT(causesIn(desk->wait().json()), IsEmpty());
    std::string line;
    for (int i = 0; i < 65530; ++i)
        line += static_cast<char>(i % 251 == 10 ? '~' : i % 251);
    for (int rank = 0; rank < 16; ++rank)
        EXPECT_TRUE(
            contains(contentOf(compose("%1/logs/rank-%2.log", folder, rank)), compose("\n%1node%2\n", line, rank + 1)))
            << rank;
    EXPECT_TRUE(queueEmpties());
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_F(Slurm, ANodeThatFailsInTheSharedStepIsNamedAlone)
{
    const Json failed = ringside(tcpTest + viaLogin + "--nodes 3 --setup 'test $RINGSIDE_HOST != node2'").json();
    ASSERT_THAT(causesIn(failed), ElementsAre("setup-failed"));
    EXPECT_EQ(failed["findings"][0]["hosts"], Json({"node2"}));

    const Json noRuntime = ringside(tcpTest + viaLogin + "--nodes 2 --image /none.sif").json();
    ASSERT_THAT(causesIn(noRuntime), ElementsAre("container-start-failure"));
    EXPECT_EQ(noRuntime["findings"][0]["hosts"], Json({"node1", "node2"}));
}

TEST_F(Slurm, LaunchesAToolWithSrunAndWithMpirun)
{
    for (const auto& [mpi, launcherName] : {std::pair("openmpi", "srun"), {"openmpi", "auto"}, {"mpich", "auto"}}) {
        const std::string folder = scratch / compose("%1-%2", mpi, launcherName);
        const Json summary = ringside(compose("run --json --backend tcp --transport slurm --nodes 3 --interface data0 "
                                              "--tool nccl-tests --tool-path %1 "
                                              "--launcher %2 -x 'TEST_NOTE=a,b c' --out %3",
                                              buildPerf(scratch, mpi), launcherName, folder))
                                 .json();
        ASSERT_EQ(summary["status"], "passed") << summary["findings"] << contentOf(folder + "/logs/launcher.log");
        EXPECT_THAT(contentOf(folder + "/logs/rank-2.log"), HasSubstr("rank 2 of 3 has TEST_NOTE=<a,b c>"));
        EXPECT_TRUE(queueEmpties());
    }
}

} // namespace
} // namespace ringside::test
