#pragma once

// The node's CUDA driver and NCCL, bound at run time.

#include "agent/host/shared_library.h"

#include <climits>
#include <cuda.h>
#include <nccl.h>

namespace ringside {

struct CudaApi {
    static Result<CudaApi> load();
    [[nodiscard]] Status check(CUresult result, const char* action) const;

    SharedLibrary library;
    decltype(&cuInit) init{};
    decltype(&cuDriverGetVersion) driverGetVersion{};
    decltype(&cuDeviceGetCount) deviceGetCount{};
    decltype(&cuDeviceGet) deviceGet{};
    decltype(&cuDevicePrimaryCtxRetain) primaryCtxRetain{};
    decltype(&cuCtxSetCurrent) ctxSetCurrent{};
    decltype(&cuMemAlloc) memAlloc{};
    decltype(&cuMemFree) memFree{};
    decltype(&cuMemsetD8Async) memsetAsync{};
    decltype(&cuMemcpyHtoDAsync) copyToDevice{};
    decltype(&cuMemcpyDtoHAsync) copyToHost{};
    decltype(&cuMemcpyDtoDAsync) copyOnDevice{};
    decltype(&cuStreamCreate) streamCreate{};
    decltype(&cuStreamQuery) streamQuery{};
    decltype(&cuStreamSynchronize) streamSynchronize{};
    decltype(&cuEventCreate) eventCreate{};
    decltype(&cuEventRecord) eventRecord{};
    decltype(&cuEventQuery) eventQuery{};
    decltype(&cuEventElapsedTime) eventElapsedTime{};
    decltype(&cuModuleLoadData) moduleLoadData{};
    decltype(&cuModuleGetFunction) moduleGetFunction{};
    decltype(&cuLaunchKernel) launchKernel{};
    // Null before CUDA 11.4.
    decltype(&cuStreamBeginCapture) beginCapture{};
    decltype(&cuStreamEndCapture) endCapture{};
    decltype(&cuGraphInstantiateWithFlags) graphInstantiate{};
    decltype(&cuGraphLaunch) graphLaunch{};
    decltype(&cuGraphExecDestroy) graphExecDestroy{};
    decltype(&cuGraphDestroy) graphDestroy{};
};

inline CUdeviceptr deviceAddress(const void* pointer)
{
    return reinterpret_cast<CUdeviceptr>(pointer);
}

// ncclConfig_t as of 2.30. An older library reads only the part it knows, and the header may be older still.
struct NcclConfig {
    static constexpr int unset = INT_MIN;

    std::size_t size = sizeof(NcclConfig);
    unsigned magic = 0xcafebeef;
    unsigned version = 23007;
    int blocking = 1;
    int cgaClusterSize = unset;
    int minCtas = unset;
    int maxCtas = unset;
    const char* netName = nullptr;
    int splitShare = unset;
    int trafficClass = unset;
    const char* commName = nullptr;
    int collnetEnable = unset;
    int ctaPolicy = unset;
    int shrinkShare = unset;
    int nvlsCtas = unset;
    int channelsPerNetPeer = unset;
    int nvlinkCentricSched = 1; // as nccl-tests sets it
    int graphUsageMode = unset;
    int rmaContexts = unset;
    int maxP2pPeers = unset;
    int graphStreamOrdering = unset;
};
static_assert(sizeof(NcclConfig) == 96);

struct NcclApi {
    static Result<NcclApi> load(const std::string& named);
    [[nodiscard]] Error describe(ncclResult_t result, const char* action) const;

    SharedLibrary library;
    int version = 0;
    decltype(&ncclGetUniqueId) getUniqueId{};
    decltype(&ncclGetErrorString) getErrorString{};
    decltype(&ncclCommInitRank) commInitRank{};
    decltype(&ncclCommDestroy) commDestroy{};
    decltype(&ncclCommGetAsyncError) getAsyncError{};
    decltype(&ncclGroupStart) groupStart{};
    decltype(&ncclGroupEnd) groupEnd{};
    decltype(&ncclAllReduce) allReduce{};
    decltype(&ncclAllGather) allGather{};
    decltype(&ncclReduceScatter) reduceScatter{};
    decltype(&ncclBroadcast) broadcast{};
    decltype(&ncclReduce) reduce{};
    decltype(&ncclSend) send{};
    decltype(&ncclRecv) recv{};
    // Null in a library that is too old.
    ncclResult_t (*createPreMulSum)(ncclRedOp_t*, void*, ncclDataType_t, int, ncclComm_t){};
    const char* (*getLastError)(ncclComm_t){};
    ncclResult_t (*commInitRankConfig)(ncclComm_t*, int, ncclUniqueId, int, NcclConfig*){};
    ncclResult_t (*memAlloc)(void**, std::size_t){};
    ncclResult_t (*memFree)(void*){};
    ncclResult_t (*commRegister)(ncclComm_t, void*, std::size_t, void**){};
    ncclResult_t (*commDeregister)(ncclComm_t, void*){};
    ncclResult_t (*windowRegister)(ncclComm_t, void*, std::size_t, void**, int){};
    ncclResult_t (*windowDeregister)(ncclComm_t, void*){};
    decltype(&ncclAllGather) allToAll{};
    decltype(&ncclBroadcast) gather{};
    decltype(&ncclBroadcast) scatter{};
};

} // namespace ringside
