#include "tests/support/lab.h"
#include <deque>

namespace ringside::test {
namespace {

class Upload : public LabTest {
protected:
    Json firstRun(int count)
    {
        const Finished done =
            ringside("run --json --backend tcp --interface data0 -b 1K -e 1K" + hosts(compose("node[1-%1]", count)));
        EXPECT_EQ(done.status, 0) << done.err << done.out;
        return done.json();
    }

    // All that the desk has sent, in sizes of the agent.
    [[nodiscard]] double agentsSent() const
    {
        Strings command = lab->onDesk();
        command.insert(command.end(), {"ip", "-j", "-s", "link", "show", "eth0"});
        return run(command).json()[0]["stats64"]["tx"]["bytes"].get<double>() /
               static_cast<double>(std::filesystem::file_size(builtProgram("ringside-agent")));
    }

    [[nodiscard]] std::size_t listenersOn(int host) const
    {
        return splitWords(run(lab->on(host, "ss -Hltn not sport = :22")).out, "\n").size();
    }
};

TEST_F(Upload, HostsPassTheAgentOnAndCloseTheirPorts)
{
    makeLab(6);
    firstRun(6);
    EXPECT_LT(agentsSent(), 1.5);
    EXPECT_TRUE(lab->noAgentIsLeft());
    for (int host = 1; host <= 6; ++host)
        EXPECT_EQ(listenersOn(host), 0U);
}

TEST_F(Upload, ASharedHomeNeedsOneUploadAndNoPeer)
{
    makeLab(4);
    for (int host = 1; host <= 4; ++host) {
        lab->dropInput(host, "iifname eth0 tcp dport != 22");
        std::filesystem::remove_all(lab->home(host));
        std::filesystem::create_directory_symlink(scratch.path(), lab->home(host));
    }
    firstRun(4);
    EXPECT_LT(agentsSent(), 1.5);
}

TEST_F(Upload, HostsThatCannotReachThePeerGetTheirOwn)
{
    makeLab(3);
    for (int host = 1; host <= 3; ++host)
        lab->dropInput(host, "tcp dport != 22");
    EXPECT_EQ(ringside("probe" + hosts("node[1-3]")).status, 0);
    EXPECT_GT(agentsSent(), 3);
}

TEST_F(Upload, AlteredBytesAreNeverRunAndTheRunPasses)
{
    makeLab(3);
    // A script as long as the agent, which would leave a mark.
    std::string altered = compose("#!/bin/sh\ntouch %1\nexit 0\n", scratch / "ran");
    altered.resize(std::filesystem::file_size(builtProgram("ringside-agent")), '\n');
    std::deque<Process> servers;
    for (int host = 1; host <= 3; ++host) {
        servers.emplace_back(lab->on(host, compose("python3 %1 7000 %2", sourcePath("tests/doubles/altered_peer.py"),
                                                   scratch.write(compose("altered%1", host), altered))));
        ASSERT_TRUE(eventually([&] { return listenersOn(host) == 1; }));
    }
    const Finished done = ringside(compose("run --json --backend tcp --interface data0 -b 1K -e 1K --hosts %1,%2,%3 "
                                           "--transport 'python3 %4 7000 -- env HOME=%5/{host} ip netns exec {host}'",
                                           lab->on(1, "").at(3), lab->on(2, "").at(3), lab->on(3, "").at(3),
                                           sourcePath("tests/doubles/altered_peer.py"), scratch.path()));
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(causesIn(done.json()), testing::Contains("agent-altered"));
    EXPECT_FALSE(pathExists(scratch / "ran"));
}

TEST_F(Upload, AnOfferEndsWithTheDeskAndServesNoStranger)
{
    makeLab(2);
    const Process offer(lab->on(1, compose("sh -c 'until [ -e %1 ]; do sleep 0.1; done | %2 offer secret'",
                                           scratch / "desk-gone", builtProgram("ringside-agent"))));
    ASSERT_TRUE(eventually([&] { return contains(offer.output(), "10.77.0.1/"); }));
    const std::string endpoint = splitWords(offer.output()).at(1);
    const auto fetched = [&](const std::string& token) {
        return run(lab->on(2, compose("bash -c 'exec 3<>/dev/tcp/%1; echo %2 >&3; cat <&3'", endpoint, token))).out;
    };
    EXPECT_EQ(fetched("public"), "");
    EXPECT_TRUE(fetched("secret") == contentOf(builtProgram("ringside-agent")));
    scratch.write("desk-gone", "");
    EXPECT_TRUE(eventually([&] { return listenersOn(1) == 0; }));
}

} // namespace
} // namespace ringside::test
