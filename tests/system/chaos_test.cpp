#include "tests/support/lab.h"

#include <csignal>
#include <random>
#include <thread>

namespace ringside::test {
namespace {

// Ten seeded rounds each.
class Chaos : public LabTest, public testing::WithParamInterface<unsigned> {
protected:
    // One of this lab's, or none if none has started yet.
    static void killAny(const std::vector<pid_t>& victims, std::mt19937& random)
    {
        if (!victims.empty())
            kill(victims[random() % victims.size()], SIGKILL);
    }

    [[nodiscard]] std::vector<pid_t> sshSessionsOn(int host) const
    {
        std::vector<pid_t> found;
        for (const std::string& pid : lab->processes(host))
            if (commandLineOf(std::stoi(pid)).starts_with("sshd: root"))
                found.push_back(std::stoi(pid));
        return found;
    }

    static std::size_t rowsShown(const std::string& table)
    {
        return static_cast<std::size_t>(std::ranges::count_if(splitWords(table, "\n"), [](const std::string& line) {
            return splitWords(line).size() == 10 && isDigit(line.front());
        }));
    }
};

TEST_P(Chaos, NothingIsLeftAndNoShownPointIsLost)
{
    const Strings moments{"",
                          "\"authenticating\"",
                          "\"probing\"",
                          "\"planned\"",
                          "\"checked\"",
                          "\"bootstrap\"",
                          "\"measured\"",
                          "\"cycle\":1",
                          "\"teardown\""};
    makeLab(3);
    for (unsigned seed = GetParam() * 10; seed < GetParam() * 10 + 10; ++seed) {
        std::mt19937 random(seed);
        const std::string folder = scratch / std::to_string(seed);
        const std::string& moment = moments[random() % moments.size()];
        const int host = 1 + static_cast<int>(random() % 3);
        SCOPED_TRACE(compose("seed %1, fault %2 at %3", seed, seed % 5, moment));
        if (random() % 4 == 0)
            std::filesystem::remove_all(lab->home(host) + "/.cache"); // so that uploads are hit too
        const auto desk = startRingside("run --backend tcp --interface data0 -b 8 -e 256K -f 8 -N 3 --out " + folder +
                                        hosts("node[1-3]"));
        for (std::string events; isAlive(desk->pid()) && (events.empty() || !contains(events, moment));)
            events = readFile(folder + "/events.jsonl").valueOr("");
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 4000));
        killAny(std::array<std::vector<pid_t>, 5>{{{desk->pid()},
                                                   seed % 5 == 1 ? lab->agents(host, "serve") : std::vector<pid_t>(),
                                                   seed % 5 == 2 ? lab->agents(host, "worker") : std::vector<pid_t>(),
                                                   seed % 5 == 3 ? sshSessionsOn(host) : std::vector<pid_t>(),
                                                   {}}}
                    .at(seed % 5),
                random);
        if (seed % 5 == 4)
            kill(desk->pid(), SIGINT);

