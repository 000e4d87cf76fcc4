#pragma once

#include "core/ingest/facts.h"

#include <charconv>
#include <cstring>

namespace ringside {

// Where a line is. A Quote is made from it only when the line is worth keeping.
struct LinePlace {
    const std::string& source;
    std::uint64_t number = 0;
    std::string_view text;

    [[nodiscard]] Quote quote() const { return {source, number, excerpt(trim(text), 600)}; }
    [[nodiscard]] Stated stating(std::string_view value) const { return {std::string(value.substr(0, 300)), quote()}; }
};

// Reads a line from left to right. Runs of spaces count as one, since pasting collapses them.
class Scanner {
public:
    explicit Scanner(std::string_view text) : m_rest(text) {}

    [[nodiscard]] std::string_view rest() const { return trim(m_rest); }

    // Moves past the text if it comes next.
    [[gnu::always_inline]] bool take(std::string_view text) // inlined, a literal is compared without a call
    {
        skipSpaces();
        if (m_rest.size() < text.size() || std::memcmp(m_rest.data(), text.data(), text.size()) != 0)
            return false;
        m_rest.remove_prefix(text.size());
        return true;
    }

    // Moves past the text if it comes anywhere.
    bool seek(std::string_view text)
    {
        const std::size_t at = m_rest.find(text);
        m_rest.remove_prefix(at == std::string_view::npos ? 0 : at + text.size());
        return at != std::string_view::npos;
    }

    std::string_view word()
    {
        skipSpaces();
        std::size_t end = 0;
        while (end < m_rest.size() && !isSpace(m_rest[end]))
            ++end;
        return std::exchange(m_rest, m_rest.substr(end)).substr(0, end);
    }

    template <class Number = int>
    std::optional<Number> number()
    {
        skipSpaces();
        Number value{};
        const auto [end, error] = std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), value);
        if (error != std::errc())
            return std::nullopt;
        m_rest.remove_prefix(static_cast<std::size_t>(end - m_rest.data()));
        return value;
    }

    // The number after the next occurrence of a label, or -1.
    int numberAfter(std::string_view label) { return seek(label) ? number().value_or(-1) : -1; }

private:
    void skipSpaces()
    {
        std::size_t spaces = 0;
        while (spaces < m_rest.size() && isSpace(m_rest[spaces]))
            ++spaces;
        m_rest.remove_prefix(spaces);
    }

    std::string_view m_rest;
};

// Bounds what a damaged or hostile log can make the parser keep.
inline constexpr int maxRanks = 1 << 17;

inline bool isRank(int number)
{
    return number >= 0 && number < maxRanks;
}

} // namespace ringside
