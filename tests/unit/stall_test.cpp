#include "agent/host/processes.h"
#include "core/analyse/autopsy.h"
#include "core/analyse/meters.h"
#include "core/report/time_lanes.h"
#include "tests/unit/host_tree.h"

namespace ringside::test {
namespace {

Autopsied fourWaiting()
{
    Autopsied autopsy;
    for (int rank = 0; rank < 4; ++rank) {
        autopsy.hosts.push_back({compose("n%1", rank), true, {{"mlx5_0:1"}}});
        autopsy.ranks.push_back({compose("n%1", rank), Phase::Measuring, 10, 100, {rank, "R"}});
    }
    return autopsy;
}

TEST(Autopsy, RanksThatAllWaitAlikeAccuseNoOne)
{
    Autopsied autopsy = fourWaiting();
    autopsy.ranks[0].process.backlogs = {{"n1", mebibyte, 0, 0}}; // a reader that is merely slow
    EXPECT_FALSE(blameRanks(autopsy));
    EXPECT_FALSE(blameLinks(autopsy));
    for (StalledRank& rank : autopsy.ranks)
        rank.process.state = "D";
    EXPECT_FALSE(blameRanks(autopsy));
}

TEST(Autopsy, TheOneThatDiffersIsNamedApartFromItsVictims)
{
    Autopsied autopsy = fourWaiting();
    autopsy.ranks[3].gpuUsePercent = 0;
    EXPECT_THAT(blameRanks(autopsy).value().hosts, ElementsAre("n3"));
    autopsy.ranks[0].process.backlogs = {{"n1", mebibyte, 0, 5}};
    EXPECT_THAT(blameRanks(autopsy).value().hosts, ElementsAre("n0", "n1"));
    autopsy.ranks[1].process.backlogs = {{"n2", 100, 0, 5}};
    EXPECT_THAT(blameRanks(autopsy).value().hosts, ElementsAre("n1"));
    autopsy.ranks[2].process.state = "D";
    EXPECT_THAT(blameRanks(autopsy).value().hosts, ElementsAre("n2"));

    autopsy.hosts[0].nics[0].errors["local_ack_timeout_err"] = 7; // what a victim counts
    autopsy.hosts[3].nics[0].errors["link_downed"] = 1;
    EXPECT_THAT(blameLinks(autopsy).value().hosts, ElementsAre("n3"));
}

TEST(Autopsy, ARankThatTheLauncherLeftOutIsNamedOnlyIfMostHaveStarted)
{
    Autopsied autopsy = fourWaiting();
    autopsy.ranks[2].phase = Phase::Starting;
    EXPECT_EQ(blameRanks(autopsy).value().cause, "stalled-init");
    EXPECT_THAT(blameRanks(autopsy).value().hosts, ElementsAre("n2"));
    autopsy.ranks[1].phase = autopsy.ranks[3].phase = Phase::Starting;
    EXPECT_FALSE(blameRanks(autopsy));
}

TEST(Autopsy, ReadsAProcessAndOnlyItsOwnConnections)
{
    const HostTree tree;
    tree.put("proc/7/stat", "7 (a) b) D 1 7 7 0");
    tree.put("proc/7/wchan", "os_acquire_rwlock");
    tree.link("proc/7/fd/5", "socket:[111]");
    tree.link("proc/7/fd/6", "socket:[112]");
    tree.put("proc/7/net/tcp",
             "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n"
             "   0: 010200C0:9C40 020200C0:9C41 01 00001000:00000010 01:00000064 00000005     0        0 111 2\n"
             "   1: 010200C0:9C42 030200C0:9C43 01 00002000:00000000 01:00000064 00000005     0        0 999 2\n");
    tree.put("proc/7/net/tcp6", "   0: B80D0120000000000000000001000000:9C40 B80D0120000000000000000002000000:9C41 01 "
                                "00000000:00000020 00:00000000 00000000 0 0 112 1\n");
    const ProcessReading process = readProcess(tree.root(), 7);
    EXPECT_EQ(process.state + process.waitingIn, "Dos_acquire_rwlock");
    Strings backlogs;
    for (const Backlog& one : process.backlogs)
        backlogs.push_back(compose("%1 %2 %3 %4", one.address, one.unsentBytes, one.unreadBytes, one.retransmissions));
    EXPECT_THAT(backlogs, ElementsAre("192.0.2.2 4096 16 5", "2001:db8::2 0 32 0"));
}

TEST(Telemetry, ACounterThatRisesIsAFindingAndOneThatStandsIsNot)
{
    const HostTree tree;
    RunState run;
    run.hosts = {{"a"}};
    const auto read = [&](double seconds) {
        run.meters.push_back({0, seconds, {seconds, {}, readNics(tree.root(), {{}, {}, {"mlx5_0:1"}})}});
    };
    tree.put(HostTree::port("mlx5_0") / "counters/symbol_error", "65\n");
    read(0);
    tree.put(HostTree::port("mlx5_0") / "counters/port_xmit_data", "500001000\n"); // in units of four bytes
    read(2);
    EXPECT_THAT(judgeMeters(run), IsEmpty());
    EXPECT_DOUBLE_EQ(std::ranges::max(timeLanesOf(run, {}).lanes.at(0).lines.at(0).values).value_or(0), 1.0);
    tree.put(HostTree::port("mlx5_0") / "counters/symbol_error", "70\n");
    read(3);
    EXPECT_EQ(judgeMeters(run).at(0).summary.text(), "On a: mlx5_0:1 counted symbol_error +5 during the run.");
}

TEST(Telemetry, APowerLimitCountsOnlyWhenItLasts)
{
    RunState run;
    run.hosts = {{"a"}};
    constexpr std::uint64_t idle = 1;
    for (const std::uint64_t reasons : {idle, throttle::powerCap, idle, throttle::powerCap, idle})
        run.meters.push_back({0, 0, {0, {{3, 100, 1400, 60, 700, reasons}}}});
    EXPECT_THAT(judgeMeters(run), IsEmpty());
    run.meters.push_back(run.meters[1]);
    EXPECT_EQ(judgeMeters(run).at(0).cause, "gpu-throttled");
}

} // namespace
} // namespace ringside::test
