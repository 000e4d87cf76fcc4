#pragma once

#include "core/base/fields.h"
#include "core/base/posix.h"
#include "core/base/units.h"
#include "core/protocol/service_id.h"

namespace ringside {

// Tests of one host's GPUs.

enum class GpuTest { HostToGpu, GpuToHost, Memory, Peer, Gemm };

constexpr auto enumNames(GpuTest)
{
    return std::array{"host_to_gpu", "gpu_to_host", "gpu_memory", "gpu_to_gpu", "gemm_bf16"};
}

// Starts a child that runs the tests, reports, and ends.
struct TestGpus {
    static constexpr const char* tag = "test_gpus";
    static constexpr Service starts = Service::GpuTests;
    Variables variables;
    std::uint64_t serial = 0;
    std::map<std::string, int> gpus; // by bus id
    bool copies = true;
    double gemmSeconds = 0;
    int gemmSize = 0;
    RS_FIELDS(variables, serial, gpus, copies, gemm_s, gemm_size)
};

struct GpuResult {
    GpuTest test = GpuTest::Gemm;
    int gpu = 0;
    int peer = -1;
    std::optional<double> value;   // GB/s, or TFLOP/s
    std::optional<double> slowest; // of the GEMM's periods
    std::uint64_t wrong = 0;
    std::string digest;   // of the timed GEMM's product, and of what made it
    std::string problem;  // why there is no value
    bool skipped = false; // that problem is no fault of the GPU
    RS_FIELDS(test, gpu, peer, value, slowest, wrong, digest, problem, skipped)
};

// What NVML said while the tests ran.
struct GpuUnderLoad {
    int gpu = 0;
    int pcieGeneration = 0; // the best seen; 0 when unknown
    int pcieWidth = 0;
    std::uint64_t throttleReasons = 0;
    std::optional<int> mostCelsius;
    std::optional<int> usualClockMhz;
    std::optional<std::vector<int>> xids; // none when they cannot be watched
    bool remapPending = false;
    bool remapFailed = false;
    std::uint64_t newEccErrors = 0;
    RS_FIELDS(gpu, pcie_generation, pcie_width, throttle_reasons, most_celsius, usual_clock_mhz, xids, remap_pending,
              remap_failed, new_ecc_errors)
};

// Sent every second with all there is so far, so that a GPU that hangs still leaves its Xids.
struct GpusTested {
    static constexpr const char* tag = "gpus_tested";
    std::uint64_t serial = 0;
    bool finished = false;
    int beat = 0; // rises while the child lives
    std::vector<GpuResult> results;
    std::vector<GpuUnderLoad> loads;
    std::map<std::string, double> quietSeconds; // of each GPU that is at work, by bus id
    RS_FIELDS(serial, finished, beat, results, loads, quiet_s)
};

} // namespace ringside
