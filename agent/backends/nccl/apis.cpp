#include "agent/backends/nccl/apis.h"

#include "agent/host/gpus.h"
#include "agent/host/nccl_search.h"
#include "core/protocol/collective.h"

namespace ringside {

// The symbols are spelt out: the header's macros would pick versions that an older driver lacks.
Result<CudaApi> CudaApi::load()
{
    auto loaded = SharedLibrary::load(cudaFileName);
    if (!loaded)
        return fail("cannot load the CUDA driver: %1", loaded.error().message);
    CudaApi api{*loaded};
    SharedLibrary& library = api.library;
    library.bind(api.init, "cuInit");
    library.bind(api.driverGetVersion, "cuDriverGetVersion");
    library.bind(api.deviceGetCount, "cuDeviceGetCount");
    library.bind(api.deviceGet, "cuDeviceGet");
    library.bind(api.primaryCtxRetain, "cuDevicePrimaryCtxRetain");
    library.bind(api.ctxSetCurrent, "cuCtxSetCurrent");
    library.bind(api.memAlloc, "cuMemAlloc_v2");
    library.bind(api.memFree, "cuMemFree_v2");
    library.bind(api.memsetAsync, "cuMemsetD8Async");
    library.bind(api.copyToDevice, "cuMemcpyHtoDAsync_v2");
    library.bind(api.copyToHost, "cuMemcpyDtoHAsync_v2");
    library.bind(api.copyOnDevice, "cuMemcpyDtoDAsync_v2");
    library.bind(api.streamCreate, "cuStreamCreate");
    library.bind(api.streamQuery, "cuStreamQuery");
    library.bind(api.streamSynchronize, "cuStreamSynchronize");
    library.bind(api.eventCreate, "cuEventCreate");
    library.bind(api.eventRecord, "cuEventRecord");
    library.bind(api.eventQuery, "cuEventQuery");
    library.bind(api.eventElapsedTime, "cuEventElapsedTime");
    library.bind(api.moduleLoadData, "cuModuleLoadData");
    library.bind(api.moduleGetFunction, "cuModuleGetFunction");
    library.bind(api.launchKernel, "cuLaunchKernel");
    library.bindIfPresent(api.beginCapture, "cuStreamBeginCapture_v2");
    library.bindIfPresent(api.endCapture, "cuStreamEndCapture");
    library.bindIfPresent(api.graphInstantiate, "cuGraphInstantiateWithFlags");
    library.bindIfPresent(api.graphLaunch, "cuGraphLaunch");
    library.bindIfPresent(api.graphExecDestroy, "cuGraphExecDestroy");
    library.bindIfPresent(api.graphDestroy, "cuGraphDestroy");
    RS_TRY(library.complete());
    return api;
}

Status CudaApi::check(CUresult result, const char* action) const
{
    if (result == CUDA_SUCCESS)
        return success;
    return fail("%1 failed: %2", action, describeCudaError(library, result));
}

Result<NcclApi> NcclApi::load(const std::string& named)
{
    constexpr int oldestSupported = 2800;
    NcclApi api{RS_TRY(loadNcclLibrary(named))};
    SharedLibrary& library = api.library;
    api.version = ncclVersionOf(library);
    if (api.version == 0)
        return fail("%1 is not an NCCL library", library.path());
    if (api.version < oldestSupported)
        return fail("%1 is NCCL %2; 2.8 or later is needed", library.path(), ncclVersionText(api.version));
    library.bind(api.getUniqueId, "ncclGetUniqueId");
    library.bind(api.getErrorString, "ncclGetErrorString");
    library.bind(api.commInitRank, "ncclCommInitRank");
    library.bind(api.commDestroy, "ncclCommDestroy");
    library.bind(api.getAsyncError, "ncclCommGetAsyncError");
    library.bind(api.groupStart, "ncclGroupStart");
    library.bind(api.groupEnd, "ncclGroupEnd");
    library.bind(api.allReduce, "ncclAllReduce");
    library.bind(api.allGather, "ncclAllGather");
    library.bind(api.reduceScatter, "ncclReduceScatter");
    library.bind(api.broadcast, "ncclBroadcast");
    library.bind(api.reduce, "ncclReduce");
    library.bind(api.send, "ncclSend");
    library.bind(api.recv, "ncclRecv");
    library.bindIfPresent(api.createPreMulSum, "ncclRedOpCreatePreMulSum");
    library.bindIfPresent(api.getLastError, "ncclGetLastError");
    library.bindIfPresent(api.commInitRankConfig, "ncclCommInitRankConfig");
    library.bindIfPresent(api.memAlloc, "ncclMemAlloc");
    library.bindIfPresent(api.memFree, "ncclMemFree");
    library.bindIfPresent(api.commRegister, "ncclCommRegister");
    library.bindIfPresent(api.commDeregister, "ncclCommDeregister");
    library.bindIfPresent(api.windowRegister, "ncclCommWindowRegister");
    library.bindIfPresent(api.windowDeregister, "ncclCommWindowDeregister");
    library.bindIfPresent(api.allToAll, "ncclAlltoAll");
    library.bindIfPresent(api.gather, "ncclGather");
    library.bindIfPresent(api.scatter, "ncclScatter");
    RS_TRY(library.complete());
    return api;
}

Error NcclApi::describe(ncclResult_t result, const char* action) const
{
    // The stock text goes on to advise NCCL_DEBUG, which is already set.
    const std::string_view stock = getErrorString(result);
    const std::string_view kind = stock.substr(0, stock.find(" (run with"));
    const char* last = getLastError != nullptr ? getLastError(nullptr) : nullptr;
    if (last == nullptr || trim(last).empty())
        return fail("%1 failed: %2", action, kind);
    return fail("%1 failed: %2 / %3", action, kind, trim(last));
}

} // namespace ringside
