#pragma once

#include "tests/support/support.h"

namespace ringside::test {

// Real SSH hosts, node1 and up, in network namespaces that live as long as this does. See tests/tools/lab.
class Lab {
public:
    // Empty when a lab can be made here.
    static std::string whyUnavailable();

    explicit Lab(int hosts);
    ~Lab();

    [[nodiscard]] const std::string& folder() const { return m_folder; }
    [[nodiscard]] std::string sshConfig() const { return m_folder + "/ssh_config"; }
    [[nodiscard]] std::string home(int host) const { return compose("%1/home%2", m_folder, host); }
    // What to put before a command so that it runs on the desk, which knows the hosts' names.
    [[nodiscard]] Strings onDesk() const;
    [[nodiscard]] Strings on(int host, const std::string& command) const;
    // Runs a command in a host's network namespace, and fails the test if it fails.
    void configure(int host, const std::string& command) const;
    // Adds an nftables rule to the host's input.
    void dropInput(int host, const std::string& match) const;
    [[nodiscard]] Strings processes(int host) const;
    // `role` is "serve" for the supervisor, "worker" for ranks, or empty for both.
    [[nodiscard]] std::vector<pid_t> agents(int host, const std::string& role = {}) const;
    // The first rank there, as opposed to the agent's other children.
    [[nodiscard]] pid_t rankOn(int host) const;
    [[nodiscard]] bool noAgentIsLeft(double seconds = 10) const;

private:
    int m_hosts;
    Process m_process;
    std::string m_folder;
    std::string m_prefix;
    std::string m_deskPid;
};

class LabTest : public CliTest {
protected:
    void SetUp() override;
    Lab& makeLab(int hosts);
    // The options that reach the lab.
    [[nodiscard]] std::string hosts(const std::string& list) const;

    std::unique_ptr<Lab> lab;
};

} // namespace ringside::test
