#include "core/base/text.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>

namespace ringside {
namespace {

char lowerCase(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

std::string_view takeDigits(std::string_view& text)
{
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    std::string_view digits = text.substr(0, length);
    text.remove_prefix(length);
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), length));
    return digits;
}

} // namespace

std::string lower(std::string_view text)
{
    std::string out(text);
    std::ranges::transform(out, out.begin(), lowerCase);
    return out;
}

std::string upper(std::string_view text)
{
    std::string out(text);
    for (char& c : out)
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c;
    return out;
}

bool containsIgnoringCase(std::string_view text, std::string_view lowerCasePart)
{
    return lowerCasePart.empty() ||
           std::search(text.begin(), text.end(), lowerCasePart.begin(), lowerCasePart.end(),
                       [](char c, char wanted) { return lowerCase(c) == wanted; }) != text.end();
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to)
{
    std::string out;
    for (std::size_t hit = 0; !from.empty() && (hit = text.find(from)) != std::string_view::npos;) {
        out.append(text.substr(0, hit)).append(to);
        text.remove_prefix(hit + from.size());
    }
    return out.append(text);
}

std::string join(const Strings& parts, std::string_view separator)
{
    std::string out;
    for (const std::string& part : parts)
        out.append(&part == parts.data() ? "" : separator).append(part);
    return out;
}

std::string joinNumbers(const std::vector<int>& numbers, std::string_view separator)
{
    Strings parts;
    for (const int number : numbers)
        parts.push_back(std::to_string(number));
    return join(parts, separator);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t hit = 0; (hit = text.find(separator)) != std::string_view::npos; text.remove_prefix(hit + 1))
        parts.push_back(text.substr(0, hit));
    parts.push_back(text);
    return parts;
}

Strings splitWords(std::string_view text, std::string_view separators)
{
    Strings words;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view word = trim(text.substr(0, end)); !word.empty())
            words.emplace_back(word);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return words;
}

std::string excerpt(std::string_view text, std::size_t limit)
{
    if (text.size() <= limit)
        return printable(text);
    while (limit > 0 && (static_cast<unsigned char>(text[limit]) & 0xc0U) == 0x80U)
        --limit; // not inside a UTF-8 sequence
    return printable(text.substr(0, limit)) + "...";
}

std::string printable(std::string_view text)
{
    std::string out;
    int continuing = 0; // bytes that a UTF-8 character still has to come
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool tail = (byte & 0xc0U) == 0x80;
        // A C1 control is U+0080 to U+009F, or to an 8-bit terminal such a byte by itself.
        if (tail && byte < 0xa0 && (continuing == 0 || out.back() == '\xc2'))
            out.replace(out.size() - (continuing == 0 ? 0 : 1), 1, "\\x" + toHex({&c, 1}));
        else
            out += (byte < 0x20 && c != '\n') || c == 0x7f ? (isSpace(c) ? ' ' : '?') : c;
        continuing = tail ? std::max(continuing - 1, 0) : byte >= 0xc2 && byte <= 0xf4 ? std::countl_one(byte) - 1 : 0;
    }
    return out;
}

std::optional<std::int64_t> parseInteger(std::string_view text, int base)
{
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> parseReal(std::string_view text)
{
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = error == std::errc() && end == text.data() + text.size();
    return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string formatFixed(double value, int decimals)
{
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed, decimals).ptr};
}

std::string formatShortest(double value)
{
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed).ptr};
}

std::string toHex(std::string_view bytes)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string out;
    for (const char c : bytes) {
        out += digits[static_cast<unsigned char>(c) >> 4U];
        out += digits[static_cast<unsigned char>(c) & 15U];
    }
    return out;
}

std::optional<std::string> fromHex(std::string_view hex)
{
    std::string out;
    for (; !hex.empty(); hex.remove_prefix(2)) {
        const auto byte = parseInteger(hex.substr(0, 2), 16);
        if (hex.size() < 2 || !byte || *byte < 0)
            return std::nullopt;
        out += static_cast<char>(*byte);
    }
    return out;
}

std::string contentHash(std::string_view bytes)
{
    std::uint64_t hash = bytes.size();
    for (std::size_t i = 0; i < bytes.size(); i += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + i, std::min<std::size_t>(8, bytes.size() - i));
        hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
        hash ^= hash >> 29U;
    }
    std::string raw(sizeof hash, '\0');
    std::memcpy(raw.data(), &hash, sizeof hash);
    return toHex(raw);
}

bool naturalLess(std::string_view a, std::string_view b)
{
    const bool plainOrder = a < b;
    while (!a.empty() && !b.empty()) {
        if (isDigit(a.front()) && isDigit(b.front())) {
            const std::string_view x = takeDigits(a);
            const std::string_view y = takeDigits(b);
            if (x != y)
                return x.size() != y.size() ? x.size() < y.size() : x < y;
        } else if (a.front() != b.front()) {
            return a.front() < b.front();
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? plainOrder : a.empty();
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerCase(c) == lowerCase(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

std::string nearest(std::string_view word, const Strings& candidates)
{
    const std::string start = lower(word.substr(0, 100));
    const auto cost = [&](const std::string& candidate) {
        // A shortened name ("iter") is nearer to its long form than edits alone would say.
        const bool shortened = start.size() >= 3 && containsIgnoringCase(candidate, start);
        const std::size_t edits = editDistance(start, candidate);
        return std::pair(shortened ? std::min<std::size_t>(edits, 2) : edits, edits);
    };
    return candidates.empty() ? std::string() : *std::ranges::min_element(candidates, {}, cost);
}

} // namespace ringside
