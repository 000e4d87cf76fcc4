#pragma once

#include <array>

#include "core/base/named_enum.h"

namespace ringside {

// Each has a description in core/backends/NAME.cpp. Those that run ranks have a driver in agent/backends/NAME/.
#define RINGSIDE_RANK_BACKENDS(X) X(Nccl, "nccl") X(Tcp, "tcp")
#define RINGSIDE_BACKENDS(X) RINGSIDE_RANK_BACKENDS(X) X(Rdma, "rdma") X(Gpu, "gpu")

enum class BackendKind { Auto, RINGSIDE_BACKENDS(RS_ENUMERATOR) };
constexpr auto enumNames(BackendKind)
{
    return std::array{"auto", RINGSIDE_BACKENDS(RS_ENUM_NAME)};
}

} // namespace ringside
