// The services that look at a host beside its ranks. NVML can hang, so the supervisor never calls it.

#include "agent/backends/tcp/sockets.h"
#include "agent/host/nvml.h"
#include "agent/host/processes.h"
#include "agent/host/sysfs.h"

#include "agent/host/ras_client.h"
#include "agent/services/service.h"
#include <cmath>
#include <poll.h>
#include <sys/resource.h>

namespace ringside {
namespace {

constexpr const char* loopback = "127.0.0.1";

Reading readMeters(const Meters& meters, const std::optional<Nvml>& nvml)
{
    Reading reading{0, {}, readNics("/", meters)};
    for (const auto& [busId, gpu] : meters.gpus)
        if (nvml)
            reading.gpus.emplace_back(nvml->read(busId)).gpu = gpu;
    return reading;
}

std::optional<Nvml> nvmlFor(const Meters& meters)
{
    return meters.gpus.empty() ? std::nullopt : Nvml::start();
}

} // namespace

// Sends a Reading now and then, and one more for each order that arrives, until it is killed.
Status serve(const Watch& order, Orders&)
{
    setpriority(PRIO_PROCESS, 0, 10);
    const std::optional<Nvml> nvml = nvmlFor(order.meters);
    for (const auto start = Clock::now();;) {
        Reading reading = readMeters(order.meters, nvml);
        reading.hostSeconds = std::round(secondsSince(start) * 1e4) / 1e4;
        RS_TRY(reply(reading));
        // The gaps grow with the run, so that a soak of days stays at a few thousand readings.
        const double gapSeconds =
            std::clamp(reading.hostSeconds / 200, order.intervalSeconds, std::max(order.intervalSeconds, 120.0));
        pollfd wait{controlFd, POLLIN, 0};
        if (std::string asked; poll(&wait, 1, static_cast<int>(gapSeconds * 1000)) > 0 && !readSome(controlFd, asked))
            return success;
    }
}

Status serve(const Examine& order, Orders&)
{
    Examination found;
    for (const RankProcess& process : order.processes)
        found.processes.emplace_back(readProcess("/", process.pid)).rank = process.rank;
    found.meters = readMeters(order.meters, nvmlFor(order.meters));
    if (order.rasPort != 0)
        found.ras = excerpt(askRas("/proc/self", loopback, order.rasPort, {}, "STATUS"), 64 * kibibyte);
    return reply(found);
}

int freeRasPort()
{
    // Below the ephemeral range, so that no connection takes the port before NCCL does.
    constexpr int first = 20000;
    constexpr int count = 8000;
    for (int attempt = 0; attempt < 20; ++attempt)
        if (const int port = first + static_cast<int>(parseInteger(randomHex(2), 16).value_or(0) % count);
            listenAt(loopback, port))
            return port;
    return 0;
}

} // namespace ringside
