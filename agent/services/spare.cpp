#include "agent/host/gpus.h"
#include "agent/host/nccl_search.h"
#include "agent/services/service.h"
#include "core/base/files.h"
#include "core/base/posix.h"

#include <thread>

namespace ringside {

int sparesWanted(const StartSpares& order)
{
    constexpr const char* filter = "CUDA_VISIBLE_DEVICES";
    std::ptrdiff_t count = std::ranges::count_if(listFolder("/dev"), [](const Path& device) {
        return device.filename().native().starts_with("nvidia") && parseInteger(device.filename().native().substr(6));
    });
    const auto chosen = order.variables.find(filter);
    if (chosen != order.variables.end() || std::getenv(filter) != nullptr)
        count =
            std::ssize(splitWords(chosen != order.variables.end() ? chosen->second : environmentValue(filter), ","));
    return std::min(static_cast<int>(count), order.most > 0 ? order.most : 64);
}

Status serve(const StartSpares& order, Orders& orders)
{
    // On a thread, so that a driver which hangs is met by the rank, in the phase that names it.
    if (const auto cuda = SharedLibrary::load(cudaFileName))
        std::thread([library = *cuda] { library.call("cuInit", 0U); }).detach();
    std::ignore = loadNcclLibrary(order.ncclLibrary);
    const DeskMessage next = RS_TRY(orders.next());
    const auto* spawn = std::get_if<Spawn>(&next);
    return spawn != nullptr ? serve(*spawn, orders) : fail("a spare can only become a rank");
}

} // namespace ringside
