#pragma once

// How the desk and a relay on a login node carry many programs' streams over one. A frame is a kind, a channel, a
// space, a length, a newline and that many bytes.

#include "core/base/result.h"
#include "core/base/text.h"

namespace ringside {

enum class FrameKind : char {
    Start = 'S', // the program's arguments, each ended by a NUL
    Data = 'D',
    Errors = 'W',
    EndInput = 'E',
    Kill = 'K',
    Ended = 'X',
    Ping = 'P',
};

struct Frame {
    FrameKind kind = FrameKind::Ping;
    std::int64_t channel = 0;
    std::string_view bytes;
};

inline void appendFrame(std::string& wire, const Frame& frame)
{
    wire.append(1, static_cast<char>(frame.kind))
        .append(compose("%1 %2\n", frame.channel, frame.bytes.size()))
        .append(frame.bytes);
}

// Hands over the whole frames and removes them from `wire`.
Status takeFrames(std::string& wire, auto&& onFrame)
{
    constexpr std::size_t longestHead = 48;
    constexpr std::int64_t longestFrame = 64 << 20;
    std::string_view rest = wire;
    for (;;) {
        const std::size_t end = rest.substr(0, longestHead).find('\n');
        if (end == std::string_view::npos && rest.size() < longestHead)
            break;
        const Strings head = end > 0 && end < longestHead ? splitWords(rest.substr(1, end - 1), " ") : Strings();
        const std::int64_t length = head.size() == 2 ? parseInteger(head[1]).value_or(-1) : -1;
        if (length < 0 || length > longestFrame)
            return fail("the relay's stream is damaged: %1", printable(excerpt(rest)));
        if (std::ssize(rest) - static_cast<std::int64_t>(end) <= length)
            break;
        onFrame(Frame{static_cast<FrameKind>(rest.front()), parseInteger(head[0]).value_or(-1),
                      rest.substr(end + 1, static_cast<std::size_t>(length))});
        rest.remove_prefix(end + 1 + static_cast<std::size_t>(length));
    }
    wire.erase(0, wire.size() - rest.size());
    return success;
}

} // namespace ringside
