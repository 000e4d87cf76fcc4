#pragma once

#include "agent/host/shared_library.h"

namespace ringside {

// `named` is a file or a folder. When it is empty, the loader's path comes first and then the usual places.
Result<SharedLibrary> loadNcclLibrary(const std::string& named);
// 0 when the library does not say.
// It is no part of the driver, so it is looked for in the same places.
Result<SharedLibrary> loadCublas();
int ncclVersionOf(const SharedLibrary& library);

} // namespace ringside
