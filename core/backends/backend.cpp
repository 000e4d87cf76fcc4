#include "core/backends/backend.h"

namespace ringside {

bool Backend::runs(Collective collective) const
{
    Sweep sweep;
    sweep.collectives = {collective};
    return static_cast<bool>(checkSweep(sweep));
}

const Backend* findBackend(std::string_view name)
{
#define RS_BACKEND_ENTRY(kind, name) {name, describe##kind()},
    static const std::map<std::string_view, Backend> all{RINGSIDE_BACKENDS(RS_BACKEND_ENTRY)};
    return all.contains(name) ? &all.at(name) : nullptr;
}

const Backend& backendOf(BackendKind kind, bool gpus)
{
    return *findBackend(nameOf(kind != BackendKind::Auto ? kind : gpus ? BackendKind::Nccl : BackendKind::Tcp));
}

} // namespace ringside
