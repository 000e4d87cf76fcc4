#pragma once

#include "core/config/profile.h"
#include "core/protocol/messages.h"

namespace ringside {

// Which model gives the band that results are held to.
enum class BandModel { None, Sockets, Nccl };

// What the desk must know of a back end.
struct Backend {
    BackendKind kind = BackendKind::Auto;
    // Its ranks sit on GPUs, so the checks and meters of GPUs, RDMA and NCCL apply.
    bool usesGpus = false;
    // It runs flows between RDMA ports, and has no ranks to place.
    bool testsPorts = false;
    // It tests each host's GPUs by themselves, and needs no NCCL or network.
    bool onlyGpus = false;
    // Each rank listens on the chosen interface. Otherwise a team's first rank makes one id for all.
    bool endpointPerRank = false;
    BandModel band = BandModel::None;
    // For a test whose size Ringside chooses.
    std::uint64_t largestBytes = 0;

    // What it cannot do on any host.
    Status (*checkSweep)(const Sweep& sweep) = nullptr;
    // Why it cannot do that with these versions and GPUs, or nothing.
    Phrase (*lacks)(std::variant<DataType, Reduction> what, const Ready& oldest) = nullptr;
    // The GPU of each rank that a host gets. A number past its last GPU means that too many were asked for.
    std::vector<int> (*place)(const Profile& profile, const HostSpec& host, const HostFacts& facts,
                              bool onlyHost) = nullptr;
    // The largest buffer that fits, when `sharing` ranks use the same memory.
    std::uint64_t (*room)(const HostFacts& facts, const Ready& rank, std::uint64_t sharing,
                          const Sweep& sweep) = nullptr;

    [[nodiscard]] bool runs(Collective collective) const;
};

#define RS_DECLARE_BACKEND(kind, name) Backend describe##kind();
RINGSIDE_BACKENDS(RS_DECLARE_BACKEND)

// Null for the name of another tool.
const Backend* findBackend(std::string_view name);
// Auto gives NCCL where there are GPUs, and TCP elsewhere.
const Backend& backendOf(BackendKind kind, bool gpus = true);

} // namespace ringside
