#include "agent/backends/rdma/verbs.h"
#include <sys/resource.h>

namespace ringside {

Result<VerbsApi> VerbsApi::load()
{
    auto library = SharedLibrary::load("libibverbs.so.1");
    if (!library)
        return fail("cannot load libibverbs: %1", library.error().message);
    VerbsApi api;
    const auto bind = [&](auto& slot, const char* symbol) { library->bindVersion(slot, symbol, "IBVERBS_1.1"); };
    bind(api.getDeviceList, "ibv_get_device_list");
    bind(api.freeDeviceList, "ibv_free_device_list");
    bind(api.openDevice, "ibv_open_device");
    bind(api.closeDevice, "ibv_close_device");
    bind(api.queryPort, "ibv_query_port");
    bind(api.queryGid, "ibv_query_gid");
    bind(api.allocPd, "ibv_alloc_pd");
    bind(api.deallocPd, "ibv_dealloc_pd");
    bind(api.regMr, "ibv_reg_mr");
    bind(api.deregMr, "ibv_dereg_mr");
    bind(api.createCq, "ibv_create_cq");
    bind(api.destroyCq, "ibv_destroy_cq");
    bind(api.createQp, "ibv_create_qp");
    bind(api.modifyQp, "ibv_modify_qp");
    bind(api.destroyQp, "ibv_destroy_qp");
    bind(api.statusText, "ibv_wc_status_str");
    library->bindIfPresent(api.regMrIova, "ibv_reg_mr_iova2");
    library->bindIfPresent(api.regDmaBufMr, "ibv_reg_dmabuf_mr");
    RS_TRY(library->complete());
    return api;
}

Error failToCreate(EndReport& report, const char* call)
{
    const int code = errno;
    rlimit limit{};
    getrlimit(RLIMIT_MEMLOCK, &limit);
    if ((code == ENOMEM || code == EPERM) && limit.rlim_cur != RLIM_INFINITY)
        return failAs(
            report, FlowFault::Memlock,
            fail("%1 failed: %2; a process may lock %3", call, systemError(code), formatBytes(limit.rlim_cur)));
    return failAs(report, FlowFault::NoVerbs, fail("%1 failed: %2", call, systemError(code)));
}

} // namespace ringside
