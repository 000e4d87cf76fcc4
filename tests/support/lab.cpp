#include "tests/support/lab.h"

#include "core/base/shell_words.h"

#include <csignal>
#include <unistd.h>

namespace ringside::test {

std::string Lab::whyUnavailable()
{
    return geteuid() == 0 ? "" : "SSH hosts in network namespaces need root";
}

Lab::Lab(int hosts)
    : m_hosts(hosts),
      m_process({sourcePath("tests/tools/lab"), std::to_string(hosts), "sh", "-c",
                 R"(echo "$LAB $LAB_NS $$ ready"; exec sleep 3600)"})
{
    if (!eventually([&] { return contains(m_process.output(), " ready\n") || !isAlive(m_process.pid()); }, 60) ||
        !isAlive(m_process.pid()))
        throw std::runtime_error("the lab did not start: " + m_process.output());
    const Strings facts = splitWords(m_process.output());
    std::tie(m_folder, m_prefix, m_deskPid) = std::tie(facts[0], facts[1], facts[2]);
}

Lab::~Lab()
{
    kill(m_process.pid(), SIGTERM);
    eventually([&] { return !isAlive(m_process.pid()); });
}

Strings Lab::onDesk() const
{
    return {"nsenter", "--target", m_deskPid, "--net",
            "--mount", "--uts",    "--root",  "--wd"}; // or a chroot would be left
}

Strings Lab::on(int host, const std::string& command) const
{
    return words(compose("ip netns exec %1%2 %3", m_prefix, host, command));
}

void Lab::configure(int host, const std::string& command) const
{
    if (const Finished done = run(on(host, command)); done.status != 0)
        throw std::runtime_error(command + ": " + done.err);
}

void Lab::dropInput(int host, const std::string& match) const
{
    configure(host, "nft " + shellQuote("add table inet faults; add chain inet faults input { type filter hook input "
                                        "priority 0; }; add rule inet faults input " +
                                        match + " drop"));
}

Strings Lab::processes(int host) const
{
    return splitWords(run({"ip", "netns", "pids", m_prefix + std::to_string(host)}).out);
}

std::vector<pid_t> Lab::agents(int host, const std::string& role) const
{
    std::vector<pid_t> found;
    for (const std::string& pid : processes(host))
        if (contains(commandLineOf(std::stoi(pid)), "ringside-agent " + role))
            found.push_back(std::stoi(pid));
    return found;
}

pid_t Lab::rankOn(int host) const
{
    for (const pid_t pid : agents(host, "worker"))
        if (contains(readFile(compose("/proc/%1/environ", pid)).valueOr(""), "NCCL_DEBUG="))
            return pid;
    throw std::runtime_error("the host has no rank");
}

bool Lab::noAgentIsLeft(double seconds) const
{
    return eventually(
        [&] {
            for (int host = 1; host <= m_hosts; ++host)
                if (!agents(host).empty())
                    return false;
            return true;
        },
        seconds);
}

void LabTest::SetUp()
{
    if (!Lab::whyUnavailable().empty())
        GTEST_SKIP() << Lab::whyUnavailable();
}

Lab& LabTest::makeLab(int hosts)
{
    lab = std::make_unique<Lab>(hosts);
    launcher = lab->onDesk();
    return *lab;
}

std::string LabTest::hosts(const std::string& list) const
{
    return compose(" --hosts %1 --ssh-config %2 ", shellQuote(list), lab->sshConfig());
}

} // namespace ringside::test
