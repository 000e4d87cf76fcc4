#pragma once

#include "core/analyse/port_search.h"
#include "core/analyse/rails.h"
#include "core/engine/job_hosts.h"

namespace ringside {

// Takes flows through their steps on the hosts' agents, whose flow services live as long as this does.
class FlowRunner {
public:
    FlowRunner(const JobHosts& target, const RailLayout& layout);
    ~FlowRunner();
    FlowRunner(const FlowRunner&) = delete;
    FlowRunner& operator=(const FlowRunner&) = delete;

    // Replaces the flows before. A flow that has failed takes no further step.
    void open(const Flows& flows, std::uint64_t bytes, bool onlyProbes = false);
    // Runs those of the open flows at once, and checks what arrived.
    void transfer(const std::vector<std::size_t>& batch, FlowAction action, std::uint64_t bytes);
    [[nodiscard]] const FlowResults& results() const { return m_results; }

    // Probes each flow, and with `speeds` measures those that work. Empty when the run is cancelled.
    FlowResults measure(const FlowRound& round, bool speeds);

    [[nodiscard]] const std::map<std::size_t, PortSetup>& setups() const { return m_setups; }

private:
    // By flow, and whether the end sends.
    using EndReports = std::map<std::pair<std::size_t, bool>, EndReport>;

    EndReports step(FlowAction action, const std::vector<EndOrder>& ends);
    void awaitStep(const HostIndexes& hosts);
    void noteFaults(const EndReports& reports);
    [[nodiscard]] std::vector<EndOrder> endsOf(const std::vector<std::size_t>& flows, std::uint64_t bytes) const;
    [[nodiscard]] std::vector<std::size_t> allFlows() const;
    [[nodiscard]] std::size_t portOf(std::size_t flow, bool sends) const
    {
        return sends ? m_results[flow].from : m_results[flow].to;
    }

    const JobHosts& m_target;
    const RailLayout& m_layout;
    FlowPace m_pace;
    FlowResults m_results;
    std::map<std::size_t, PortSetup> m_setups;
    std::set<std::size_t> m_silentHosts;
    std::uint64_t m_serial = 0;
    std::uint64_t m_seed = 0;
};

} // namespace ringside
