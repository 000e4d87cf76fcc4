#pragma once

#include "core/model/records.h"
#include "core/protocol/flow_messages.h"

namespace ringside {

// The events of RDMA tests and of the ladder.

// The collectives of an RDMA sweep's rows.
namespace rdma_test {
inline constexpr const char* write = "rdma_write";
inline constexpr const char* writeBack = "rdma_write_back";
inline constexpr const char* latency = "rdma_latency";
} // namespace rdma_test

struct RailPort {
    std::string host;
    std::string name; // "mlx5_0", with its number unless that is 1
    std::size_t rail = 0;
    std::string leaf;    // the switch, where known
    double rateGBps = 0; // zero for a software adapter
    std::string busId;
    std::string subnet;
    RS_FIELDS(host, name, rail, leaf, rate_GBps, bus_id, subnet)

    [[nodiscard]] std::string part() const { return compose("%1:%2", host, name); }
};

// It begins a test, whose flows number the ports as it lists them.
struct RailsMapped {
    static constexpr const char* tag = "rails";
    std::vector<RailPort> ports;
    std::size_t rails = 0;
    bool gpuMemory = false;
    RS_FIELDS(ports, rails, gpu_memory)
};

struct Flow {
    std::size_t from = 0;
    std::size_t to = 0;
    auto operator<=>(const Flow&) const = default; // NOLINT(modernize-use-nullptr): it is compared with a literal 0
};

enum class FlowRole {
    Together, // beside those of all other ports
    Single,   // the same, one at a time
    Rerun,    // of a suspect
    Control,  // between good ports
    Across    // from one rail to another
};

constexpr auto enumNames(FlowRole)
{
    return std::array{"together", "single", "rerun", "control", "across"};
}

struct FlowResult {
    std::size_t from = 0;
    std::size_t to = 0;
    int round = 0;
    FlowRole role = FlowRole::Together;
    FlowFault fault = FlowFault::None;
    bool atReceiver = false; // for a fault of one port
    std::string detail;
    std::uint64_t bytes = 0;
    std::optional<double> rateGBps;
    std::uint64_t wrong = 0;
    std::optional<bool> tcpPasses;
    ErrorCounters senderCounters;
    ErrorCounters receiverCounters;
    RS_FIELDS(from, to, round, role, fault, at_receiver, detail, size_bytes, rate_GBps, wrong, tcp_passes,
              sender_counters, receiver_counters)

    [[nodiscard]] Flow flow() const { return {from, to}; }
};

using FlowResults = std::vector<FlowResult>;

struct FlowsMeasured {
    static constexpr const char* tag = "flows";
    FlowResults flows;
    RS_FIELDS(flows)
};

struct PortVerdict {
    Grade grade = Grade::Unknown;
    Phrase detail;
    std::optional<double> sendsGBps; // the best seen
    std::optional<double> receivesGBps;
    std::optional<PortSetup> setup;
    RS_FIELDS(grade, detail, sends_GBps, receives_GBps, setup)
};

struct RailsJudged {
    static constexpr const char* tag = "rails_judged";
    std::vector<PortVerdict> ports;    // beside the map's
    std::vector<double> referenceGBps; // of each rail: what its better flows reach
    int rounds = 0;
    std::vector<Phrase> properties; // of the fabric, which are no faults
    RS_FIELDS(ports, reference_GBps, rounds, properties)
};

// The last RDMA test of a run.
struct RailTest {
    RailsMapped map;
    FlowResults flows;
    std::optional<RailsJudged> judged;
    RS_FIELDS(map, flows, judged)
};

enum class Layer { Tcp, RdmaHost, RdmaGpu, NcclOneRail, NcclAllRails };

constexpr auto enumNames(Layer)
{
    return std::array{"tcp", "rdma-host", "rdma-gpu", "nccl-one-rail", "nccl-all-rails"};
}

struct LayerResult {
    Layer layer = Layer::Tcp;
    std::optional<double> rateGBps; // of one rail, one way
    Phrase detail;                  // what ran, or why nothing did
    Grade grade = Grade::Unknown;
    bool overRdma = false;
    double ceilingGBps = 0;            // of the hardware, where known
    std::optional<double> keptPercent; // of what the layer under it reached
    Phrase implies;
    RS_FIELDS(layer, rate_GBps, detail, grade, over_rdma, ceiling_GBps, kept_percent, implies)
};

// Each replaces the one before.
struct LayersMeasured {
    static constexpr const char* tag = "layers";
    std::vector<LayerResult> layers;
    RS_FIELDS(layers)
};

} // namespace ringside
