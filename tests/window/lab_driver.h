#pragma once

#include "tests/support/lab.h"
#include "tests/window/driver.h"

#include <fcntl.h>
#include <sched.h>

namespace ringside::test {

// The window runs in this process, so its thread joins the lab's network; the threads that it starts follow.
class LabWindowTest : public WindowTest {
protected:
    void SetUp() override
    {
        if (!Lab::whyUnavailable().empty())
            GTEST_SKIP() << Lab::whyUnavailable();
        WindowTest::SetUp();
    }

    void TearDown() override
    {
        window.reset();
        setns(m_home.get(), CLONE_NEWNET);
    }

    void joinLab(int hosts)
    {
        lab = std::make_unique<Lab>(hosts);
        const Fd desk(open(compose("/proc/%1/ns/net", lab->onDesk().at(2)).c_str(), O_RDONLY | O_CLOEXEC));
        ASSERT_EQ(setns(desk.get(), CLONE_NEWNET), 0);
        std::string config = contentOf(lab->sshConfig());
        for (int host = 1; host <= hosts; ++host)
            config += compose("Host node%1\n  HostName 10.77.0.%1\n", host);
        valueOf(writeFileAtomically(lab->sshConfig(), config));
        fill({{"ssh_config", lab->sshConfig()}});
    }

    // Also fills in the form for a TCP test of all its hosts.
    Lab& useLab(int hosts)
    {
        joinLab(hosts);
        paste(the<QPlainTextEdit>("hosts"), compose("node[1-%1]", hosts));
        fill({{"backend", "tcp"}, {"interface", "data0"}, {"max_bytes", "1M"}});
        return *lab;
    }

    std::unique_ptr<Lab> lab;

private:
    Fd m_home{open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC)};
};

} // namespace ringside::test
