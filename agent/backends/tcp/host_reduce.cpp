#include "agent/backends/tcp/host_reduce.h"

#include "agent/bench/layout.h"

#include <bit>
#include <cmath>

namespace ringside {
namespace {

// Signed sums wrap, as they do on a GPU.
template <class T>
using Wrapping = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

template <class T>
void combine(void* target, const void* source, std::uint64_t count, const auto& operation)
{
    auto* __restrict out = static_cast<T*>(target);
    const auto* __restrict in = static_cast<const T*>(source);
    for (std::uint64_t i = 0; i < count; ++i)
        out[i] = static_cast<T>(operation(out[i], in[i]));
}

template <class T>
void reduceAs(Reduction reduction, void* target, const void* source, std::uint64_t count)
{
    if (reduction == Reduction::Max)
        combine<T>(target, source, count, [](T a, T b) { return std::max(a, b); });
    else if (reduction == Reduction::Min)
        combine<T>(target, source, count, [](T a, T b) { return std::min(a, b); });
    else if (reduction == Reduction::Prod)
        combine<Wrapping<T>>(target, source, count, std::multiplies<>());
    else
        combine<Wrapping<T>>(target, source, count, std::plus<>());
}

void reduceNarrowReals(DataType type, Reduction reduction, void* target, const void* source, std::uint64_t count)
{
    const NumberFormat format = formatOf(type);
    for (std::uint64_t i = 0; i < count; ++i) {
        double a = decodeReal(type, loadElement(target, format.bytes, i));
        const double b = decodeReal(type, loadElement(source, format.bytes, i));
        reduceAs<double>(reduction, &a, &b, 1);
        storeElement(target, format.bytes, i, encodeReal(format, a));
    }
}

} // namespace

double decodeReal(DataType type, std::uint64_t bits)
{
    const NumberFormat format = formatOf(type);
    const std::uint64_t one = 1ULL << format.mantissaBits;
    const auto exponent = static_cast<int>((bits >> format.mantissaBits) & ((1U << format.exponentBits) - 1));
    const int bias = (1 << (format.exponentBits - 1)) - 1;
    return std::ldexp(static_cast<double>(bits % one + (exponent != 0 ? one : 0)),
                      std::max(exponent, 1) - bias - format.mantissaBits);
}

void reduceOnHost(DataType type, Reduction reduction, void* target, const void* source, std::uint64_t count)
{
    switch (type) {
    case DataType::Int8:
        return reduceAs<std::int8_t>(reduction, target, source, count);
    case DataType::Uint8:
        return reduceAs<std::uint8_t>(reduction, target, source, count);
    case DataType::Int32:
        return reduceAs<std::int32_t>(reduction, target, source, count);
    case DataType::Uint32:
        return reduceAs<std::uint32_t>(reduction, target, source, count);
    case DataType::Int64:
        return reduceAs<std::int64_t>(reduction, target, source, count);
    case DataType::Uint64:
        return reduceAs<std::uint64_t>(reduction, target, source, count);
    case DataType::Float:
        return reduceAs<float>(reduction, target, source, count);
    case DataType::Double:
        return reduceAs<double>(reduction, target, source, count);
    default:
        return reduceNarrowReals(type, reduction, target, source, count);
    }
}

} // namespace ringside
