#pragma once

#include <array>

#include "core/base/named_enum.h"

namespace ringside {

// Each has a driver in agent/backends/NAME/ and a description in core/backends/NAME.cpp.
#define RINGSIDE_BACKENDS(X) X(Nccl, "nccl") X(Tcp, "tcp")

enum class BackendKind { Auto, RINGSIDE_BACKENDS(RS_ENUMERATOR) };
constexpr auto enumNames(BackendKind)
{
    return std::array{"auto", RINGSIDE_BACKENDS(RS_ENUM_NAME)};
}

} // namespace ringside
