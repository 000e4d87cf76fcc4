#include "tests/support/support.h"

#include <arpa/inet.h>
#include <csignal>

namespace ringside::test {
namespace {

class LocalRun : public CliTest {
protected:
    std::unique_ptr<Process> startSoak(const std::string& options = {})
    {
        auto desk = startRingside("run --json --backend tcp --ranks-per-host 3 -b 64K -e 64K -N 0 --out " + folder +
                                  " " + options);
        awaitResults(folder);
        processes = descendantsOf(desk->pid());
        return desk;
    }

    [[nodiscard]] bool allEnded() const
    {
        return processes.size() == 4 && eventually([&] { return std::ranges::none_of(processes, isAlive); }, 10);
    }

    std::string folder = scratch / "run";
    std::vector<pid_t> processes; // the supervisor, then the ranks
};

TEST_F(LocalRun, GivesTheContractsJsonAndShowRepeatsIt)
{
    const Finished done = ringside("run --json --backend tcp -b 1K -e 1M -f 32 --out " + folder);
    ASSERT_EQ(done.status, 0) << done.err;
    const Json summary = done.json();
    EXPECT_EQ(summary["format"], 1);
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["backend"], "tcp");
    EXPECT_EQ(summary["run"], folder);
    ASSERT_EQ(summary["results"].size(), 6U);
    const Json row = summary["results"][5];
    EXPECT_EQ(Json({row["collective"], row["size_bytes"], row["count"], row["type"], row["in_place"], row["wrong"]}),
              Json({"all_reduce", 1048576, 262144, "float", true, 0}));
    EXPECT_DOUBLE_EQ(row["algbw_GBps"], 1048576 / row["time_us"].get<double>() / 1e3);
    EXPECT_EQ(row["busbw_GBps"], row["algbw_GBps"]);
    EXPECT_EQ(row["rank_times_us"].size(), 2U);
    EXPECT_THAT(done.err, HasSubstr("TCP over loopback, not NCCL"));
    EXPECT_THAT(summary["verdict"], HasSubstr(formatMeasure(std::max({summary["results"][0]["busbw_GBps"],
                                                                      summary["results"][2]["busbw_GBps"],
                                                                      summary["results"][4]["busbw_GBps"]}))))
        << "the peak is out of place";
    EXPECT_EQ(ringside("show --json " + folder).json(), summary);
    EXPECT_THAT(contentOf(folder + "/logs/rank-1.log"), HasSubstr("listens on 127.0.0.1"));
}

TEST_F(LocalRun, ValidatesEveryTypeAndReductionOnUnevenRanks)
{
    const Json summary =
        ringside(
            "run --json --backend tcp --collective all -d all -o all --ranks-per-host 3 -b 10 -e 10000 -f 31 -n 1 -w 0")
            .json();
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["results"].size(), (12 * 4 + 12 + 12) * 3 * 2U);
    for (const Json& row : summary["results"])
        ASSERT_EQ(row["wrong"], row["in_place"] && row["collective"] != "all_reduce" ? Json() : Json(0)) << row;
}

TEST_F(LocalRun, ATreeOfAnyWidthReducesRightly)
{
    for (const int ranks : {8, 11, 13}) {
        const Json summary = ringside(compose("run --json --backend tcp --ranks-per-host %1 -b 4 -e 64K -f 8 -n 1 -d "
                                              "int8,half,double -o sum,prod",
                                              ranks))
                                 .json();
        EXPECT_EQ(summary["status"], "passed") << summary["findings"];
        EXPECT_EQ(summary["results"].size(), 60U);
    }
}

TEST_F(LocalRun, CombinesRanksAndIterationsAsAsked)
{
    const Json row = ringside("run --json --backend tcp -b 4K -e 4K -a 3 -I 1 -c 0 -N 2").json()["results"][3];
    EXPECT_EQ(row["time_us"], std::max(row["rank_times_us"][0], row["rank_times_us"][1]));
    EXPECT_LE(row["percentiles"]["p50_us"], row["percentiles"]["p99_us"]);
    EXPECT_TRUE(row["wrong"].is_null());
    EXPECT_EQ(row["cycle"], 1);
}

TEST_F(LocalRun, OptionsOverrideTheProfile)
{
    const std::string profile =
        scratch.write("p.yaml", "backend: tcp\ncollective: sendrecv\nmin_bytes: 1K\nmax_bytes: 8K\nstep_factor: 2\n");
    const Json results = ringside("run --json " + profile + " -e 2K").json()["results"];
    EXPECT_EQ(results.size(), 4U);
    EXPECT_EQ(results[0]["collective"], "sendrecv");
}

TEST_F(LocalRun, BadInputNamesThePlaceAndExitsWithTwo)
{
    scratch.write("used/file", "mine");
    for (const auto& [arguments, message] :
         std::map<std::string, std::string>{{"run -b 1X", "-b: '1X' is not a size"},
                                            {"run -b 2M -e 1M", "is above the largest"},
                                            {"run --collective allreduc", "did you mean 'all_reduce'"},
                                            {"run --hots a", "did you mean '--hosts'"},
                                            {"run --hosts 'a[2-1]'", "runs backwards"},
                                            {"run --hosts ''", "no host is named"},
                                            {"run --hosts=-oProxyCommand", "is not a host name"},
                                            {"run -x 1A=2", "is not a variable name"},
                                            {"run --backend tcp --collective broadcast", "broadcast needs NCCL"},
                                            {"run --preset tcp-onl", "did you mean 'tcp-only'"},
                                            {"run missing.yaml", "cannot read missing.yaml"},
                                            {"run --ssh-config /nonexistent", "cannot read /nonexistent"},
                                            {"run --out " + scratch / "used", "is not empty"},
                                            {"show " + scratch / "used", "is not a run folder"},
                                            {"rnu", "did you mean 'run'"}}) {
        const Finished done = ringside(arguments);
        EXPECT_EQ(done.status, 2) << arguments;
        EXPECT_THAT(done.err, HasSubstr(message));
    }
    EXPECT_EQ(contentOf(scratch / "used/file"), "mine");
    EXPECT_THAT(ringside("run --json -n 0").json()["error"], HasSubstr("-n"));
}

