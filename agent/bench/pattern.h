#pragma once

// The test data, compiled for the host and for the GPU, so it includes nothing. Every element is a function of its
// place, and a reduction's inputs are chosen so that its result is exact in any order and costs O(1) to predict.

#ifdef __CUDA__
#define RS_ANYWHERE __attribute__((device)) inline
#else
#define RS_ANYWHERE inline
#endif

namespace ringside {

using Bits = unsigned long long;

// After Zero and Copy, in the order of Reduction.
enum class Fill : int { Zero, Copy, Sum, Prod, Max, Min, Avg, MulSum };

inline constexpr int reducedResult = -1;

struct NumberFormat {
    int bytes = 1;
    int exponentBits = 0; // 0 for an integer
    int mantissaBits = 0;
};

struct Pattern {
    Bits seed = 0;
    Bits first = 0; // the index of the first element
    NumberFormat format;
    Fill fill = Fill::Zero;
    int rank = 0; // whose input this is, or reducedResult
    int ranks = 1;
};

RS_ANYWHERE Bits scramble(Bits a, Bits b)
{
    Bits x = (a + 0x9e3779b97f4a7c15ULL * (b + 1)) * 0xd6e8feb86659fd93ULL;
    x = (x ^ (x >> 32U)) * 0xd6e8feb86659fd93ULL;
    return x ^ (x >> 29U);
}

// Rounds to nearest, and a tie to even. The value is not negative.
RS_ANYWHERE Bits encodeReal(NumberFormat format, double value)
{
    Bits wide = 0;
    __builtin_memcpy(&wide, &value, sizeof wide);
    if (format.bytes == 8 || wide == 0)
        return wide;
    const int exponent = static_cast<int>(wide >> 52U) - 1023 + (1 << (format.exponentBits - 1)) - 1;
    const Bits significand = (wide & ((1ULL << 52U) - 1)) | 1ULL << 52U;
    const int dropped = 52 - format.mantissaBits + (exponent < 1 ? 1 - exponent : 0);
    if (dropped > 54)
        return 0;
    const Bits rounded = (significand + (1ULL << (dropped - 1)) - 1 + (significand >> dropped & 1U)) >> dropped;
    return rounded + (exponent < 1 ? 0 : static_cast<Bits>(exponent - 1) << format.mantissaBits);
}

// The nearest value that the format has.
RS_ANYWHERE double roundedTo(NumberFormat format, double value)
{
    if (format.bytes == 8)
        return value;
    const Bits bits = encodeReal(format, value);
    const Bits exponent = bits >> format.mantissaBits;
    const Bits implicit = 1ULL << format.mantissaBits;
    const Bits bias = (1ULL << (format.exponentBits - 1)) - 1;
    const Bits unitBits = ((exponent == 0 ? 1 : exponent) + 1023 - bias - static_cast<Bits>(format.mantissaBits))
                          << 52U;
    double unit = 0;
    __builtin_memcpy(&unit, &unitBits, sizeof unit);
    return unit * static_cast<double>(exponent == 0 ? bits : implicit + (bits & (implicit - 1)));
}

RS_ANYWHERE Bits encodeWhole(NumberFormat format, Bits value)
{
    return format.exponentBits == 0 ? value : encodeReal(format, static_cast<double>(value));
}

// The factor that a rank gives to mulsum.
RS_ANYWHERE Bits mulSumScalar(Bits rank)
{
    return 1 + rank % 2;
}

// Whole numbers below this are exact in the format.
RS_ANYWHERE unsigned exactLimit(NumberFormat format)
{
    if (format.exponentBits == 0)
        return format.bytes == 1 ? 128 : 1U << 20U;
    return 2U << (format.mantissaBits < 19 ? format.mantissaBits : 19);
}

RS_ANYWHERE Bits reductionElement(const Pattern& pattern, Bits hash)
{
    const NumberFormat format = pattern.format;
    const bool whole = format.exponentBits == 0;
    const bool result = pattern.rank == reducedResult;
    const auto ranks = static_cast<unsigned>(pattern.ranks);
    const auto rank = static_cast<unsigned>(pattern.rank);
    const unsigned limit = exactLimit(format);
    const auto dice = static_cast<unsigned>(hash >> 32U);
    const unsigned chosen = static_cast<unsigned>(hash) % ranks;
    const unsigned second = (chosen + 1) % ranks;
    const bool isChosen = rank == chosen;
    const bool isSecond = rank == second && ranks > 1;

    switch (pattern.fill) {
    case Fill::Prod: {
        const Bits value = 1 + dice % (limit / 2 - 1);
        if (result)
            return encodeWhole(format, ranks > 1 ? 2 * value : value);
        return isChosen ? encodeWhole(format, value) : encodeWhole(format, isSecond ? 2 : 1);
    }
    case Fill::Max:
    case Fill::Min: {
        const bool wins = result || isChosen;
        const Bits value = 1 + (wins ? dice : static_cast<unsigned>(scramble(hash, rank))) % (limit / 2 - 1);
        return encodeWhole(format, value + (wins == (pattern.fill == Fill::Max) ? limit / 2 : 0));
    }
    case Fill::MulSum: {
        const Bits value = 1 + dice % (limit / 4 - 1);
        if (result)
            return encodeWhole(format, value * (mulSumScalar(chosen) + (ranks > 1 ? mulSumScalar(second) : 0)));
        return isChosen || isSecond ? encodeWhole(format, value) : 0;
    }
    default:
        break;
    }

    if (whole && pattern.fill == Fill::Sum) // the differences telescope, and every bit takes part
        return result ? scramble(hash, ranks) - scramble(hash, 0) : scramble(hash, rank + 1) - scramble(hash, rank);
    const Bits total = 1 + dice % (limit - 1);
    if (!whole && pattern.fill == Fill::Avg) { // one term only, because each is rounded before it is added
        if (result)                            // NCCL multiplies by 1/n in the data type, where it may be subnormal
            return encodeReal(format, static_cast<double>(total) * roundedTo(format, 1.0 / ranks));
        return isChosen ? encodeWhole(format, total) : 0;
    }
    if (result)
        return encodeWhole(format, pattern.fill == Fill::Avg ? total / ranks : total);
    const Bits turn = (rank + chosen) % ranks;
    return encodeWhole(format, total * (turn + 1) / ranks - total * turn / ranks);
}

RS_ANYWHERE Bits elementAt(const Pattern& pattern, Bits index)
{
    if (pattern.fill == Fill::Zero)
        return 0;
    const Bits hash = scramble(pattern.seed, pattern.first + index);
    const Bits bits =
        pattern.fill == Fill::Copy ? scramble(hash, static_cast<Bits>(pattern.rank)) : reductionElement(pattern, hash);
    return pattern.format.bytes == 8 ? bits : bits & ((1ULL << (8 * pattern.format.bytes)) - 1);
}

RS_ANYWHERE Bits loadElement(const void* data, int bytes, Bits index)
{
    if (bytes == 1)
        return static_cast<const unsigned char*>(data)[index];
    if (bytes == 2)
        return static_cast<const unsigned short*>(data)[index];
    return bytes == 4 ? static_cast<const unsigned*>(data)[index] : static_cast<const Bits*>(data)[index];
}

RS_ANYWHERE void storeElement(void* data, int bytes, Bits index, Bits value)
{
    if (bytes == 1)
        static_cast<unsigned char*>(data)[index] = static_cast<unsigned char>(value);
    else if (bytes == 2)
        static_cast<unsigned short*>(data)[index] = static_cast<unsigned short>(value);
    else if (bytes == 4)
        static_cast<unsigned*>(data)[index] = static_cast<unsigned>(value);
    else
        static_cast<Bits*>(data)[index] = value;
}

// These two visit start, start + step, .. so that GPU threads can share the work.
RS_ANYWHERE void fillElements(void* data, Bits count, const Pattern& pattern, Bits start = 0, Bits step = 1)
{
    for (Bits i = start; i < count; i += step)
        storeElement(data, pattern.format.bytes, i, elementAt(pattern, i));
}

RS_ANYWHERE Bits countWrongElements(const void* data, Bits count, const Pattern& pattern, Bits start = 0, Bits step = 1)
{
    const bool rounded = pattern.fill == Fill::Avg && pattern.format.exponentBits != 0 && pattern.rank == reducedResult;
    const Bits tolerance = rounded ? 2 : 0; // in units of the last place
    Bits wrong = 0;
    for (Bits i = start; i < count; i += step) {
        const Bits found = loadElement(data, pattern.format.bytes, i);
        const Bits expected = elementAt(pattern, i);
        wrong += (found > expected ? found - expected : expected - found) > tolerance ? 1 : 0;
    }
    return wrong;
}

} // namespace ringside
