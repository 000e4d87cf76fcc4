#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ringside {

// Square bf16 matrices, by columns.
struct GemmInputs {
    explicit GemmInputs(int side);

    // The rows of a product of the whole-number matrices that hold a wrong value. Every sum in it is exact in fp32, in
    // any order, so each row's weighted sum is known without multiplying the matrices.
    [[nodiscard]] std::uint64_t countWrongRows(std::span<const float> product) const;

    std::size_t size;
    // Zeros and small whole numbers draw less power and read high, so the timed product has bell-shaped values.
    std::vector<std::uint16_t> timedLeft, timedRight;
    std::vector<std::uint16_t> wholeLeft, wholeRight;
    std::vector<std::int64_t> weights;
    std::vector<std::int64_t> rowSums;
};

} // namespace ringside