TEST_F(LocalRun, CtrlCCancelsAndKeepsThePoints)
{
    const auto desk = startSoak();
    EXPECT_EQ(ringside("show --json " + folder).json()["status"], "running");
    kill(desk->pid(), SIGINT);
    const Finished done = desk->wait();
    EXPECT_EQ(done.status, 130);
    EXPECT_EQ(done.json()["status"], "cancelled");
    EXPECT_THAT(done.json()["results"], Not(IsEmpty()));
    EXPECT_TRUE(allEnded());
}

TEST_F(LocalRun, AKilledDeskLeavesAnInterruptedRunAndNoProcess)
{
    const auto desk = startSoak();
    kill(desk->pid(), SIGKILL);
    desk->wait();
    EXPECT_TRUE(allEnded());
    const Json whole = ringside("show --json " + folder).json();
    EXPECT_EQ(whole["status"], "interrupted");
    EXPECT_THAT(whole["results"], Not(IsEmpty()));
    scratch.write("run/events.jsonl", contentOf(folder + "/events.jsonl") + R"({"measured":{"row":{"coll)");
    const Json torn = ringside("show --json " + folder).json();
    EXPECT_EQ(torn["results"], whole["results"]) << "a torn record costs only itself";
    EXPECT_EQ(torn["findings"][0]["cause"], "run-damaged");
}

TEST_F(LocalRun, AKilledRankIsTheCauseAndItsPeersAreConsequences)
{
    const auto desk = startSoak();
    kill(processes.at(2), SIGKILL);
    const Finished done = desk->wait();
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(causesIn(done.json()), ElementsAre("peer-exited"));
    EXPECT_THAT(done.json()["findings"][0]["summary"], HasSubstr("signal 9"));
    EXPECT_EQ(done.json()["findings"][0]["ranks"].size(), 1U);
    EXPECT_TRUE(allEnded());
}

TEST_F(LocalRun, ASuspendedRankEndsTheRunAsStalled)
{
    const auto desk = startSoak("--stall-timeout 2");
    kill(processes.at(3), SIGSTOP);
    const Finished done = desk->wait();
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.json()["status"], "stalled");
    EXPECT_THAT(causesIn(done.json()), ElementsAre("rank-stopped"));
    EXPECT_TRUE(allEnded());
}

TEST_F(LocalRun, AKilledAgentTakesItsRanksAlong)
{
    const auto desk = startSoak();
    kill(processes.at(0), SIGKILL);
    EXPECT_THAT(causesIn(desk->wait().json()), ElementsAre("host-lost"));
    EXPECT_TRUE(allEnded());
}

TEST_F(LocalRun, AFullDiskEndsTheRunAndLeavesItReadable)
{
    launcher = {"sh", "-c", R"(trap '' XFSZ; ulimit -f 64; exec "$@" >/dev/null)", "sh"};
    EXPECT_EQ(ringside("run --backend tcp -b 8 -e 8 -N 0 --out " + folder).status, 1);
    launcher.clear();
    EXPECT_THAT(ringside("show --json " + folder).json()["results"], Not(IsEmpty()));
    EXPECT_EQ(ringside("history --json").json()["runs"].at(0)["cause"], "run-not-saved");
}

// Plays the desk by hand, so that a stranger can call while the listener is open.
TEST_F(LocalRun, TheListenerServesOnlyHoldersOfTheTokenAndThenCloses)
{
    auto [ours, theirs] = valueOf(socketPair());
    const pid_t agent =
        valueOf(startChild({{builtProgram("ringside-agent"), "serve"}, {}, {theirs.get(), theirs.get(), -1}, true}));
    setNonBlocking(ours.get());
    std::string heard;
    const auto await = [&, fd = ours.get()](const char* text) {
        return eventually([&] { return readSome(fd, heard) && contains(heard, text); });
    };
    valueOf(writeAll(ours.get(), R"({"ping":{"patience_ms":60000}}
{"spawn":{"rank":1,"backend":"tcp","listen_address":"127.0.0.1","token":"sesame"}}
{"want_ticket":{"rank":1}}
{"measure":{"sweep":{"min_bytes":8,"max_bytes":8},"world":{"ranks":[0,1],"tickets":["",""]}}}
)"));
    ASSERT_TRUE(await(">\"}}"));
    const sockaddr_in address{AF_INET,
                              htons(static_cast<std::uint16_t>(std::stoi(heard.substr(heard.find('<') + 1)))),
                              {htonl(INADDR_LOOPBACK)}};
    // True when the rank goes on to the barrier with this caller.
    const auto served = [&](const std::string& hello) {
        const Fd caller(socket(AF_INET, SOCK_STREAM, 0));
        std::string reply;
        return connect(caller.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
               send(caller.get(), hello.data(), hello.size(), MSG_NOSIGNAL) > 0 && readSome(caller.get(), reply);
    };
    EXPECT_FALSE(served("barley0         "));
    EXPECT_FALSE(served("sesame7         "));
    EXPECT_TRUE(served("sesame0         "));
    EXPECT_FALSE(served("sesame0         "));
    ours.reset();
    EXPECT_TRUE(eventually([&] { return !isAlive(agent); }));
}

} // namespace
} // namespace ringside::test
