#pragma once

#include "core/base/result.h"

#include <chrono>
#include <cstdint>

namespace ringside {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

inline constexpr std::uint64_t kibibyte = 1024;
inline constexpr std::uint64_t mebibyte = 1024 * kibibyte;
inline constexpr std::uint64_t gibibyte = 1024 * mebibyte;

inline double secondsSince(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

// "8", "1.5M", "8G", "2 GiB": powers of 1024, as in nccl-tests.
Result<std::uint64_t> parseSize(std::string_view text);
// The shortest text that parseSize reads back exactly: "32M".
std::string sizeAsOption(std::uint64_t bytes);
// For reading: "32 MiB", "976.5 KiB".
std::string formatBytes(std::uint64_t bytes);
std::string formatDuration(double seconds);
// Two decimals, and more for small values so that a slow link does not read 0.00.
std::string formatMeasure(double value);

std::int64_t unixSecondsNow();
std::string formatLocalTime(std::int64_t unixSeconds, const char* format = "%Y-%m-%d %H:%M:%S");
std::string formatUtcTime(std::int64_t unixSeconds);

} // namespace ringside
