// Hides a machine's real GPUs from tests that use the fake CUDA. With FAKE_NVML set, it describes that one's GPUs.

#include <cstdint>
#include <cstdlib>

namespace {

std::uint64_t setting(const char* name, std::uint64_t fallback)
{
    return std::getenv(name) != nullptr ? std::strtoull(std::getenv(name), nullptr, 0) : fallback;
}

template <class T>
int give(T* out, std::uint64_t value)
{
    *out = static_cast<T>(value);
    return 0;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter): the names are NVML's
extern "C" {

int nvmlInit_v2()
{
    return setting("FAKE_NVML", 0) != 0 ? 0 : 9;
}
int nvmlDeviceGetHandleByPciBusId_v2(const char* id, const char** device)
{
    *device = id;
    return 0;
}
int nvmlDeviceGetMemoryInfo(void*, std::uint64_t* totalFreeUsed)
{
    return give(totalFreeUsed + 1, setting("FAKE_FREE_MIB", 16000) << 20U);
}
int nvmlDeviceGetTemperature(void*, int, unsigned* celsius)
{
    return give(celsius, 91);
}
int nvmlDeviceGetClockInfo(void*, int, unsigned* megahertz)
{
    return give(megahertz, 420);
}
int nvmlDeviceGetCurrentClocksThrottleReasons(void*, std::uint64_t* reasons)
{
    return give(reasons, setting("FAKE_THROTTLE", 0));
}
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)
