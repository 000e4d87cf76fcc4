#include "agent/host/gpus.h"

#include <array>

namespace ringside {
namespace {

using Text = std::array<char, 128>;
constexpr int cudaNoDevice = 100;
constexpr int cudaStubLibrary = 34;

// Calls a function that returns 0 for success. Its parameter types are those of the arguments.
template <class... Arguments>
int callStatus(const SharedLibrary& library, const char* symbol, Arguments... arguments)
{
    auto* function = library.find<int(Arguments...)>(symbol);
    return function != nullptr ? function(arguments...) : -1;
}

GpuFacts describeNvmlDevice(const SharedLibrary& nvml, unsigned index)
{
    struct PciInfo {
        std::array<char, 16> busId;
        std::array<unsigned, 32> rest;
    } pci{};
    std::array<unsigned long long, 3> memory{};
    Text name{};
    void* device = nullptr;
    int major = 0;
    int minor = 0;
    if (callStatus(nvml, "nvmlDeviceGetHandleByIndex_v2", index, &device) == 0) {
        callStatus(nvml, "nvmlDeviceGetName", device, name.data(), unsigned{name.size() - 1});
        callStatus(nvml, "nvmlDeviceGetPciInfo_v3", device, &pci);
        callStatus(nvml, "nvmlDeviceGetMemoryInfo", device, memory.data());
        callStatus(nvml, "nvmlDeviceGetCudaComputeCapability", device, &major, &minor);
    }
    return {name.data(), lower(pci.busId.data()), memory[0], major * 10 + minor};
}

// NVML answers without starting CUDA, which takes seconds on a big node.
bool askNvml(HostFacts& facts)
{
    const auto nvml = SharedLibrary::load("libnvidia-ml.so.1");
    if (!nvml || callStatus(*nvml, "nvmlInit_v2") != 0)
        return false;
    Text driver{};
    callStatus(*nvml, "nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size() - 1});
    facts.driver = driver.data();
    callStatus(*nvml, "nvmlSystemGetCudaDriverVersion", &facts.cudaDriverVersion);
    unsigned count = 0;
    if (std::getenv("CUDA_VISIBLE_DEVICES") != nullptr || callStatus(*nvml, "nvmlDeviceGetCount_v2", &count) != 0)
        return false; // only CUDA knows what that variable leaves
    for (unsigned index = 0; index < count; ++index)
        facts.gpus.push_back(describeNvmlDevice(*nvml, index));
    return count > 0;
}

void askCuda(HostFacts& facts)
{
    const auto cuda = SharedLibrary::load(cudaFileName);
    if (!cuda)
        return;
    callStatus(*cuda, "cuDriverGetVersion", &facts.cudaDriverVersion);
    if (const int code = callStatus(*cuda, "cuInit", 0U); code != 0) {
        if (code != cudaNoDevice && code != cudaStubLibrary)
            facts.gpuProblem = describeCudaError(*cuda, code);
        return;
    }
    int count = 0;
    callStatus(*cuda, "cuDeviceGetCount", &count);
    for (int ordinal = 0; ordinal < count; ++ordinal)
        facts.gpus.push_back(describeCudaDevice(*cuda, ordinal));
}

} // namespace

void findGpus(HostFacts& facts)
{
    if (!askNvml(facts))
        askCuda(facts);
}

GpuFacts describeCudaDevice(const SharedLibrary& cuda, int ordinal)
{
    constexpr int capabilityMajor = 75;
    constexpr int capabilityMinor = 76;
    Text name{};
    Text busId{};
    std::size_t memory = 0;
    int device = 0;
    int major = 0;
    int minor = 0;
    if (callStatus(cuda, "cuDeviceGet", &device, ordinal) == 0) {
        callStatus(cuda, "cuDeviceGetName", name.data(), int{name.size() - 1}, device);
        callStatus(cuda, "cuDeviceGetPCIBusId", busId.data(), int{busId.size() - 1}, device);
        callStatus(cuda, "cuDeviceTotalMem_v2", &memory, device);
        callStatus(cuda, "cuDeviceGetAttribute", &major, capabilityMajor, device);
        callStatus(cuda, "cuDeviceGetAttribute", &minor, capabilityMinor, device);
    }
    return {name.data(), lower(busId.data()), memory, major * 10 + minor};
}

std::string describeCudaError(const SharedLibrary& cuda, int code)
{
    const char* text = nullptr;
    callStatus(cuda, "cuGetErrorString", code, &text);
    return compose("%1 (CUDA error %2)", text != nullptr ? text : "unknown error", code);
}

} // namespace ringside
