#include "core/protocol/collective.h"

#include "core/base/phrase.h"

namespace ringside {

unsigned bytesPerElement(DataType type)
{
    constexpr std::array<unsigned, 12> widths{1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1};
    return widths.at(static_cast<std::size_t>(type));
}

bool reduces(Collective collective)
{
    using enum Collective;
    return collective == AllReduce || collective == Reduce || collective == ReduceScatter;
}

bool hasRoot(Collective collective)
{
    using enum Collective;
    return collective == Broadcast || collective == Reduce || collective == Scatter || collective == Gather;
}

bool undefinedInPlace(Collective collective)
{
    using enum Collective;
    return collective == AllToAll || collective == AllToAllV || collective == SendRecv;
}

int firstNcclWith(DataType type)
{
    if (type == DataType::Bfloat16)
        return 21000;
    return type > DataType::Bfloat16 ? 22400 : 0;
}

int firstNcclWith(Reduction reduction)
{
    if (reduction == Reduction::Avg)
        return 21000;
    return reduction == Reduction::MulSum ? 21100 : 0;
}

int ncclVersionCode(std::string_view dotted)
{
    std::array<int, 3> numbers{};
    const auto parts = split(dotted.substr(0, dotted.find_first_not_of("0123456789.")), '.');
    for (std::size_t i = 0; i < std::min(parts.size(), numbers.size()); ++i)
        numbers[i] = static_cast<int>(std::min<std::int64_t>(parseInteger(parts[i]).value_or(0), 99));
    return numbers[0] * (numbers[0] <= 2 && numbers[1] <= 8 ? 1000 : 10000) + numbers[1] * 100 + numbers[2];
}

std::string ncclVersionText(int code)
{
    const int major = code < 10000 ? 1000 : 10000;
    return code <= 0 ? std::string() : compose("%1.%2.%3", code / major, code % major / 100, code % 100);
}

std::string cudaVersionText(int code)
{
    return code <= 0 ? std::string() : compose("%1.%2", code / 1000, code % 1000 / 10);
}

Shape shapeOf(Collective collective, DataType type, std::uint64_t requestedBytes, int ranks)
{
    using enum Collective;
    const std::uint64_t width = bytesPerElement(type);
    const std::uint64_t elements = requestedBytes / width;
    if (collective == AllReduce || collective == Broadcast || collective == Reduce || collective == SendRecv)
        return {elements, elements * width};

    const auto n = static_cast<std::uint64_t>(ranks);
    const std::uint64_t perRank = elements / n / (16 / width) * (16 / width); // blocks start on 16 bytes
    const std::uint64_t total = n * perRank * width;
    if (collective != AllToAllV)
        return {perRank, total};
    std::uint64_t sent = 0;
    for (int distance = 0; distance < ranks; ++distance)
        sent += allToAllVBytes(total, distance, ranks);
    return {perRank, sent};
}

std::uint64_t allToAllVBytes(std::uint64_t totalBytes, int distance, int ranks)
{
    const auto n = static_cast<std::uint64_t>(ranks);
    const std::uint64_t bytes =
        n == 1 ? totalBytes : static_cast<std::uint64_t>(distance) * totalBytes / (n * (n - 1) / 2);
    return bytes / 16 * 16;
}

Bandwidth bandwidthOf(Collective collective, std::uint64_t sizeBytes, int ranks, double timeUs)
{
    if (timeUs <= 0)
        return {};
    const double rate = static_cast<double>(sizeBytes) / timeUs / 1e3;
    const double others = static_cast<double>(ranks - 1) / ranks;
    switch (collective) {
    case Collective::AllReduce:
        return {rate, rate * 2 * others};
    case Collective::Broadcast:
    case Collective::Reduce:
    case Collective::SendRecv:
        return {rate, rate};
    case Collective::Hypercube:
        return {rate * others, rate * others};
    default:
        return {rate, rate * others};
    }
}

} // namespace ringside
