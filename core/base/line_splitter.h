#pragma once

#include <cstring>
#include <string>
#include <string_view>

namespace ringside {

// Turns a stream, cut at any bytes, into lines. A line over the limit arrives in pieces, so memory is bounded.
class LineSplitter {
public:
    explicit LineSplitter(std::size_t limit) : m_limit(limit) {}

    // Calls onLine(text, complete); complete is false for a piece that the limit cut off.
    void feed(std::string_view bytes, auto&& onLine)
    {
        while (!bytes.empty()) {
            const std::size_t room = m_limit - m_partial.size();
            const std::size_t newline = bytes.substr(0, room + 1).find('\n');
            const bool complete = newline != std::string_view::npos;
            if (!complete && bytes.size() <= room) {
                m_partial.append(bytes);
                return;
            }
            const std::string_view piece = bytes.substr(0, complete ? newline : room);
            if (m_partial.empty()) {
                onLine(piece, complete);
            } else {
                onLine(std::string_view(m_partial.append(piece)), complete);
                m_partial.clear();
            }
            bytes.remove_prefix(piece.size() + (complete ? 1 : 0));
        }
    }

    // Delivers a last line that has no newline.
    void finish(auto&& onLine)
    {
        if (!m_partial.empty())
            onLine(std::string_view(m_partial), true);
        m_partial.clear();
    }

private:
    std::size_t m_limit;
    std::string m_partial;
};

} // namespace ringside
