#include "core/base/units.h"

#include "core/base/text.h"

#include <array>
#include <cmath>
#include <ctime>

namespace ringside {
namespace {

std::string formatTime(const std::tm& parts, const char* format)
{
    std::array<char, 64> buffer{};
    return {buffer.data(), std::strftime(buffer.data(), buffer.size(), format, &parts)};
}

} // namespace

Result<std::uint64_t> parseSize(std::string_view text)
{
    text = trim(text);
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parseReal(text.substr(0, digits));
    std::string unit = lower(trim(text.substr(digits)));
    int power = 0;
    if (const std::size_t letter = std::string_view("kmgt").find(unit.empty() ? '?' : unit.front());
        letter != std::string_view::npos) {
        power = static_cast<int>(letter) + 1;
        unit.erase(0, unit.size() > 1 && unit[1] == 'i' ? 2 : 1);
    }
    if (!number || !(unit.empty() || unit == "b"))
        return fail("'%1' is not a size; write it like 8, 64K, 1.5M or 8G", excerpt(text));
    const double bytes = std::ldexp(*number, 10 * power);
    if (bytes > std::ldexp(1.0, 40))
        return fail("'%1' is over the limit of 1T", excerpt(text));
    return static_cast<std::uint64_t>(bytes);
}

std::string sizeAsOption(std::uint64_t bytes)
{
    for (const auto& [unit, suffix] : {std::pair(gibibyte, "G"), {mebibyte, "M"}, {kibibyte, "K"}})
        if (bytes != 0 && bytes % unit == 0)
            return std::to_string(bytes / unit) + suffix;
    return std::to_string(bytes);
}

std::string formatBytes(std::uint64_t bytes)
{
    for (const auto& [unit, suffix] : {std::pair(gibibyte, " GiB"), {mebibyte, " MiB"}, {kibibyte, " KiB"}})
        if (bytes >= unit)
            return formatFixed(static_cast<double>(bytes) / static_cast<double>(unit), bytes % unit == 0 ? 0 : 1) +
                   suffix;
    return std::to_string(bytes) + " B";
}

std::string formatDuration(double seconds)
{
    if (seconds < 9.95)
        return formatFixed(seconds, 1) + " s";
    const auto whole = std::llround(seconds);
    if (whole < 60)
        return compose("%1 s", whole);
    if (whole < 3600)
        return compose("%1 min %2 s", whole / 60, whole % 60);
    return compose("%1 h %2 min", whole / 3600, whole % 3600 / 60);
}

std::string formatMeasure(double value)
{
    const double size = std::abs(value);
    if (!(size > 0 && size < 1))
        return formatFixed(value, 2);
    return formatFixed(value, std::min(7, 2 - static_cast<int>(std::floor(std::log10(size)))));
}

std::int64_t unixSecondsNow()
{
    return std::time(nullptr);
}

std::string formatLocalTime(std::int64_t unixSeconds, const char* format)
{
    const std::time_t time = unixSeconds;
    std::tm parts{};
    localtime_r(&time, &parts);
    return formatTime(parts, format);
}

std::string formatUtcTime(std::int64_t unixSeconds)
{
    const std::time_t time = unixSeconds;
    std::tm parts{};
    gmtime_r(&time, &parts);
    return formatTime(parts, "%Y-%m-%dT%H:%M:%SZ");
}

} // namespace ringside
