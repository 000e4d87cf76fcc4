// A CUDA driver whose GPUs are host memory, so that the NCCL back end's own logic runs where there is no GPU.
// Work is done at once. It loads no kernels, which also exercises validation on the host.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <thread>
#include <vector>

namespace {

using Graph = std::vector<std::function<void()>>;
using Moment = std::chrono::steady_clock::time_point;

Graph* capturing = nullptr;
bool launching = false;
thread_local int currentGpu = 0;
thread_local Moment workClock;

int setting(const char* name, int fallback)
{
    const char* value = std::getenv(name);
    return value != nullptr ? std::atoi(value) : fallback;
}

template <class T>
int give(T* out, T value)
{
    *out = value;
    return 0;
}

} // namespace

// The fake NCCL puts its work on the "stream" through this.
void fakeEnqueue(const std::function<void()>& work)
{
    capturing != nullptr ? capturing->push_back(work) : work();
}

// For the fake cuBLAS. Gives the GPU that the work is on.
int fakeSpend(long nanoseconds)
{
    if (const int status = setting("FAKE_GEMM_EXIT", 0); status != 0)
        std::_Exit(status);
    workClock += std::chrono::nanoseconds(nanoseconds);
    return currentGpu;
}

bool fakeIsInAGraph()
{
    return launching;
}

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter): the names are CUDA's
extern "C" {

int cuInit(unsigned)
{
    if (setting("FAKE_TELL_CALLS", 0) != 0)
        std::puts("cuInit");
    std::this_thread::sleep_for(std::chrono::milliseconds(setting("FAKE_CUDA_INIT_MS", 0)));
    return setting("FAKE_CUDA_INIT_ERROR", 0);
}
int cuGetErrorString(int code, const char** text)
{
    return give(text, code == 802 ? "system not yet initialized"
                      : code == 2 ? "out of memory"
                                  : "a PTX JIT compilation failed");
}
int cuDriverGetVersion(int* version)
{
    return give(version, 12040);
}
int cuDeviceGetCount(int* count)
{
    return give(count, setting("FAKE_GPUS", 4));
}
int cuDeviceGet(int* device, int ordinal)
{
    return give(device, ordinal);
}
int cuDeviceGetName(char* name, int size, int)
{
    return std::snprintf(name, static_cast<std::size_t>(size), "Test double") < 0 ? 1 : 0;
}
int cuDeviceGetPCIBusId(char* id, int size, int device)
{
    return std::snprintf(id, static_cast<std::size_t>(size), "0000:%02x:00.0", device) < 0 ? 1 : 0;
}
int cuDeviceTotalMem_v2(std::size_t* bytes, int)
{
    return give(bytes, static_cast<std::size_t>(setting("FAKE_GPU_MIB", 16384)) << 20U);
}
int cuDeviceGetAttribute(int* value, int attribute, int)
{
    return give(value, attribute == 75 ? 9 : 0);
}
int cuDevicePrimaryCtxRetain(std::intptr_t* context, int device)
{
    return give<std::intptr_t>(context, device + 1);
}
int cuCtxSetCurrent(std::intptr_t context)
{
    return give(&currentGpu, static_cast<int>(context) - 1);
}
int cuMemAlloc_v2(void** memory, std::size_t bytes)
{
    return setting("FAKE_CUDA_ALLOC_ERROR", 0) != 0 ? 2 : give(memory, std::malloc(bytes));
}
int cuMemFree_v2(void* memory)
{
    std::free(memory);
    return 0;
}
int cuMemsetD8Async(void* to, unsigned char value, std::size_t bytes, void*)
{
    std::memset(to, value, bytes);
    return 0;
}
int cuMemcpyDtoDAsync_v2(void* to, const void* from, std::size_t bytes, void*)
{
    fakeEnqueue([=] { std::memmove(to, from, bytes); });
    fakeSpend(static_cast<long>(bytes) / 50);
    return 0;
}
int cuMemcpyHtoD_v2(void* to, const void* from, std::size_t bytes)
{
    return cuMemcpyDtoDAsync_v2(to, from, bytes, nullptr);
}
int cuMemcpyDtoH_v2(void* to, const void* from, std::size_t bytes)
{
    return cuMemcpyDtoDAsync_v2(to, from, bytes, nullptr);
}
int cuDeviceGetByPCIBusId(int* device, const char* id)
{
    return give(device, std::atoi(id + 5));
}
// Only with FAKE_GPU_TESTS, under which the events follow a clock that each piece of work moves on.
int cuMemHostAlloc(void** memory, std::size_t bytes, unsigned)
{
    return setting("FAKE_GPU_TESTS", 0) == 0 ? 801 : give(memory, std::malloc(bytes));
}
int cuMemFreeHost(void* memory)
{
    return cuMemFree_v2(memory);
}
int cuDeviceCanAccessPeer(int* possible, int, int)
{
    return give(possible, 1);
}
int cuCtxEnablePeerAccess(void*, unsigned)
{
    return 0;
}
int cuCtxSynchronize()
{
    return 0;
}
int cuEventSynchronize(Moment*)
{
    return 0;
}
int cuMemcpyHtoDAsync_v2(void* to, const void* from, std::size_t bytes, void*)
{
    return cuMemcpyDtoDAsync_v2(to, from, bytes, nullptr);
}
int cuMemcpyDtoHAsync_v2(void* to, const void* from, std::size_t bytes, void*)
{
    return cuMemcpyDtoDAsync_v2(to, from, bytes, nullptr);
}
int cuStreamCreate(void**, unsigned)
{
    return 0;
}
int cuStreamQuery(void*)
{
    return 0;
}
int cuStreamSynchronize(void*)
{
    return 0;
}
int cuEventCreate(Moment** event, unsigned)
{
    return give(event, new Moment);
}
int cuEventRecord(Moment* event, void*)
{
    return give(event, setting("FAKE_GPU_TESTS", 0) != 0 ? workClock : std::chrono::steady_clock::now());
}
int cuEventQuery(Moment*)
{
    return 0;
}
int cuEventElapsedTime(float* milliseconds, const Moment* start, const Moment* end)
{
    return give(milliseconds, std::chrono::duration<float, std::milli>(*end - *start).count());
}
int cuModuleLoadData(void**, const void*)
{
    return 218;
}
int cuModuleGetFunction(void**, void*, const char*)
{
    return 218;
}
int cuLaunchKernel()
{
    return 218;
}
int cuStreamBeginCapture_v2(void*, int)
{
    return give(&capturing, new Graph);
}
int cuStreamEndCapture(void*, Graph** graph)
{
    return give(graph, capturing) + give<Graph*>(&capturing, nullptr);
}
int cuGraphInstantiateWithFlags(Graph** executable, Graph* graph, unsigned long long)
{
    return give(executable, graph);
}
int cuGraphLaunch(const Graph* graph, void*)
{
    launching = true;
    for (const auto& work : *graph)
        work();
    launching = false;
    return 0;
}
int cuGraphExecDestroy(Graph*)
{
    return 0;
}
int cuGraphDestroy(Graph* graph)
{
    delete graph;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)
