#pragma once

#include "agent/backends/rdma/verbs.h"
#include "core/base/files.h"

namespace ringside {

// One open port, with the settings that NCCL would give its queue pairs.
class RdmaPort {
public:
    RdmaPort(const VerbsApi& verbs, const OpenFlows& order, PortChoice choice);

    // Opens it the first time, and reads its state afresh. Any thread may call it.
    Status prepare(EndReport& report);

    [[nodiscard]] const VerbsApi& verbs() const { return m_verbs; }
    [[nodiscard]] const PortChoice& choice() const { return m_choice; }
    [[nodiscard]] ibv_context* context() const { return m_context.get(); }
    [[nodiscard]] ibv_pd* domain() const { return m_domain.get(); }
    [[nodiscard]] int setting(const char* name, int usual) const;
    [[nodiscard]] ibv_ah_attr routeTo(const QueueAddress& peer) const;
    [[nodiscard]] ErrorCounters counters() const;
    // Whether the peer's kernel answers TCP between the two GIDs' addresses. Nothing where they are not IPv4.
    [[nodiscard]] std::optional<bool> reachesByTcp(const QueueAddress& peer) const;

private:
    Status openDevice(EndReport& report);
    [[nodiscard]] Path folder() const;

    const VerbsApi& m_verbs;
    const OpenFlows& m_order;
    PortChoice m_choice;
    std::mutex m_preparing;
    VerbsObject<ibv_context> m_context;
    VerbsObject<ibv_pd> m_domain;
    ibv_port_attr m_state{};
    ibv_gid m_gid{};
    PortSetup m_setup;
};

// The enum's value for 256 to 4096 bytes.
ibv_mtu mtuOfBytes(int bytes);

} // namespace ringside
