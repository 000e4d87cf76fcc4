// Hides a machine's real GPUs from tests that use the fake CUDA. With FAKE_NVML set, it describes that one's GPUs.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

std::uint64_t setting(const char* name, std::uint64_t fallback)
{
    return std::getenv(name) != nullptr ? std::strtoull(std::getenv(name), nullptr, 0) : fallback;
}

template <class T>
int answer(T* out, std::uint64_t value)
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
// With FAKE_NVML=2 it lists a tray of four in an NVLink domain, in the opposite order to CUDA's.
int nvmlDeviceGetCount_v2(unsigned* count)
{
    return answer(count, setting("FAKE_NVML", 0) == 2 ? 4 : 0);
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, const char** device)
{
    *device = &"3210"[index];
    return 0;
}

int nvmlDeviceGetName(void*, char* name, unsigned size)
{
    return std::snprintf(name, size, "Test double") < 0 ? 1 : 0;
}

int nvmlDeviceGetPciInfo_v3(const char* device, char* busId)
{
    return std::snprintf(busId, 16, "0000:0%c:00.0", *device) < 0 ? 1 : 0;
}

int nvmlDeviceGetGpuFabricInfo(void*, unsigned* clusterStatusCliqueState)
{
    return setting("FAKE_NVML", 0) != 2
               ? 3
               : answer(clusterStatusCliqueState, 1) + answer(clusterStatusCliqueState + 5, 7) +
                     answer(clusterStatusCliqueState + 6, 3);
}

int nvmlDeviceGetFieldValues(void*, int, unsigned* field)
{
    return setting("FAKE_NVML", 0) != 2 ? 3 : answer(field + 7, 0) + answer(field + 8, field[0] == 91 ? 18 : 53125);
}

int nvmlDeviceGetMemoryInfo(void*, std::uint64_t* totalFreeUsed)
{
    return answer(totalFreeUsed + 1, setting("FAKE_FREE_MIB", 16000) << 20U);
}
int nvmlDeviceGetSerial(const char* busId, char* serial, unsigned size)
{
    return std::snprintf(serial, size, "%d%.2s", static_cast<int>(setting("FAKE_SERIAL", 1650)), busId + 5) < 0 ? 1 : 0;
}
int nvmlEventSetCreate(int** xid)
{
    *xid = new int();
    return 0;
}
// GPU 1 raises FAKE_XID once.
int nvmlDeviceRegisterEvents(const char* busId, std::uint64_t, int* xid)
{
    return answer(xid, busId[6] == '1' ? setting("FAKE_XID", 0) : 0);
}
int nvmlEventSetWait_v2(int* xid, std::uint64_t* deviceTypeXid, unsigned)
{
    return *xid == 0 ? 10 : answer(deviceTypeXid + 2, static_cast<std::uint64_t>(*xid)) + answer(xid, 0);
}
int nvmlDeviceGetTemperature(void*, int, unsigned* celsius)
{
    return answer(celsius, 91);
}
int nvmlDeviceGetClockInfo(void*, int, unsigned* megahertz)
{
    return answer(megahertz, 420);
}
int nvmlDeviceGetCurrentClocksThrottleReasons(void*, std::uint64_t* reasons)
{
    return answer(reasons, setting("FAKE_THROTTLE", 0));
}
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)
