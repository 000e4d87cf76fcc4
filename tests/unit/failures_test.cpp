#include "core/diagnose/sign_matcher.h"
#include "tests/unit/log_lines.h"

namespace ringside::test {
namespace {

std::string watchdog(int rank, int sequence, const char* operation = "ALLREDUCE", int elements = 8)
{
    return compose(
        "[rank%1]:[E101 10:00:00.1 ProcessGroupNCCL.cpp:6] [Rank %1] Watchdog caught collective operation timeout: "
        "WorkNCCL(SeqNum=%2, OpType=%3, NumelIn=%4, NumelOut=%4, Timeout(ms)=9) ran for 9 milliseconds\n",
        rank, sequence, operation, elements);
}

// Host nK has the address 10.1.x.y and rank K.
std::string addressOfHost(int host)
{
    return compose("10.1.%1.%2", host / 200, host % 200);
}

std::string startOfHosts(int hosts)
{
    std::string log;
    for (int host = 0; host < hosts; ++host)
        log += info(compose("Bootstrap : Using eth0:%1<0>", addressOfHost(host)), compose("n%1", host)) +
               initialised(compose("n%1", host), host, hosts);
    return log;
}

std::string complaint(const char* pattern, int host, int peer)
{
    return warn(compose(pattern, addressOfHost(peer)), compose("n%1", host));
}

constexpr const char* peerClosed = "socketProgress: Connection closed by remote peer %1<5>";
constexpr const char* noAnswer = "NET/IB: Got completion from peer %1<5> with status=12 opcode=0 len=0 vendor err 129";

TEST(Failures, AnyComponentsFailureFailsTheRunAndNamesIt)
{
    for (const auto& [log, component] : std::map<std::string, std::string>{
             {"Traceback (most recent call last):\n  File \"t.py\", line 3, in <module>\n", "Python"},
             {"terminate called after throwing an instance of 'Oops'\n", "aborted"},
             {"F0101 10:00:00.000001 7 store.cc:9] Check failed: size > 0\n", "aborted"},
             {"2026-01-01 10:00:00 ERROR loader: shard 7 is gone\n", "first error"},
             {"srun: error: b: task 3: Exited with exit code 2\n", "Slurm"},
             {"E0101 10:00:00 7 torch/distributed/elastic/multiprocessing/api.py:9] failed (exitcode: 1) local_rank: "
              "0\n",
              "torchrun"},
             {"  Warning  BackoffLimitExceeded  Job has reached the backoff limit\n", "Kubernetes"},
             {info("init.cc:9 -> 2"), "NCCL failed first on a"}}) {
        const Finding finding = firstFinding(log);
        EXPECT_EQ(std::pair(finding.cause, finding.severity), std::pair(Keyword("unexplained-error"), Severity::Error))
            << log;
        EXPECT_THAT(finding.summary.text(), HasSubstr(component));
        EXPECT_THAT(finding.hosts, IsEmpty());
    }
}

TEST(Failures, WhatAJobGoesOnFromIsNoFailure)
{
    for (const char* log :
         {"ERROR could not reach the metrics server\nstep 7 loss 0.31\n",
          "Exception ignored in: <function Pool.__del__>\nTraceback (most recent call last):\n  File \"p.py\", line "
          "1\nOSError: closed\n",
          "WARNING could not import fast kernels: ImportError: no module\n",
          "[W socket.cpp:9] [c10d] The client socket cannot be initialized to connect to [a]:1 (errno: 97)\n"})
        EXPECT_FALSE(hasError(explain(log).findings)) << log;
    EXPECT_TRUE(hasError(explain("Traceback (most recent call last):\nKeyError: 1\nstep 7 loss 0.31\n").findings))
        << "stdout is flushed last";
}

TEST(Failures, APhraseCountsOnlyFromWhoeverMeansIt)
{
    EXPECT_EQ(firstFinding("pcieport 0000:00:01.0: PCIe Bus Error: severity=Corrected\n").cause,
              "error-counter-rising");
    EXPECT_EQ(firstFinding("The actor died unexpectedly. There are some potential root causes. (1) SIGKILL by OOM "
                           "killer (2) SIGSEGV\n")
                  .cause,
              "peer-exited");
    EXPECT_EQ(firstFinding("worker gave up. Possible causes:\n * Too many open files\n * Segmentation fault\n").cause,
              "none");
    EXPECT_EQ(firstFinding("the table is not in a group call\n").cause, "none");
    EXPECT_EQ(firstFinding("ncclInvalidUsage: bad\nLast error:\nncclGroupEnd: not in a group call.\n").cause,
              "invalid-call");
}

TEST(Failures, AnExceptionIsTheCauseOnlyWhereItCameFirst)
{
    const std::string raised = "[rank1]: Traceback (most recent call last):\n[rank1]: ValueError: no label\n";
    const Finding first = firstFinding(startOfHosts(3) + raised + complaint(noAnswer, 0, 1) + watchdog(2, 9));
    EXPECT_EQ(first.cause, "application-error");
    EXPECT_THAT(first.hosts, ElementsAre("n1"));
    EXPECT_EQ(firstFinding(watchdog(1, 9) + raised).cause, "collective-timeout");
}

TEST(Failures, OfFiveHundredHostsOnlyTheOneThatDiedIsNamed)
{
    constexpr int hosts = 512;
    std::string log = startOfHosts(hosts);
    // Its neighbours lose it, theirs lose them, and the rest time out.
    for (int step = 1; step < hosts; ++step) {
        const int host = (300 + step) % hosts;
        log += step < 200 ? complaint(peerClosed, host, (host + hosts - 1) % hosts) : watchdog(host, 9);
    }
    log += complaint(peerClosed, 10, 11);
    EXPECT_THAT(firstFinding(log).hosts, ElementsAre("n300"));
}

TEST(Failures, ThePeerThatAnswersNobodyIsNamedWithItsAddress)
{
    const Finding finding = firstFinding(startOfHosts(4) + complaint(noAnswer, 0, 2) + complaint(noAnswer, 1, 2) +
                                         complaint(noAnswer, 3, 2));
    EXPECT_THAT(finding.hosts, ElementsAre("n2"));
    EXPECT_THAT(finding.confirm.text(), testing::AllOf(HasSubstr("that n2 and"), HasSubstr("ib_write_bw 10.1.0.2")));
    EXPECT_THAT(firstFinding(complaint(noAnswer, 0, 2) + complaint(noAnswer, 1, 2)).hosts, ElementsAre("10.1.0.2"));
    EXPECT_THAT(firstFinding(startOfHosts(4) + complaint(noAnswer, 0, 2) + complaint(noAnswer, 0, 3)).hosts, IsEmpty())
        << "one host's word against two";
    EXPECT_THAT(firstFinding(complaint(peerClosed, 1, 0) + complaint(peerClosed, 2, 1)).hosts, IsEmpty())
        << "either address may be a victim's";
}

TEST(Failures, WatchdogsAreCompared)
{
    const Finding absent = firstFinding(startOfHosts(4) + watchdog(0, 9) + watchdog(1, 9) + watchdog(3, 9));
    EXPECT_EQ(absent.cause, "rank-absent");
    EXPECT_THAT(absent.hosts, ElementsAre("n2"));
    EXPECT_EQ(firstFinding(watchdog(0, 9) + watchdog(1, 9, "BROADCAST")).cause, "collective-mismatch");
    EXPECT_EQ(firstFinding(watchdog(0, 9) + watchdog(1, 9, "ALLREDUCE", 16)).cause, "collective-mismatch");
    const Finding all = firstFinding(startOfHosts(2) + watchdog(0, 9) + watchdog(1, 9) + complaint(peerClosed, 0, 1));
    EXPECT_EQ(all.cause, "collective-timeout");
    EXPECT_THAT(all.hosts, IsEmpty());
}

TEST(Failures, RasNamesThoseBehindAndNeverThoseAhead)
{
    const std::string counts =
        "  Communicator ranks have different AllReduce operation counts\n  3 ranks have launched up to operation 6\n"
        "  Rank 2 has launched up to operation %1 -- GPU 5 managed by process 9 on node 10.1.0.2\n";
    EXPECT_THAT(firstFinding(startOfHosts(4) + compose(counts, 5)).parts, ElementsAre("n2:gpu5"));
    EXPECT_THAT(firstFinding(startOfHosts(4) + compose(counts, 7)).hosts, IsEmpty());
}

TEST(Failures, ALaunchersLabelIsNoRankWhenATaskStartsSeveral)
{
    const std::string log = "0: " + initialised("a", 0, 4) +
                            "0: a:2:2 [1] NCCL INFO comm 0x1 rank 1 nranks 4 cudaDev 1 busId 1 - Init COMPLETE\n1: " +
                            initialised("b", 2, 4) + "1: Traceback (most recent call last):\n1: KeyError: 'x'\n";
    EXPECT_THAT(firstFinding(log).hosts, ElementsAre("b"));
}

TEST(Failures, EveryComponentsSignsAreSoundAndLinesAreClassed)
{
    for (const Component& component : allComponents()) {
        for (const auto& [cause, sign] : readSignsOf(component)) {
            EXPECT_FALSE(cause->id.empty() || (sign.says.empty() && cause->summary.empty()))
                << component.name << ": " << sign.match;
            EXPECT_GE(capturesOf(sign, "").groups.size(), 2U);
        }
    }
    EXPECT_EQ(classOfLine(warn("Failed to malloc 9 bytes")), "cause\thost-out-of-memory");
    EXPECT_EQ(classOfLine(warn("[Proxy Service] proxyDestroy failed")), "consequence\tunexplained-error");
    EXPECT_EQ(classOfLine(warn("NET/IB : mlx5_0:1 GID table changed")), "harmless\tharmless-lines");
    EXPECT_EQ(classOfLine(warn("NET/OFI Something new")), "component\tofi-provider-failure");
}

} // namespace
} // namespace ringside::test
