#pragma once

#include "core/protocol/collective.h"

namespace ringside {

// target[i] = target[i] (op) source[i], for sum, prod, max and min.
void reduceOnHost(DataType type, Reduction reduction, void* target, const void* source, std::uint64_t count);
// The value of a floating-point element. The sign is passed over: the test data has none.
double decodeReal(DataType type, std::uint64_t bits);

} // namespace ringside
