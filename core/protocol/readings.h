#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <map>

// What an agent observes while ranks run.
namespace ringside {

// By name. One that is absent is zero or could not be read.
using ErrorCounters = std::map<std::string, std::uint64_t>;

// NVML's reasons for a lowered clock.
namespace throttle {
inline constexpr std::uint64_t powerCap = 0x4;
inline constexpr std::uint64_t hardware = 0x8;
inline constexpr std::uint64_t heat = 0x20 | 0x40;
inline constexpr std::uint64_t powerBrake = 0x80;
} // namespace throttle

struct GpuReading {
    int gpu = 0;
    std::optional<int> usePercent;
    std::optional<int> clockMhz;
    std::optional<int> celsius;
    std::optional<int> watts;
    std::uint64_t throttleReasons = 0;
    ErrorCounters errors;
    int pcieGeneration = 0; // 0 when unknown
    int pcieWidth = 0;
    std::optional<int> memoryUsePercent; // of the time; a kernel that only waits keeps it at zero

    RS_FIELDS(gpu, use_percent, clock_mhz, celsius, watts, throttle_reasons, errors, pcie_generation, pcie_width,
              memory_use_percent)
};

// A network interface, or an RDMA port as "mlx5_0:1".
struct NicReading {
    std::string name;
    bool up = true;
    std::optional<std::uint64_t> sentBytes;
    std::optional<std::uint64_t> receivedBytes;
    ErrorCounters errors;

    RS_FIELDS(name, up, sent_bytes, received_bytes, errors)
};

struct Reading {
    static constexpr const char* tag = "reading";
    double hostSeconds = 0; // on the host's clock, so that rates do not depend on the way to the desk
    std::vector<GpuReading> gpus;
    std::vector<NicReading> nics;

    RS_FIELDS(host_s, gpus, nics)
};

// Which parts of a host to read.
struct Meters {
    std::map<std::string, int> gpus; // by bus id
    Strings interfaces;
    Strings ports; // "mlx5_0:1"

    RS_FIELDS(gpus, interfaces, ports)
};

// All of a rank's TCP connections to one address.
struct Backlog {
    std::string address;
    std::uint64_t unsentBytes = 0; // or sent and not acknowledged
    std::uint64_t unreadBytes = 0;
    int retransmissions = 0; // in a row, with no answer

    RS_FIELDS(address, unsent_bytes, unread_bytes, retransmissions)
};

struct ProcessReading {
    int rank = 0;
    Keyword state;         // the kernel's letter: R, S, D, T or t; empty when unknown
    std::string waitingIn; // a kernel function
    std::vector<Backlog> backlogs;

    RS_FIELDS(rank, state, waiting_in, backlogs)
};

// A host at the moment of a stall.
struct Examination {
    static constexpr const char* tag = "examination";
    std::vector<ProcessReading> processes;
    Reading meters;
    std::string ras; // NCCL's own report; empty when it gave none

    RS_FIELDS(processes, meters, ras)
};

} // namespace ringside
