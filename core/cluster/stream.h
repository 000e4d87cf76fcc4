#pragma once

#include "core/base/posix.h"
#include "core/base/units.h"

#include <memory>
#include <stop_token>

namespace ringside {

struct Traffic {
    std::string outgoing;
    std::string incoming;
    std::string errors; // the end of the program's stderr
};

// The standard streams of a program that runs somewhere. Only one thread may use it.
class Stream {
public:
    virtual ~Stream() = default;

    // Moves what it can, after waiting up to `timeout` or for the waker if there is nothing to move. With
    // `reading` off it leaves input where it is. False once the program's output has ended.
    virtual bool pump(Traffic& traffic, bool reading, const Waker& waker, Milliseconds timeout) = 0;
    virtual void closeInput() = 0;
};

inline void keepTail(std::string& text)
{
    constexpr std::size_t limit = 4096;
    text.erase(0, text.size() - std::min(text.size(), limit));
}

Result<std::unique_ptr<Stream>> startLocalProgram(const Strings& arguments);
// All that the program prints. It fails when that is nothing and the program has complained.
Result<std::string> outputOf(Stream& program, double seconds, const std::stop_token& stop);

} // namespace ringside
