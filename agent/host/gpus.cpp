#include "agent/host/gpus.h"

#include <array>

namespace ringside {
namespace {

using Text = std::array<char, 128>;
constexpr int cudaNoDevice = 100;
constexpr int cudaStubLibrary = 34;

void askCuda(HostFacts& facts)
{
    const auto cuda = SharedLibrary::load(cudaFileName);
    if (!cuda)
        return;
    cuda->call("cuDriverGetVersion", &facts.cudaDriverVersion);
    if (const int code = cuda->call("cuInit", 0U); code != 0) {
        if (code != cudaNoDevice && code != cudaStubLibrary)
            facts.gpuProblem = describeCudaError(*cuda, code);
        return;
    }
    int count = 0;
    if (facts.gpus.empty())
        cuda->call("cuDeviceGetCount", &count);
    for (int ordinal = 0; ordinal < count; ++ordinal)
        facts.gpus.push_back(describeCudaDevice(*cuda, ordinal));
}

} // namespace

void findGpus(HostFacts& facts, const Nvml* nvml, bool startCuda, const ProbeObserver& onGpu)
{
    if (nvml != nullptr)
        nvml->describeDriver(facts);
    if (nvml != nullptr && std::getenv("CUDA_VISIBLE_DEVICES") == nullptr) // only CUDA knows what that variable leaves
        facts.gpus = nvml->listGpus(onGpu);
    if (facts.gpus.empty() || startCuda)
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
    if (cuda.call("cuDeviceGet", &device, ordinal) == 0) {
        cuda.call("cuDeviceGetName", name.data(), int{name.size() - 1}, device);
        cuda.call("cuDeviceGetPCIBusId", busId.data(), int{busId.size() - 1}, device);
        cuda.call("cuDeviceTotalMem_v2", &memory, device);
        cuda.call("cuDeviceGetAttribute", &major, capabilityMajor, device);
        cuda.call("cuDeviceGetAttribute", &minor, capabilityMinor, device);
    }
    return {name.data(), lower(busId.data()), memory, major * 10 + minor};
}

std::string describeCudaError(const SharedLibrary& cuda, int code)
{
    const char* text = nullptr;
    cuda.call("cuGetErrorString", code, &text);
    return compose("%1 (CUDA error %2)", text != nullptr ? text : "unknown error", code);
}

} // namespace ringside
