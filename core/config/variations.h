#pragma once

#include "core/config/profile.h"

namespace ringside {

// Stands among variables for the profile's setting of that name.
inline constexpr const char* libraryKey = "nccl_library";
inline constexpr const char* usualVariations = "NCCL_ALGO=Ring,Tree NCCL_PROTO=LL,LL128,Simple";
inline constexpr std::size_t mostVariations = 256;

// Every combination of "NAME=a,b NAME=c,d". Values that hold commas are separated by | instead.
Result<std::vector<Variables>> parseVariations(std::string_view text);

} // namespace ringside
