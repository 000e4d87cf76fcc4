#include "tests/support/ring_job.h"

#include <csignal>

namespace ringside::test {
namespace {

class Attach : public LabTest {
protected:
    Finished attach(const std::string& options = {}, const std::string& list = "node[1-4]")
    {
        return ringside("attach --json" + hosts(list) + options);
    }

    // "1 rank-absent node3 2"
    static std::string verdictIn(const Finished& done)
    {
        const Json findings = done.json()["findings"];
        return findings.empty()
                   ? std::to_string(done.status)
                   : std::string(
                         trim(compose("%1 %2 %3 %4", done.status, findings[0]["cause"].get<std::string>(),
                                      join(findings[0]["hosts"], ","), joinNumbers(findings[0]["ranks"], ","))));
    }
};

TEST_F(Attach, TellsAMovingJobFromASuspendedMissingOrCutOffRankWithOnlyTheKernel)
{
    makeLab(4);
    EXPECT_EQ(verdictIn(attach()), "2 no-job");
    const RingJob job(*lab, 4);
    const Finished moving = attach();
    EXPECT_EQ(verdictIn(moving), "0");
    EXPECT_EQ(moving.json()["kind"], "attach");
    EXPECT_EQ(verdictIn(attach("", "node[1-2]")), "0 job-partly-seen");

    kill(job.pids[1], SIGSTOP);
    EXPECT_EQ(verdictIn(attach()), "1 rank-stopped node2 1");
    kill(job.pids[1], SIGCONT);
    EXPECT_EQ(verdictIn(attach()), "0") << "the job was left as it was";

    lab->dropInput(3, "iifname data0 meta length > 600");
    EXPECT_EQ(verdictIn(attach()), "1 stalled-transfer node3");
    kill(job.pids[3], SIGKILL);
    EXPECT_EQ(verdictIn(attach()), "1 peer-exited node4 3");
    EXPECT_TRUE(isAlive(job.pids[0]));
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_F(Attach, ASlowJobIsNoAlarmAndSeveralAreListed)
{
    makeLab(4);
    const RingJob slow(*lab, 4, 29500, "PAUSE=3");
    EXPECT_EQ(verdictIn(attach()), "0");
    const RingJob other(*lab, 3, 29600);
    other.putToSleep(0);
    const Finished listed = attach();
    EXPECT_EQ(verdictIn(listed), "2 several-jobs");
    EXPECT_EQ(listed.json()["attach"]["jobs"][1]["id"], "node1:29600");
    const Finished stuck = attach("--pick node1:29600 --stuck-after 2");
    EXPECT_EQ(verdictIn(stuck), "1 rank-absent node1 0");
    EXPECT_EQ(verdictIn(attach("--pick 3")), "2 no-job");
}

TEST_F(Attach, AWatchGathersDumpsAtTheHangAndItsRunExplainsAndReplays)
{
    makeLab(4);
    const RingJob job(*lab, 4, 29500, RingJob::withDumps);
    const auto watch =
        startRingside("attach --json --watch --stuck-after 3 --out " + scratch / "run" + hosts("node[1-4]"));
    ASSERT_TRUE(
        eventually([&] { return contains(readFile(scratch / "run/events.jsonl").valueOr(""), "making progress"); }));
    job.putToSleep(2);
    const Finished hung = watch->wait();
    EXPECT_EQ(verdictIn(hung), "1 rank-absent node3 2");
    EXPECT_EQ(hung.json()["calls"]["chain"][1]["awaited"], Json({2}));
    EXPECT_EQ(verdictIn(ringside("explain --json " + scratch / "run")), "1 rank-absent node3 2");
    EXPECT_THAT(ringside("report --json --anonymize " + scratch / "run").out, Not(HasSubstr("node1")));

    const Json replay =
        ringside("run --json --backend tcp --interface data0 --replay " + scratch / "run" + hosts("node[1-2]")).json();
    EXPECT_EQ(replay["status"], "passed") << replay["findings"];
    EXPECT_EQ(replay["results"][0]["size_bytes"], 8192);
    EXPECT_EQ(replay["results"][0]["wrong"], 0);
    EXPECT_THAT(ringside("run --backend tcp --replay " + scratch / "run" + hosts("node[1-3]")).out,
                HasSubstr("The job had 4 ranks"));
}

TEST_F(Attach, StopDuringASilenceNamesTheRankAndBlamesItOnlyWithProof)
{
    makeLab(4);
    const RingJob job(*lab, 4, 29500, RingJob::withDumps);
    job.putToSleep(2);
    const auto stopped = [&](const std::string& name) {
        const auto watch =
            startRingside("attach --json --watch --stuck-after 200 --out " + scratch / name + hosts("node[1-4]"));
        EXPECT_TRUE(eventually(
            [&] { return contains(readFile(scratch / name + "/events.jsonl").valueOr(""), "Looking again"); }));
        kill(watch->pid(), SIGINT);
        return watch->wait();
    };
    const Finished asleep = stopped("asleep");
    EXPECT_EQ(verdictIn(asleep), "130 rank-absent node3 2");
    EXPECT_EQ(asleep.json()["findings"][0]["severity"], "warning");

    kill(job.pids[2], SIGSTOP);
    const Finished suspended = stopped("suspended");
    EXPECT_EQ(verdictIn(suspended), "130 rank-stopped node3 2");
    EXPECT_EQ(suspended.json()["findings"][0]["severity"], "error");
}

TEST_F(Attach, AHostThatStopsAnsweringDoesNotPassAHungJob)
{
    makeLab(3);
    const RingJob job(*lab, 3);
    job.putToSleep(0);
    const auto look = startRingside("attach --json --stuck-after 2 --out " + scratch / "run" + hosts("node[1-3]"));
    ASSERT_TRUE(
        eventually([&] { return contains(readFile(scratch / "run/events.jsonl").valueOr(""), "node1:29500"); }));
    for (const pid_t helper : lab->agents(2, "worker"))
        kill(helper, SIGKILL);
    EXPECT_EQ(verdictIn(look->wait()), "1 host-lost node2");
}

TEST_F(CliTest, EachWorkloadRunsOverTcpWithNoWrongValue)
{
    for (const auto& [profile, calls] : {std::pair("fsdp", 12), {"tensor-parallel", 16}, {"moe", 16}}) {
        const Json summary = ringside(compose("run %1 --json --backend tcp -e 48K --ranks-per-host 3", profile)).json();
        EXPECT_EQ(summary["replay"]["groups"][0]["calls"], calls) << summary["findings"];
        for (const Json& row : summary["results"])
            EXPECT_EQ(row["wrong"], 0) << row;
    }
}

} // namespace
} // namespace ringside::test
