#include "core/backends/backend.h"

namespace ringside {

Backend describeGpu()
{
    Backend backend = describeNccl(); // for its choice of GPUs
    backend.kind = BackendKind::Gpu;
    backend.onlyGpus = true;
    backend.band = BandModel::None;
    return backend;
}

} // namespace ringside
