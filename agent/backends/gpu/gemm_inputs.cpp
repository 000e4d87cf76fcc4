#include "agent/backends/gpu/gemm_inputs.h"
#include "agent/bench/pattern.h"
#include <bit>

namespace ringside {

namespace {

std::uint16_t asBfloat(float value)
{
    return static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(value) >> 16U);
}

// Fills both matrices, and gives the whole-number one times the vector.
std::vector<std::int64_t> fillAndMultiply(std::vector<std::uint16_t>& timed, std::vector<std::uint16_t>& whole,
                                          Bits seed, const std::vector<std::int64_t>& vector)
{
    constexpr float toUnitVariance = 1.0F / 147.8F; // of the sum of four bytes
    const std::size_t size = vector.size();
    std::vector<std::int64_t> product(size);
    timed.resize(size * size);
    whole.resize(size * size);
    for (std::size_t column = 0; column < size; ++column) {
        for (std::size_t row = 0; row < size; ++row) {
            const std::size_t place = column * size + row;
            const Bits dice = scramble(seed, place);
            const auto bytes =
                static_cast<float>((dice & 255) + (dice >> 8 & 255) + (dice >> 16 & 255) + (dice >> 24 & 255));
            const auto number = static_cast<std::int64_t>(dice >> 32 & 15) - 8;
            timed[place] = asBfloat((bytes - 510 + static_cast<float>(dice >> 40 & 255) / 256) * toUnitVariance);
            whole[place] = asBfloat(static_cast<float>(number));
            product[row] += number * vector[column];
        }
    }
    return product;
}

} // namespace

GemmInputs::GemmInputs(int side) : size(static_cast<std::size_t>(side))
{
    for (std::size_t column = 0; column < size; ++column)
        weights.push_back(1 + static_cast<std::int64_t>(scramble(0, column) % (1U << 20U)));
    rowSums = fillAndMultiply(timedLeft, wholeLeft, 1, fillAndMultiply(timedRight, wholeRight, 2, weights));
}

std::uint64_t GemmInputs::countWrongRows(std::span<const float> product) const
{
    const auto largest = static_cast<float>(64 * size);
    std::vector<std::int64_t> sums(size);
    std::vector<char> impossible(size);
    for (std::size_t column = 0; column < size; ++column) {
        for (std::size_t row = 0; row < size; ++row) {
            const float value = product[column * size + row];
            const auto whole = std::abs(value) <= largest ? static_cast<std::int64_t>(value) : 0;
            impossible[row] |= static_cast<char>(static_cast<float>(whole) != value);
            sums[row] += whole * weights[column];
        }
    }
    std::uint64_t wrong = 0;
    for (std::size_t row = 0; row < size; ++row)
        wrong += impossible[row] != 0 || sums[row] != rowSums[row] ? 1 : 0;
    return wrong;
}

} // namespace ringside
