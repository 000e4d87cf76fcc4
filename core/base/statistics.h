#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

// Each gives zero when there are too few values.
namespace ringside {

using Values = std::vector<double>;

inline double meanOf(const Values& values)
{
    return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// The value at that share of the way from the least to the greatest, rounding up.
inline double quantileOf(Values values, double share)
{
    if (values.empty())
        return 0;
    const auto place = values.begin() + std::lround(std::ceil(share * static_cast<double>(values.size() - 1)));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

inline double medianOf(const Values& values)
{
    return quantileOf(values, 0.5);
}

// The standard error of the mean.
inline double errorOfMean(const Values& values)
{
    const double mean = meanOf(values);
    const auto count = static_cast<double>(values.size());
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return count < 2 ? 0 : std::sqrt(squares / (count - 1) / count);
}

// From the logarithm of a ratio.
inline double asPercent(double logRatio)
{
    return std::round(std::expm1(logRatio) * 1e4) / 100;
}

} // namespace ringside
