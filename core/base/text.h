#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fields.h"

namespace ringside {

using Strings = std::vector<std::string>;

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool isSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}
inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}
template <class Range, class T>
bool has(const Range& range, const T& value)
{
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}
template <class T, class U>
void addOnce(std::vector<T>& list, const U& value)
{
    if (!has(list, value))
        list.emplace_back(value);
}

inline std::string_view trim(std::string_view text)
{
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool containsIgnoringCase(std::string_view text, std::string_view lowerCasePart);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view separator);
std::string joinNumbers(const std::vector<int>& numbers, std::string_view separator);

// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
// Splits at any of the separators, trims each part and drops empty ones.
Strings splitWords(std::string_view text, std::string_view separators = " \t\r\n");

// Cuts text for quoting in a message.
std::string excerpt(std::string_view text, std::size_t limit = 80);
// Replaces control characters, so that foreign text cannot steer a terminal.
std::string printable(std::string_view text);

// These ignore the locale and accept nothing after the number.
std::optional<std::int64_t> parseInteger(std::string_view text, int base = 10);
std::optional<double> parseReal(std::string_view text);
std::string formatFixed(double value, int decimals);
std::string formatShortest(double value);

std::string toHex(std::string_view bytes);
std::optional<std::string> fromHex(std::string_view hex);
// Names a cache entry and detects damage; it is no defence against forgery.
std::string contentHash(std::string_view bytes);

// node2 sorts before node10.
bool naturalLess(std::string_view a, std::string_view b);
std::size_t editDistance(std::string_view a, std::string_view b);
// The candidate with the fewest edits from the word, ignoring case.
std::string nearest(std::string_view word, const Strings& candidates);

} // namespace ringside
