#pragma once

#include "agent/host/shared_library.h"
#include "core/protocol/flow_messages.h"
#include <infiniband/verbs.h>

namespace ringside {

// The host's libibverbs, bound at run time.
struct VerbsApi {
    static Result<VerbsApi> load();

    decltype(&ibv_get_device_list) getDeviceList{};
    decltype(&ibv_free_device_list) freeDeviceList{};
    decltype(&ibv_open_device) openDevice{};
    decltype(&ibv_close_device) closeDevice{};
    int (*queryPort)(ibv_context*, std::uint8_t, ibv_port_attr*){};
    decltype(&ibv_query_gid) queryGid{};
    decltype(&ibv_alloc_pd) allocPd{};
    decltype(&ibv_dealloc_pd) deallocPd{};
    ibv_mr* (*regMr)(ibv_pd*, void*, std::size_t, int){};
    decltype(&ibv_dereg_mr) deregMr{};
    decltype(&ibv_create_cq) createCq{};
    decltype(&ibv_destroy_cq) destroyCq{};
    decltype(&ibv_create_qp) createQp{};
    decltype(&ibv_modify_qp) modifyQp{};
    decltype(&ibv_destroy_qp) destroyQp{};
    decltype(&ibv_wc_status_str) statusText{};
    // Null in a library that is too old.
    ibv_mr* (*regMrIova)(ibv_pd*, void*, std::size_t, std::uint64_t, unsigned){};
    ibv_mr* (*regDmaBufMr)(ibv_pd*, std::uint64_t, std::size_t, std::uint64_t, int, int){};
};

template <class Object>
using VerbsObject = std::unique_ptr<Object, int (*)(Object*)>;

// Sets the report's fault, and gives the error to return.
inline Error failAs(EndReport& report, FlowFault fault, Error error)
{
    report.fault = fault;
    return error;
}

// For a call that pins memory and has set errno.
Error failToCreate(EndReport& report, const char* call);

} // namespace ringside
