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

    static void fields(auto& self, auto&& field)
    {
        field("gpu", self.gpu);
        field("use_percent", self.usePercent);
        field("clock_mhz", self.clockMhz);
        field("celsius", self.celsius);
        field("watts", self.watts);
        field("throttle_reasons", self.throttleReasons);
        field("errors", self.errors);
    }
};

// A network interface, or an RDMA port as "mlx5_0:1".
struct NicReading {
    std::string name;
    bool up = true;
    std::optional<std::uint64_t> sentBytes;
    std::optional<std::uint64_t> receivedBytes;
    ErrorCounters errors;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("up", self.up);
        field("sent_bytes", self.sentBytes);
        field("received_bytes", self.receivedBytes);
        field("errors", self.errors);
    }
};

struct Reading {
    static constexpr const char* tag = "reading";
    double hostSeconds = 0; // on the host's clock, so that rates do not depend on the way to the desk
    std::vector<GpuReading> gpus;
    std::vector<NicReading> nics;

    static void fields(auto& self, auto&& field)
    {
        field("host_s", self.hostSeconds);
        field("gpus", self.gpus);
        field("nics", self.nics);
    }
};

// Which parts of a host to read.
struct Meters {
    std::map<std::string, int> gpus; // by bus id
    Strings interfaces;
    Strings ports; // "mlx5_0:1"

    static void fields(auto& self, auto&& field)
    {
        field("gpus", self.gpus);
        field("interfaces", self.interfaces);
        field("ports", self.ports);
    }
};

// All of a rank's TCP connections to one address.
struct Backlog {
    std::string address;
    std::uint64_t unsentBytes = 0; // or sent and not acknowledged
    std::uint64_t unreadBytes = 0;
    int retransmissions = 0; // in a row, with no answer

    static void fields(auto& self, auto&& field)
    {
        field("address", self.address);
        field("unsent_bytes", self.unsentBytes);
        field("unread_bytes", self.unreadBytes);
        field("retransmissions", self.retransmissions);
    }
};

struct ProcessReading {
    int rank = 0;
    std::string state;     // the kernel's letter: R, S, D, T or t; empty when unknown
    std::string waitingIn; // a kernel function
    std::vector<Backlog> backlogs;

    static void fields(auto& self, auto&& field)
    {
        field("rank", self.rank);
        field("state", self.state);
        field("waiting_in", self.waitingIn);
        field("backlogs", self.backlogs);
    }
};

// A host at the moment of a stall.
struct Examination {
    static constexpr const char* tag = "examination";
    std::vector<ProcessReading> processes;
    Reading meters;
    std::string ras; // NCCL's own report; empty when it gave none

    static void fields(auto& self, auto&& field)
    {
        field("processes", self.processes);
        field("meters", self.meters);
        field("ras", self.ras);
    }
};

} // namespace ringside
