#include "agent/backends/rdma/queue_pair.h"

namespace ringside {

namespace {

constexpr std::uint32_t marksExpected = 4;

FlowFault faultOfStatus(ibv_wc_status status)
{
    return status == IBV_WC_RETRY_EXC_ERR                                 ? FlowFault::Lost
           : status == IBV_WC_LOC_PROT_ERR || status == IBV_WC_REM_OP_ERR ? FlowFault::Protection
                                                                          : FlowFault::Refused;
}

} // namespace

QueuePair::QueuePair(RdmaPort& port, std::atomic<std::uint64_t>& completions)
    : m_port(port),
      m_completions(completions),
      m_buffer(port),
      m_completionQueue(nullptr, port.verbs().destroyCq),
      m_queue(nullptr, port.verbs().destroyQp)
{
}

Status QueuePair::open(std::uint64_t bytes, const FlowPace& pace, EndReport& report)
{
    const VerbsApi& verbs = m_port.verbs();
    RS_TRY(m_port.prepare(report));
    RS_TRY(m_buffer.allocate(bytes, report));
    const auto slots = static_cast<std::uint32_t>(pace.depth) + 2; // a probe posts two at any depth
    m_completionQueue.reset(
        verbs.createCq(m_port.context(), static_cast<int>(slots + marksExpected), nullptr, nullptr, 0));
    if (!m_completionQueue)
        return failToCreate(report, "ibv_create_cq");
    ibv_qp_init_attr shape{nullptr, m_completionQueue.get(),         m_completionQueue.get(),
                           nullptr, {slots, marksExpected, 1, 1, 0}, IBV_QPT_RC};
    m_queue.reset(verbs.createQp(m_port.domain(), &shape));
    if (!m_queue)
        return failToCreate(report, "ibv_create_qp");
    ibv_qp_attr state{IBV_QPS_INIT};
    state.pkey_index = static_cast<std::uint16_t>(m_port.setting("NCCL_IB_PKEY", 0));
    state.port_num = static_cast<std::uint8_t>(m_port.choice().port);
    state.qp_access_flags = IBV_ACCESS_REMOTE_WRITE;
    if (const int code =
            verbs.modifyQp(m_queue.get(), &state, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS))
        return failAs(report, FlowFault::NoVerbs,
                      fail("ibv_modify_qp failed with P_Key index %1: %2", state.pkey_index, systemError(code)));
    for (std::uint32_t i = 0; i < marksExpected; ++i)
        RS_TRY(expectMark());
    QueueAddress& own = report.address.value();
    std::tie(own.queue, own.buffer, own.key) = std::tuple(m_queue->qp_num, m_buffer.address(), m_buffer.region().rkey);
    m_mtu = own.mtu;
    return success;
}

Status QueuePair::connect(const QueueAddress& peer, const FlowPace& pace, EndReport& report)
{
    constexpr int probeTimeout = 17; // 0.54 s
    m_peer = peer;
    ibv_qp_attr state{IBV_QPS_RTR};
    state.ah_attr = m_port.routeTo(peer);
    state.path_mtu = mtuOfBytes(std::min(m_mtu, peer.mtu));
    state.dest_qp_num = peer.queue;
    state.max_dest_rd_atomic = state.max_rd_atomic = 1;
    state.min_rnr_timer = 12;
    state.timeout =
        static_cast<std::uint8_t>(pace.onlyProbes ? probeTimeout : std::min(m_port.setting("NCCL_IB_TIMEOUT", 20), 31));
    state.retry_cnt = static_cast<std::uint8_t>(std::min(m_port.setting("NCCL_IB_RETRY_CNT", 7), 7));
    state.rnr_retry = 7;
    const auto modify = [&](int fields) {
        return m_port.verbs().modifyQp(m_queue.get(), &state, IBV_QP_STATE | fields);
    };
    int code = ETIMEDOUT;
    for (int tries = 0; tries < 2 && code == ETIMEDOUT; ++tries) // the kernel gives a neighbour one second to answer
        code = modify(IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC |
                      IBV_QP_MIN_RNR_TIMER);
    state.qp_state = IBV_QPS_RTS;
    code = code != 0
               ? code
               : modify(IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC);
    if (code == ETIMEDOUT)
        report.tcpPasses = false; // it needs the same neighbour
    return code == 0 ? Status(success)
                     : failAs(report, FlowFault::Unresolved, fail("ibv_modify_qp failed: %1", systemError(code)));
}

Status QueuePair::expectMark()
{
    ibv_recv_wr request{};
    ibv_recv_wr* refused = nullptr;
    const int code = ibv_post_recv(m_queue.get(), &request, &refused);
    return code == 0 ? Status(success) : fail("ibv_post_recv failed: %1", systemError(code));
}

Status QueuePair::write(std::uint64_t offset, std::uint64_t bytes, bool signalled, std::optional<std::uint32_t> mark)
{
    ibv_sge data{m_buffer.address() + offset, static_cast<std::uint32_t>(bytes), m_buffer.region().lkey};
    ibv_send_wr request{++m_posted,
                        nullptr,
                        &data,
                        1,
                        mark ? IBV_WR_RDMA_WRITE_WITH_IMM : IBV_WR_RDMA_WRITE,
                        signalled ? unsigned{IBV_SEND_SIGNALED} : 0};
    request.imm_data = mark.value_or(0);
    request.wr.rdma = {m_peer.buffer + offset, m_peer.key};
    ibv_send_wr* refused = nullptr;
    const int code = ibv_post_send(m_queue.get(), &request, &refused);
    return code == 0 ? Status(success) : fail("ibv_post_send failed: %1", systemError(code));
}

Result<bool> QueuePair::takeCompletions(EndReport& report)
{
    std::array<ibv_wc, 16> completions; // NOLINT(cppcoreguidelines-pro-type-member-init): this is the timed loop
    const int count = ibv_poll_cq(m_completionQueue.get(), completions.size(), completions.data());
    if (count < 0)
        return fail("ibv_poll_cq failed");
    for (const ibv_wc& one : std::span(completions).first(static_cast<std::size_t>(count))) {
        if (one.status != IBV_WC_SUCCESS)
            return failAs(
                report, faultOfStatus(one.status),
                fail("completion status %1 (%2)", static_cast<int>(one.status), m_port.verbs().statusText(one.status)));
        m_completed = std::max(m_completed, std::uint64_t{one.wr_id});
        if (one.wr_id == 0) {
            m_mark = one.imm_data;
            RS_TRY(expectMark());
        }
    }
    if (count > 0)
        m_completions.fetch_add(1, std::memory_order_relaxed);
    return count > 0;
}

// A long wait sleeps for a small share of its length, which leaves the CPU to a software adapter.
Status QueuePair::await(const auto& reached, const FlowPace& pace, EndReport& report)
{
    constexpr int pollsBetweenClocks = 256;
    constexpr double spinSeconds = 0.002;
    Clock::time_point quietSince;
    for (std::int64_t polls = 0; !reached(); ++polls) {
        if (RS_TRY(takeCompletions(report)))
            polls = 0;
        if (polls == pollsBetweenClocks)
            quietSince = Clock::now();
        if (polls <= pollsBetweenClocks)
            continue;
        const double quiet = secondsSince(quietSince);
        if (quiet > pace.patienceSeconds)
            return failAs(report, FlowFault::Lost,
                          fail("no acknowledgement for %1", formatDuration(pace.patienceSeconds)));
        if (quiet > spinSeconds)
            std::this_thread::sleep_for(std::chrono::duration<double>(quiet / 32));
    }
    return success;
}

Status QueuePair::awaitInFlight(std::uint64_t most, const FlowPace& pace, EndReport& report)
{
    return await([&] { return m_posted - m_completed <= most; }, pace, report);
}

Result<std::uint32_t> QueuePair::awaitMark(const FlowPace& pace, EndReport& report)
{
    RS_TRY(await([&] { return m_mark.has_value(); }, pace, report));
    return std::exchange(m_mark, std::nullopt).value_or(0);
}

} // namespace ringside
