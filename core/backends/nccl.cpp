#include "core/backends/backend.h"

#include <numeric>

namespace ringside {
namespace {

Phrase lackOfNccl(std::variant<DataType, Reduction> what, const Ready& oldest)
{
    constexpr int hopper = 90;
    if (const auto* type = std::get_if<DataType>(&what);
        type != nullptr && *type > DataType::Bfloat16 && oldest.gpu.architecture < hopper)
        return phrase("%1 needs Hopper GPUs or later.", nameOf(*type));
    const auto tooOld = [&](auto value) {
        return oldest.ncclVersion >= firstNcclWith(value)
                   ? Phrase()
                   : phrase("%1 needs NCCL %2; the oldest here is %3.", nameOf(value),
                            ncclVersionText(firstNcclWith(value)), ncclVersionText(oldest.ncclVersion));
    };
    return std::visit(tooOld, what);
}

std::vector<int> placeOnGpus(const Profile& profile, const HostSpec& host, const HostFacts& facts, bool)
{
    const auto sharing = static_cast<std::size_t>(profile.ranks.perGpu);
    std::vector<int> gpus = host.gpus;
    if (gpus.empty() && !facts.gpus.empty()) {
        gpus.resize(
            std::max(facts.gpus.size(), (static_cast<std::size_t>(profile.ranks.perHost) + sharing - 1) / sharing));
        std::iota(gpus.begin(), gpus.end(), 0);
    }
    std::vector<int> ranks;
    for (const int gpu : gpus)
        ranks.insert(ranks.end(), sharing, gpu);
    if (const int most = profile.ranks.perHost != 0 ? profile.ranks.perHost : host.slotCount; most != 0)
        ranks.resize(std::min(ranks.size(), static_cast<std::size_t>(most)));
    return ranks;
}

// By nccl-tests' rule, so that the sweeps end alike.
std::uint64_t roomOnGpu(const HostFacts&, const Ready& rank, std::uint64_t sharing, const Sweep& sweep)
{
    const std::uint64_t memory = rank.gpu.memoryBytes / sharing;
    const std::uint64_t reserved =
        (std::min<std::uint64_t>((memory + 16 * gibibyte - 1) / (16 * gibibyte), 4) + 1) * gibibyte;
    return (memory > 2 * reserved ? memory - reserved : memory / 2) / (sweep.checks > 0 ? 3 : 2);
}

} // namespace

Backend describeNccl()
{
    return {.kind = BackendKind::Nccl,
            .usesGpus = true,
            .band = BandModel::Nccl,
            .largestBytes = 4 * gibibyte,
            .checkSweep = [](const Sweep&) -> Status { return success; },
            .lacks = lackOfNccl,
            .place = placeOnGpus,
            .room = roomOnGpu};
}

} // namespace ringside
