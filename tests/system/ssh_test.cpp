#include "core/base/shell_words.h"
#include "tests/support/lab.h"

#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>

namespace ringside::test {
namespace {

class Ssh : public LabTest {
protected:
    Finished quickRun(const std::string& list, const std::string& options = {})
    {
        return ringside("run --json --backend tcp -b 1K -e 1K" + hosts(list) + options);
    }

    void appendConfig(const std::string& lines, bool replace = false) const
    {
        valueOf(writeFileAtomically(lab->sshConfig(), lines + (replace ? "" : contentOf(lab->sshConfig()))));
    }

    // A second sshd on port 2222, in a mount namespace of its own where `prepare` has run.
    void startSshd(int host, const std::string& prepare, const std::string& options)
    {
        const std::string sshd =
            compose("$(command -v sshd) -f /dev/null -p 2222 -h %1/host_key -o PidFile=none -o StrictModes=no "
                    "-o AuthorizedKeysFile=%1/id.pub -o SetEnv=HOME=%2 %3",
                    lab->folder(), lab->home(host), options);
        lab->configure(host, "unshare -m sh -ec " + shellQuote(prepare + "\n" + sshd + "\nsleep 0.3"));
    }

    // Root gets a known password, for that sshd alone.
    void startPasswordSshd(int host, const std::string& options)
    {
        const std::string shadow =
            scratch.write("shadow", compose("root:%1:19000:0:99999:7:::\n",
                                            trim(run({"openssl", "passwd", "-6", "hunter-2-secret"}).out)));
        startSshd(host, "mount --bind " + shadow + " /etc/shadow",
                  "-o PermitRootLogin=yes -o PubkeyAuthentication=no " + options);
    }

