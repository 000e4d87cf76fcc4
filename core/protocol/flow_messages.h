#pragma once

#include "core/base/fields.h"
#include "core/base/posix.h"
#include "core/base/units.h"
#include "core/protocol/readings.h"
#include "core/protocol/service_id.h"

namespace ringside {

// RDMA tests. A flow is one queue pair, which writes from one port into the memory behind another.

// A longer message is sent in pieces, as NCCL does, so that a slow link still shows progress.
inline constexpr std::uint64_t largestWriteBytes = mebibyte;
// A longer message passes through the buffer several times.
inline constexpr std::uint64_t largestFlowBufferBytes = 64 * mebibyte;
// Two packets of the largest MTU.
inline constexpr std::uint64_t flowProbeBytes = 8 * kibibyte;

enum class FlowFault {
    None,
    // Of one port, whatever its peer.
    NoVerbs,
    LinkDown,
    BadGid,
    Memlock,
    NoGpuMemory,
    Silent,
    // Of either port, or of the way between them.
    Unresolved,
    Lost,
    LosesLarge,
    Unanswered,
    Protection,
    Refused,
    WrongData
};

constexpr auto enumNames(FlowFault)
{
    return std::array{"none",          "no-verbs",   "link-down",  "bad-gid",   "memlock",
                      "no-gpu-memory", "silent",     "unresolved", "lost",      "loses-large-packets",
                      "unanswered",    "protection", "refused",    "wrong-data"};
}

constexpr bool isOfOnePort(FlowFault fault)
{
    return fault != FlowFault::None && fault <= FlowFault::Silent;
}

enum class CounterKind { Congestion, Loss, Cable };

struct PortCounter {
    const char* file;
    CounterKind kind;
};

// Those of mlx5, InfiniBand's standard ones, and those of Soft-RoCE.
inline constexpr std::array<PortCounter, 22> portCounters{{
    {"counters/symbol_error", CounterKind::Cable},
    {"counters/port_rcv_errors", CounterKind::Cable},
    {"counters/link_error_recovery", CounterKind::Cable},
    {"counters/link_downed", CounterKind::Cable},
    {"hw_counters/link_downed", CounterKind::Cable},
    {"hw_counters/rx_icrc_encapsulated", CounterKind::Cable},
    {"counters/port_xmit_discards", CounterKind::Loss},
    {"hw_counters/packet_seq_err", CounterKind::Loss},
    {"hw_counters/implied_nak_seq_err", CounterKind::Loss},
    {"hw_counters/out_of_sequence", CounterKind::Loss},
    {"hw_counters/local_ack_timeout_err", CounterKind::Loss},
    {"hw_counters/roce_adp_retrans", CounterKind::Loss},
    {"hw_counters/duplicate_request", CounterKind::Loss},
    {"hw_counters/rcvd_seq_err", CounterKind::Loss},
    {"hw_counters/out_of_seq_request", CounterKind::Loss},
    {"hw_counters/completer_retry_err", CounterKind::Loss},
    {"hw_counters/retry_exceeded_err", CounterKind::Loss},
    {"counters/port_xmit_wait", CounterKind::Congestion},
    {"hw_counters/np_ecn_marked_roce_packets", CounterKind::Congestion},
    {"hw_counters/np_cnp_sent", CounterKind::Congestion},
    {"hw_counters/rp_cnp_handled", CounterKind::Congestion},
    {"hw_counters/rp_cnp_ignored", CounterKind::Congestion},
}};

// Starts a child that runs flows until Kill.
struct OpenFlows {
    static constexpr const char* tag = "open_flows";
    static constexpr Service starts = Service::Flows;
    Variables variables; // for its environment
    Variables settings;  // NCCL's, from the environment and nccl.conf
    int ncclVersion = 0;
    RS_FIELDS(variables, settings, nccl_version)
};

struct PortChoice {
    std::string adapter;
    int port = 1;
    std::string busId;
    std::string gpuBusId; // empty for host memory
    RS_FIELDS(adapter, port, bus_id, gpu_bus_id)
};

// What a port took from NCCL's variables.
struct PortSetup {
    int gidIndex = 0;
    Keyword gidKind;     // "RoCE v2, IPv4"; empty on InfiniBand
    std::string address; // the GID, as an IP address
    int mtu = 0;
    int trafficClass = 0;
    RS_FIELDS(gid_index, gid_kind, address, mtu, traffic_class)

    [[nodiscard]] bool crossesRouters() const
    {
        return gidKind.empty() || (gidKind.starts_with("RoCE v2") && !gidKind.ends_with("link-local"));
    }
};

// What the other end must know.
struct QueueAddress {
    std::uint32_t queue = 0;
    std::uint16_t lid = 0;
    std::string gid; // in hexadecimal
    int mtu = 0;
    std::uint64_t buffer = 0;
    std::uint32_t key = 0;
    RS_FIELDS(queue, lid, gid, mtu, buffer, key)
};

enum class FlowAction {
    Open, // which closes all earlier ends
    Connect,
    Fill,     // the sender's buffer gets a new pattern
    Probe,    // a small write, then full-size packets
    Write,    // a number of messages, as ib_write_bw does
    Saturate, // for a time, with a size that suits the link
    Ping,     // there and back, as ib_write_lat does
    Check     // the receiver compares its buffer, and both read their counters
};

constexpr auto enumNames(FlowAction)
{
    return std::array{"open", "connect", "fill", "probe", "write", "saturate", "ping", "check"};
}

struct EndOrder {
    std::size_t flow = 0;
    bool sends = false;
    std::uint64_t bytes = 0;
    std::optional<PortChoice> port;   // to open
    std::optional<QueueAddress> peer; // to connect to
    RS_FIELDS(flow, sends, bytes, port, peer)
};

struct FlowPace {
    int iterations = 0;
    int warmupIterations = 0;
    int depth = 128;
    double patienceSeconds = 0; // with no completion
    bool onlyProbes = false;    // so a lost packet is sent again sooner than NCCL would
    RS_FIELDS(iterations, warmup_iterations, depth, patience_s, only_probes)
};

// All the ends act at once.
struct FlowStep {
    static constexpr const char* tag = "flow_step";
    static constexpr Service goesTo = Service::Flows;
    std::uint64_t serial = 0;
    FlowAction action = FlowAction::Open;
    std::vector<EndOrder> ends;
    FlowPace pace;
    std::uint64_t seed = 0;
    RS_FIELDS(serial, action, ends, pace, seed)
};

struct EndReport {
    FlowFault fault = FlowFault::None;
    std::string detail;
    std::optional<QueueAddress> address;
    std::optional<PortSetup> setup;
    std::uint64_t bytes = 0; // of one message
    double timeUs = 0;       // for one
    std::uint64_t wrong = 0; // words of eight bytes
    bool startArrived = false;
    std::optional<bool> tcpPasses; // between the same addresses, after a failure
    ErrorCounters counters;        // their rise
    RS_FIELDS(fault, detail, address, setup, bytes, time_us, wrong, start_arrived, tcp_passes, counters)
};

// One without ends says that a long step is still getting somewhere.
struct FlowsStepped {
    static constexpr const char* tag = "flows_stepped";
    std::uint64_t serial = 0;
    std::uint64_t completions = 0;
    std::vector<EndReport> ends; // beside the order's
    RS_FIELDS(serial, completions, ends)
};

} // namespace ringside
