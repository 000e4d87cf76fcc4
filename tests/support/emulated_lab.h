#pragma once

#include "tests/support/support.h"

#include <csignal>
#include <span>

namespace ringside::test {

// One of the labs of emulated machines in tests/tools, for as long as this lives.
class EmulatedLab {
public:
    EmulatedLab(const std::string& tool, int hosts, double seconds)
        : m_process({sourcePath("tests/tools/" + tool), std::to_string(hosts), "sh", "-c",
                     R"(echo "$LAB $LAB_SWITCH $$ ready"; exec sleep 3600)"})
    {
        eventually([&] { return contains(m_process.output(), " ready\n") || !isAlive(m_process.pid()); }, seconds);
        if (const Strings facts = splitWords(m_process.output()); facts.size() >= 4 && facts.back() == "ready") {
            const std::span last = std::span(facts).last(4);
            std::tie(folder, switchSpace) = std::tie(last[0], last[1]);
            onDesk = {"nsenter", "--target", last[2], "--net", "--mount", "--uts"};
        }
    }

    // It takes the machines down on SIGTERM.
    ~EmulatedLab()
    {
        kill(m_process.pid(), SIGTERM);
        eventually([&] { return !isAlive(m_process.pid()); });
    }

    [[nodiscard]] std::string output() const { return m_process.output(); }

    std::string folder; // empty when it did not come up
    std::string switchSpace;
    Strings onDesk;

private:
    Process m_process;
};

} // namespace ringside::test