        const Finished done = desk->wait();
        EXPECT_THAT(done.status, testing::AnyOf(0, 1, 3, 130, 128 + SIGKILL)) << done.err;
        EXPECT_TRUE(lab->noAgentIsLeft());
        const Json reopened = ringside("show --json " + folder).json();
        EXPECT_THAT(reopened["status"], testing::AnyOf("passed", "failed", "stalled", "cancelled", "interrupted"));
        EXPECT_FALSE(reopened.contains("error")) << reopened;
        EXPECT_GE((reopened["results"].size() + 1) / 2, rowsShown(done.out));
        EXPECT_TRUE(reopened["status"] != "passed" || reopened["results"].size() == 36);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Chaos, testing::Range(0U, 10U));

// The desk's whole side of the protocol, with one host whose messages are well formed and wrong.
class Garbled : public LabTest, public testing::WithParamInterface<int> {};

TEST_P(Garbled, TheDeskEndsByItselfAndItsRunOpens)
{
    const Strings tasks{"run -b 8 -e 64K -f 8 -I 1", "check", "isolate -e 64K",
                        "run -b 1K -e 1K --split rail --ranks-per-host 2"};
    makeLab(3);
    const std::string names = compose("%1,%2,%3", lab->on(1, "").at(3), lab->on(2, "").at(3), lab->on(3, "").at(3));
    launcher.clear();
    for (int seed = GetParam() * 8; seed < GetParam() * 8 + 8; ++seed) {
        const std::string folder = scratch / std::to_string(seed);
        const Finished done =
            ringside(compose("%1 --backend tcp --interface data0 --stall-timeout 1 --hosts %2 --out %3 --transport "
                             "'python3 %4 %5 {host} env HOME=%6 ip netns exec {host}'",
                             tasks[static_cast<std::size_t>(seed) % tasks.size()], names, folder,
                             sourcePath("tests/doubles/garble.py"), seed, scratch.path()));
        SCOPED_TRACE(compose("seed %1: %2", seed, done.err));
        EXPECT_THAT(done.status, testing::AnyOf(0, 1, 2, 3));
        EXPECT_TRUE(lab->noAgentIsLeft());
        EXPECT_THAT(ringside("show --json " + folder).json()["status"], testing::AnyOf("passed", "failed", "stalled"));
        EXPECT_EQ(ringside("report --anonymize --html - --csv - " + folder).status, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(
    Seeds, Garbled,
    testing::Range(0, static_cast<int>(parseInteger(environmentValue("RINGSIDE_GARBLED_ROUNDS")).value_or(2))));

class Hardship : public LabTest {
protected:
    std::string script(const std::string& name, const std::string& body)
    {
        std::filesystem::permissions(scratch.write(name, "#!/bin/sh\n" + body), std::filesystem::perms::owner_all);
        return scratch / name;
    }

    const std::string quick = "run --json --backend tcp --interface data0 -b 8 -e 64K -f 8 ";
};

TEST_F(Hardship, TwoRunsShareTheSameHostsAndTheFirstUpload)
{
    makeLab(3);
    const auto first = startRingside(quick + "-N 20" + hosts("node[1-3]"));
    const auto second = startRingside(quick + "-N 20" + hosts("node[1-3]"));
    EXPECT_EQ(first->wait().json()["results"].size(), 200U);
    EXPECT_EQ(second->wait().json()["results"].size(), 200U);
    EXPECT_EQ(ringside("history --json").json()["runs"].size(), 2U);
}

TEST_F(Hardship, ALinkOfTwoHundredMillisecondsWorksAndStaysOutOfTheTimes)
{
    makeLab(2);
    valueOf(writeFileAtomically(lab->sshConfig(),
                                contentOf(lab->sshConfig()) + compose("  ProxyCommand python3 %1 %h %p\n",
                                                                      sourcePath("tests/doubles/slow_link.py"))));
    const Json summary = ringside(quick + "-n 1" + hosts("node[1-2]")).json();
    ASSERT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_LT(summary["results"].back()["at_s"].get<double>() - summary["results"].front()["at_s"].get<double>(),
              9 * 0.2)
        << "ten points must not cost a round trip each";
}

TEST_F(Hardship, TheRanksFinishWhileTheDeskIsSuspended)
{
    makeLab(2);
    const auto desk = startRingside(quick + "-N 40 --out " + scratch / "run" + hosts("node[1-2]"));
    awaitResults(scratch / "run");
    kill(desk->pid(), SIGSTOP);
    const auto sent = [&] { return std::stoll(run(lab->on(1, "cat /sys/class/net/data0/statistics/tx_bytes")).out); };
    long long sentWhileSuspended = 0;
    for (long long now = sent(); std::exchange(sentWhileSuspended, now) != now; now = sent())
        std::this_thread::sleep_for(Milliseconds(300));
    kill(desk->pid(), SIGCONT);
    EXPECT_EQ(desk->wait().json()["results"].size(), 400U);
    EXPECT_LT(sent() - sentWhileSuspended, 10000) << "all the measuring was done without the desk";
}

TEST_F(Hardship, AnAgentOfAnotherVersionIsNamed)
{
    variables["RINGSIDE_AGENT"] = script("agent", "printf '\\nRINGSIDE-AGENT 99\\n'; cat");
    const Finished done = ringside("run --json");
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(done.json()["findings"][0]["summary"], HasSubstr("speaks protocol 99"));
}

TEST_F(Hardship, AReportThatIsOvertakenByTheTeardownIsNoDeath)
{
    variables["RINGSIDE_AGENT"] =
        script("agent",
               compose("%1 \"$@\" | sed -u '/\"teardown\"/{p;s/teardown/measuring/}'", builtProgram("ringside-agent")));
    const Finished done = ringside("run --backend tcp -b 1K -e 1K");
    EXPECT_EQ(done.status, 0) << done.out;
}

TEST_F(Hardship, AHostThatLiesCannotWriteOutsideTheRunFolder)
{
    const std::string lies =
        scratch.write("lies", R"({"report_part":{"of_rank":0,"suffix":"/../../../escaped","hex":"41"}}
{"report_part":{"of_rank":-7,"suffix":".ncu-rep","hex":"41"}}
{"sample":{"rank":99999999,"point":0,"time_us":1}}
{"pulse":{"stopped_ranks":[-5,77]}}
L../../escaped text
L4000000000 text
)");
    variables["RINGSIDE_AGENT"] = script("agent", compose("%1 \"$@\" | while IFS= read -r line; do printf '%s\\n' "
                                                          "\"$line\"; case $line in *'\"done\"'*) cat %2;; esac; done",
                                                          builtProgram("ringside-agent"), lies));
    script("nsys", "while [ \"$1\" != -o ]; do shift; done; shift 2; exec \"$@\"");
    variables["PATH"] = scratch.path().string() + ":" + environmentValue("PATH");
    EXPECT_EQ(ringside("run --backend tcp -b 1K -e 1K --profiler nsys --out " + scratch / "a/run").status, 0);
    EXPECT_EQ(run({"find", scratch.path(), "-name", "*escaped*", "-o", "-name", "*-rep"}).out, "");
    EXPECT_THAT(listFolder(scratch / "a/run/logs"), testing::SizeIs(2));
}

TEST_F(CliTest, InputPastALimitIsRefusedUnderAMemoryCap)
{
    const auto repeated = [](const std::string& text, int times) {
        std::string all;
        while (times-- > 0)
            all += text;
        return all;
    };
    std::string bomb = "a0: &a0 [x,x,x,x,x,x,x,x,x]\n";
    for (int level = 1; level < 12; ++level)
        bomb += compose("a%1: &a%1 [%2*a%3]\n", level, repeated(compose("*a%1,", level - 1), 8), level - 1);
    if (!sanitized) // their shadow memory would not fit
        launcher = {"prlimit", compose("--as=%1", 512 * mebibyte), "--cpu=20"};
    for (const auto& [arguments, limit] : std::vector<std::pair<std::string, std::string>>{
             {"--hosts 'n[1-999999999]'", "16384"},
             {"--hosts 'a[1-999]b[1-999]c[1-999]'", "16384"},
             {"-b 1 -e 8G -i 1", "100000 sizes"},
             {"--hostfile " + scratch.write("repeats", repeated("n[1-16000]\n", 300000)), "more than 262144"},
             {"--hostfile " + scratch.write("line", std::string(5 * mebibyte, 'n')), "4 MiB"},
             {scratch.write("big.yaml", "name: " + std::string(5 * mebibyte, 'n')), "4 MiB"},
             {scratch.write("deep.yaml", "name: " + std::string(100, '[')), "16 deep"},
             {scratch.write("deeper.yaml", "name: " + std::string(3000000, '[')), "brackets"},
             {scratch.write("wide.yaml", "hosts:\n" + repeated("- a\n", 1000000)), "400000 values"},
             {scratch.write("bomb.yaml", bomb), "aliases"},
             {scratch.write("ring.yaml", "hosts: &a [*a]"), "aliases"}}) {
        const Finished done = ringside("run " + arguments);
        EXPECT_EQ(done.status, 2) << arguments;
        EXPECT_THAT(done.err, HasSubstr(limit)) << arguments;
    }
}

TEST_F(CliTest, ASoakThatOutgrowsMemoryStillPrintsEveryResult)
{
    const Json summary =
        ringside("run --json --backend tcp --ranks-per-host 1 -b 8 -e 8 -n 1 -w 0 -c 0 -N 15000").json();
    ASSERT_EQ(summary["results"].size(), 30000U);
    EXPECT_EQ(summary["results"][29999]["cycle"], 14999);
}

} // namespace
} // namespace ringside::test
