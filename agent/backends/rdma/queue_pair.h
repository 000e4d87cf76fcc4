#pragma once

#include "agent/backends/rdma/flow_buffer.h"
#include <atomic>

namespace ringside {

// A reliable connection, with its buffer. Every wait ends when nothing has completed for the pace's patience.
class QueuePair {
public:
    // `completions` is for another thread to watch.
    QueuePair(RdmaPort& port, std::atomic<std::uint64_t>& completions);

    Status open(std::uint64_t bytes, const FlowPace& pace, EndReport& report);
    Status connect(const QueueAddress& peer, const FlowPace& pace, EndReport& report);

    // To the same offset of the peer's buffer. With a mark, the peer gets a completion that carries it.
    Status write(std::uint64_t offset, std::uint64_t bytes, bool signalled, std::optional<std::uint32_t> mark = {});
    Status awaitInFlight(std::uint64_t most, const FlowPace& pace, EndReport& report);
    Result<std::uint32_t> awaitMark(const FlowPace& pace, EndReport& report);

    [[nodiscard]] std::uint64_t completedWrites() const { return m_completed; }
    [[nodiscard]] FlowBuffer& buffer() { return m_buffer; }
    [[nodiscard]] const RdmaPort& port() const { return m_port; }
    [[nodiscard]] const QueueAddress& peer() const { return m_peer; }

private:
    Status await(const auto& reached, const FlowPace& pace, EndReport& report);
    Result<bool> takeCompletions(EndReport& report);
    Status expectMark();

    RdmaPort& m_port;
    std::atomic<std::uint64_t>& m_completions;
    FlowBuffer m_buffer;
    VerbsObject<ibv_cq> m_completionQueue;
    VerbsObject<ibv_qp> m_queue;
    int m_mtu = 0;
    QueueAddress m_peer;
    std::uint64_t m_posted = 0;
    std::uint64_t m_completed = 0;
    std::optional<std::uint32_t> m_mark;
};

} // namespace ringside