    // Runs on a terminal, and types each answer once its prompt is there. Returns all that the terminal showed.
    std::string converse(const std::string& arguments, const std::vector<std::pair<std::string, std::string>>& answers)
    {
        const Fd terminal(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
        unlockpt(terminal.get());
        const Fd line(open(ptsname(terminal.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
        Variables environment = variables;
        environment["PATH"] = environmentValue("PATH");
        const Strings command = words(compose("/usr/bin/env setsid --ctty --wait %1 %2 %3", shellJoin(launcher),
                                              builtProgram("ringside"), arguments));
        const pid_t pid = valueOf(startChild({command, environment, {line.get(), line.get(), line.get()}, true}));
        std::string shown;
        std::size_t seen = 0;
        for (const auto& [prompt, answer] : answers) {
            const std::string& wanted = prompt;
            EXPECT_TRUE(eventually([&] {
                return readSome(terminal.get(), shown) && contains(shown.substr(seen), wanted);
            })) << shown;
            seen = shown.size();
            valueOf(writeAll(terminal.get(), answer + "\n"));
        }
        EXPECT_TRUE(eventually([&] {
            return readSome(terminal.get(), shown) && waitpid(pid, nullptr, WNOHANG) == pid;
        })) << shown;
        readSome(terminal.get(), shown);
        return shown;
    }

    [[nodiscard]] bool isOnDisk(const std::string& secret) const
    {
        return run({"grep", "-rqF", secret, scratch / "home", lab->folder()}).status == 0;
    }

    [[nodiscard]] Path agentIn(const std::string& folder) const { return listFolder(folder).at(0) / "ringside-agent"; }
};

TEST_F(Ssh, UploadsTheAgentOnceAndAgainWhenItIsDamaged)
{
    makeLab(2);
    ASSERT_EQ(quickRun("node[1-2]").status, 0);
    const Path agent = agentIn(lab->home(1) + "/.cache/ringside");
    EXPECT_EQ(contentOf(agent), contentOf(builtProgram("ringside-agent")));
    EXPECT_EQ(std::filesystem::status(agent.parent_path()).permissions(), std::filesystem::perms::owner_all);
    const auto uploaded = [&](const Finished& done) {
        return contains(contentOf(done.json()["run"].get<std::string>() + "/events.jsonl"), "uploading");
    };
    EXPECT_FALSE(uploaded(quickRun("node[1-2]")));
    std::filesystem::resize_file(agent, 5000);
    const Finished again = quickRun("node[1-2]");
    EXPECT_EQ(again.status, 0);
    EXPECT_TRUE(uploaded(again));
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_F(Ssh, SurvivesAChattyLogin)
{
    makeLab(1);
    appendConfig("StrictHostKeyChecking no\n");
    startSshd(1, "true", R"(-o 'ForceCommand=seq 20000; seq 20000 >&2; printf "{no newline"; exec sh')");
    EXPECT_EQ(quickRun("node1:2222").status, 0);
}

TEST_F(Ssh, FallsBackFromAHomeThatIsReadOnlyNoexecOrFull)
{
    makeLab(3);
    appendConfig("StrictHostKeyChecking no\n");
    int host = 0;
    for (const char* options : {"ro", "noexec", "size=100k"}) {
        ++host;
        std::filesystem::create_directory(scratch / options);
        startSshd(host, compose("mount -t tmpfs -o %1 tmpfs %2", options, lab->home(host)),
                  "-o " + shellQuote(compose("ForceCommand=XDG_RUNTIME_DIR=%1 exec sh", scratch / options)));
    }
    const Finished done = quickRun("node[1-3]:2222");
    EXPECT_EQ(done.status, 0) << done.err;
    for (const char* options : {"ro", "noexec", "size=100k"})
        EXPECT_TRUE(pathExists(agentIn(scratch / options + "/ringside-0"))) << options;
}

TEST_F(Ssh, AFailureNamesTheHostTheStepAndTheCause)
{
    makeLab(3);
    appendConfig("StrictHostKeyChecking no\n");
    startSshd(3, "true", "-o 'ForceCommand=echo This account is closed.'");
    const Finished done = quickRun("node1:2200,nobody@node2,node3:2222,node1");
    const Json summary = done.json();
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(causesIn(summary), ElementsAre("ssh-unreachable", "ssh-login-refused", "agent-not-started"));
    EXPECT_THAT(summary["findings"][0]["summary"],
                HasSubstr("node1:2200: connecting: node1 port 2200: Connection refused"));
    EXPECT_THAT(summary["findings"][1]["summary"],
                HasSubstr("node2: authenticating: permission denied for user nobody"));
    EXPECT_THAT(summary["findings"][2]["summary"], HasSubstr("This account is closed."));
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_F(Ssh, AHostThatNeverAnswersTimesOut)
{
    makeLab(1).dropInput(1, "tcp dport 22");
    EXPECT_THAT(quickRun("node1", "--stall-timeout 1").json()["findings"][0]["summary"], HasSubstr("timed out"));
}

TEST_F(Ssh, AServerThatNeverJudgesTheKeyTimesOut)
{
    makeLab(1);
    ASSERT_EQ(run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", scratch / "mine"}).status, 0);
    startSshd(1, "", "-o AuthorizedKeysCommand='/usr/bin/sleep 30' -o AuthorizedKeysCommandUser=root");
    appendConfig(compose("Host *\n User root\n IdentityFile %1\n StrictHostKeyChecking no\n UserKnownHostsFile %2\n",
                         scratch / "mine", scratch / "known"),
                 true);
    EXPECT_THAT(quickRun("node1:2222", "--stall-timeout 3").json()["findings"][0]["summary"].get<std::string>(),
                testing::AllOf(HasSubstr("authenticating"), HasSubstr("timed out")));
}

TEST_F(Ssh, UnknownHostKeysAreAskedAboutOnceAndRemembered)
{
    makeLab(2);
    std::filesystem::remove(lab->folder() + "/known_hosts");
    const Finished unattended = quickRun("node[1-2]");
    EXPECT_EQ(unattended.status, 3);
    EXPECT_THAT(causesIn(unattended.json()), ElementsAre("ssh-host-key-unknown"));
    const std::string fingerprint = splitWords(run({"ssh-keygen", "-lf", lab->folder() + "/host_key.pub"}).out).at(1);
    const std::string shown = converse("run --backend tcp -b 1K -e 1K" + hosts("node1"), {{"(yes/no)", "yes"}});
    EXPECT_THAT(shown, HasSubstr(fingerprint));
    EXPECT_THAT(shown, HasSubstr("Passed"));
    EXPECT_EQ(quickRun("node1").status, 0);
    EXPECT_EQ(quickRun("node2", "--accept-new-host-keys").status, 0);
}

TEST_F(Ssh, AChangedHostKeyIsRefusedWhateverTheSettings)
{
    makeLab(1);
    valueOf(writeFileAtomically(lab->folder() + "/known_hosts", "node1 " + contentOf(lab->folder() + "/id.pub")));
    appendConfig("StrictHostKeyChecking no\n");
    const Finished done = quickRun("node1", "--accept-new-host-keys");
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(causesIn(done.json()), ElementsAre("ssh-host-key-changed"));
    EXPECT_FALSE(pathExists(lab->home(1) + "/.cache"));
}

TEST_F(Ssh, APassphraseIsAskedForOnceAndNeverSaved)
{
    makeLab(3);
    ASSERT_EQ(run({"ssh-keygen", "-p", "-P", "", "-N", "open-sesame-7", "-f", lab->folder() + "/id"}).status, 0);
    EXPECT_THAT(quickRun("node1").json()["findings"][0]["summary"], HasSubstr("needs its passphrase"));
    const std::string shown = converse("run --backend tcp -b 1K -e 1K" + hosts("node[1-3]"),
                                       {{"Passphrase for", "wrong"}, {"That was refused", "open-sesame-7"}});
    EXPECT_THAT(shown, HasSubstr("Passed"));
    EXPECT_THAT(shown, Not(HasSubstr("open-sesame-7")));
    EXPECT_FALSE(isOnDisk("open-sesame-7"));
}

TEST_F(Ssh, UsesTheKeysOfSshAgent)
{
    makeLab(2);
    variables["SSH_AUTH_SOCK"] = scratch / "agent";
    const Process agent({"ssh-agent", "-D", "-a", scratch / "agent"});
    ASSERT_TRUE(eventually([&] { return run({"ssh-add", lab->folder() + "/id"}, variables).status == 0; }));
    std::filesystem::remove(lab->folder() + "/id");
    EXPECT_EQ(quickRun("node[1-2]").status, 0);
}

TEST_F(Ssh, OnePasswordServesPlainAndKeyboardInteractiveHosts)
{
    makeLab(2);
    appendConfig("StrictHostKeyChecking no\n");
    startPasswordSshd(1, "-o KbdInteractiveAuthentication=no");
    startPasswordSshd(2, "-o PasswordAuthentication=no -o KbdInteractiveAuthentication=yes -o UsePAM=yes");
    const std::string shown = converse("run --backend tcp -b 1K -e 1K" + hosts("node[1-2]:2222"),
                                       {{"Password for root@", "wrong"}, {"That was refused", "hunter-2-secret"}});
    EXPECT_THAT(shown, HasSubstr("Passed"));
    EXPECT_FALSE(isOnDisk("hunter-2-secret"));
}

TEST_F(Ssh, FollowsAliasesAndJumpHostsOfTheConfig)
{
    makeLab(2);
    appendConfig("Host inner\n HostName 10.78.0.2\n ProxyJump node1\n StrictHostKeyChecking no\nHost first\n HostName "
                 "10.77.0.1\n");
    const Json summary = quickRun("first,inner").json();
    EXPECT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_EQ(summary["hosts"][1]["facts"]["host_name"], "node2");
}

TEST_F(Ssh, ThirtyTwoHostsBehindABastionCostOneLogin)
{
    makeLab(33);
    for (int host = 1; host <= 32; ++host)
        lab->dropInput(host, "ip saddr 10.77.0.254");
    startPasswordSshd(33, "-o MaxStartups=1 -E " + scratch / "bastion.log");
    appendConfig("Host gate\n HostName 10.77.0.33\n Port 2222\n StrictHostKeyChecking no\nHost *\n ProxyJump gate\n");
    for (int host = 1; host <= 32; ++host) // the bastion's sshd has no names
        appendConfig(compose("Host node%1\n HostName 10.77.0.%1\n", host));
    const std::string shown = converse("run --backend tcp --interface data0 -b 1K -e 1K" + hosts("node[1-32]"),
                                       {{"Password for", "hunter-2-secret"}});
    EXPECT_THAT(shown, HasSubstr("Passed"));
    const std::string log = contentOf(scratch / "bastion.log");
    EXPECT_EQ(log.find("Accepted "), log.rfind("Accepted password")) << log;
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_F(Ssh, AChainOfJumpHostsIsTakenInOrderAndAFailingHopIsNamed)
{
    makeLab(3);
    lab->dropInput(2, "tcp dport 22 ip saddr != 10.77.0.1");
    lab->dropInput(3, "tcp dport 22 ip saddr != 10.77.0.2");
    EXPECT_EQ(quickRun("node3", "--jump node1,node2").status, 0);
    EXPECT_EQ(quickRun("node3 jump=node1,node2").status, 0);
    EXPECT_THAT(quickRun("node3 jump=node1:2223").json()["findings"][0]["summary"], HasSubstr("the jump host node1"));
    EXPECT_THAT(quickRun("node3", "--jump node1:2223").json()["findings"][0]["summary"],
                HasSubstr("the jump host node1"));
    EXPECT_THAT(quickRun("node1:2223", "--jump node1").json()["findings"][0]["summary"],
                HasSubstr("the jump host cannot reach"));
    appendConfig("Host node3\n ProxyJump node1,node2\n");
    EXPECT_EQ(quickRun("node3").status, 0);
    appendConfig(compose("Host node2\n ProxyCommand ssh -F %1 -o BatchMode=yes -W %h:%p node1\n", lab->sshConfig()));
    EXPECT_EQ(quickRun("node2").status, 0);
}

TEST_F(Ssh, ACertificateLogsInWhereItsKeyAloneDoesNot)
{
    makeLab(1);
    for (const char* key : {"authority", "mine"})
        ASSERT_EQ(run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", scratch / key}).status, 0);
    startSshd(1, "", "-o TrustedUserCAKeys=" + scratch / "authority.pub");
    appendConfig(compose("Host *\n User root\n IdentityFile %1\n StrictHostKeyChecking no\n UserKnownHostsFile %2\n",
                         scratch / "mine", scratch / "known"),
                 true);
    EXPECT_THAT(causesIn(quickRun("node1:2222").json()), ElementsAre("ssh-login-refused"));
    ASSERT_EQ(
        run({"ssh-keygen", "-q", "-s", scratch / "authority", "-I", "test", "-n", "root", scratch / "mine.pub"}).status,
        0);
    EXPECT_EQ(quickRun("node1:2222").status, 0);
    std::filesystem::rename(scratch / "mine-cert.pub", scratch / "today");
    appendConfig("CertificateFile " + scratch / "today\n");
    EXPECT_EQ(quickRun("node1:2222").status, 0);
}

TEST_F(Ssh, WhatWorksWithSshWorksAndARevokedKeyDoesNot)
{
    makeLab(1);
    const std::string key = contentOf(lab->folder() + "/host_key.pub");
    const auto with = [&](const std::string& settings, const std::string& name = "node1") {
        appendConfig(compose("Host *\n%1\n User root\n IdentityFile %2/id\n UserKnownHostsFile %2/known_hosts\n",
                             settings, lab->folder()),
                     true);
        const Json summary = quickRun(name).json();
        return summary["status"] == "passed" ? "passed" : summary["findings"].dump();
    };
    EXPECT_EQ(with("HostName 10.77.0.1", "gpu_01"), "passed");
    EXPECT_EQ(with("StrictHostKeyChecking accept-new\nUserKnownHostsFile " + scratch / "new"), "passed");
    EXPECT_EQ(with("UserKnownHostsFile " + scratch / "new"), "passed") << "it was remembered";
    EXPECT_EQ(
        with(compose("HostKeyAlias rack\nUserKnownHostsFile /dev/null %1", scratch.write("second", "rack " + key))),
        "passed");
    EXPECT_EQ(with(compose("HostName 10.77.0.1\nProxyCommand ssh -F /dev/null -i %1/id -o "
                           "UserKnownHostsFile=%1/known_hosts -W %h:%p root@%n",
                           lab->folder())),
              "passed");
    EXPECT_THAT(with("UserKnownHostsFile " + scratch.write("revoked", "node1 " + key + "@revoked * " + key)),
                HasSubstr("ssh-host-key-revoked"));

    variables["SSH_AUTH_SOCK"] = scratch / "agent";
    const Process agent({"ssh-agent", "-D", "-a", scratch / "agent"});
    for (int other = 0; other < 6; ++other) {
        const std::string file = scratch / compose("other%1", other);
        run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file});
        ASSERT_TRUE(eventually([&] { return run({"ssh-add", file}, variables).status == 0; }));
    }
    EXPECT_EQ(with("IdentitiesOnly yes"), "passed");
    EXPECT_THAT(with(""), testing::AllOf(HasSubstr("ssh-login-refused"), Not(HasSubstr("timed out"))));
    ASSERT_EQ(run({"ssh-add", lab->folder() + "/id"}, variables).status, 0);
    run({"ssh-keygen", "-p", "-P", "", "-N", "open-sesame-7", "-f", lab->folder() + "/id"});
    EXPECT_EQ(with("IdentitiesOnly yes"), "passed") << "through the agent, with no passphrase";
}

TEST_F(Ssh, AnAnonymousReportHasNoNameFromTheSshSettings)
{
    makeLab(2);
    appendConfig("Host first\n HostName node1\n User alice\nHost second\n HostName node2\n Port 2200\n");
    for (const char* transport : {"ssh", "system-ssh"}) {
        ASSERT_THAT(quickRun("first,second", compose("--transport %1", transport)).out,
                    testing::AllOf(HasSubstr("alice"), HasSubstr("node2")));
        EXPECT_THAT(ringside("report last --anonymize --json --html -").out,
                    Not(testing::ContainsRegex("alice|node[12]")))
            << transport;
    }
}

// Reading a FIFO blocks as a hung mount does.
TEST_F(Ssh, AHomeThatHangsIsNamedAndPassedOver)
{
    makeLab(1).configure(1, "mkfifo " + lab->home(1) + "/.nccl.conf");
    const Json summary =
        quickRun("node1", "--stall-timeout 5 --transport " + shellQuote(compose("ssh -F %1 {host} XDG_RUNTIME_DIR=%2",
                                                                                lab->sshConfig(), scratch.path())))
            .json();
    EXPECT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_THAT(summary["findings"][0]["summary"], HasSubstr(lab->home(1) + " does not answer"));
    EXPECT_TRUE(eventually([&] { return lab->processes(1).size() == 1; })) << "only sshd";
}

TEST_F(Ssh, AFirstRunThroughASlowUplinkPassesAndShowsItsProgress)
{
    makeLab(8);
    // The one upload takes 24 s, past the stall timeout, whatever the size of this build's agent.
    const auto kilobits = std::filesystem::file_size(builtProgram("ringside-agent")) / 3000;
    Strings shape = lab->onDesk();
    std::ranges::copy(words(compose("tc qdisc add dev eth0 root tbf rate %1kbit burst 32k latency 400ms", kilobits)),
                      std::back_inserter(shape));
    ASSERT_EQ(run(shape).status, 0);
    const Finished done = quickRun("node[1-8]", "--interface data0");
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(done.err, testing::ContainsRegex("uploading [0-9]+%"));
}

TEST_F(Ssh, AConfigThatLibsshRefusesStillWorks)
{
    makeLab(1);
    appendConfig(
        "Match tagged work\n User nobody\nMatch localnetwork 192.0.2.0/24\n Port 1\nHost alias\n HostName 10.77.0.1\n");
    EXPECT_EQ(quickRun("alias").status, 0);
}

TEST_F(Ssh, AnyCommandIsATransportAndTheSetUpStepRunsOnEachHost)
{
    makeLab(2);
    launcher.clear();
    const Json summary =
        ringside(
            compose("run --json --backend tcp -b 1K -e 1K --hosts %1,%2 --transport 'env HOME=%3 ip netns exec {host}' "
                    "--setup 'export NCCL_IB_TC=${RINGSIDE_HOST#*-}; cat'",
                    lab->on(1, "").at(3), lab->on(2, "").at(3), scratch.path()))
            .json();
    ASSERT_EQ(summary["status"], "passed") << summary;
    EXPECT_THAT(summary["hosts"][1]["environment"].dump(),
                HasSubstr(R"("name":"NCCL_IB_TC","source":"login","value":"2")"));
    launcher = lab->onDesk();
    EXPECT_EQ(quickRun("node[1-2]", "--transport system-ssh").status, 0);
    const Json failed = quickRun("node1", "--setup 'module load none'").json();
    EXPECT_THAT(causesIn(failed), ElementsAre("setup-failed"));
    EXPECT_THAT(failed["findings"][0]["summary"], HasSubstr("module: command not found"));
    EXPECT_THAT(quickRun("node1", "--transport 'no-such-program {host}'").json()["findings"][0]["summary"],
                HasSubstr("not on the PATH"));
}

TEST_F(Ssh, AProfileFromSomeoneElseAsksBeforeItsCommandsRun)
{
    const std::string profile = scratch.write(
        "theirs.yaml", compose("backend: tcp\nmin_bytes: 1K\nmax_bytes: 1K\nsetup: touch %1\n", scratch / "ran"));
    for (const char* command : {"run ", "probe ", "check "})
        EXPECT_THAT(ringside(command + profile).err, HasSubstr("setup: touch"));
    EXPECT_FALSE(pathExists(scratch / "ran"));
    EXPECT_THAT(converse("run " + profile, {{"Run them", "yes"}}), HasSubstr("Passed"));
    EXPECT_TRUE(pathExists(scratch / "ran"));
    EXPECT_EQ(ringside("run " + profile).status, 0) << "the answer is kept";
}

TEST_F(Ssh, AVariableReachesTheRankAsText)
{
    makeLab(1);
    const std::string value = "$(id); \"x\" `touch " + scratch / "ran" + "` '\\n";
    const auto desk = startRingside("run --backend tcp -b 1K -e 1K -N 0 --out " + scratch / "run" + hosts("node1") +
                                    "-x " + shellQuote("NOTE=" + value));
    awaitResults(scratch / "run");
    EXPECT_THAT(contentOf(compose("/proc/%1/environ", lab->agents(1, "worker").at(0))),
                HasSubstr("NOTE=" + value + '\0'));
    EXPECT_FALSE(pathExists(scratch / "ran"));
}

} // namespace
} // namespace ringside::test
