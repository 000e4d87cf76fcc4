#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

#include <map>
#include <sys/types.h>

namespace ringside {

using Variables = std::map<std::string, std::string>;

// Owns a file descriptor.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : m_fd(fd) {}
    Fd(Fd&& other) noexcept : m_fd(other.release()) {}
    Fd& operator=(Fd&& other) noexcept
    {
        reset(other.release());
        return *this;
    }
    ~Fd() { reset(); }

    explicit operator bool() const { return m_fd >= 0; }
    [[nodiscard]] int get() const { return m_fd; }
    int release() { return std::exchange(m_fd, -1); }
    void reset(int fd = -1);

private:
    int m_fd = -1;
};

// Wakes a thread that sleeps in poll(). Safe to call from a signal handler.
class Waker {
public:
    Waker();
    void wake() const;
    void clear() const;
    [[nodiscard]] int fd() const { return m_fd.get(); }

private:
    Fd m_fd;
};

std::string systemError();
std::string systemError(int code);
std::string environmentValue(const char* name);
Variables currentEnvironment();
std::string randomHex(std::size_t bytes);
void raiseOpenFileLimit();

void setNonBlocking(int fd);
// Both ends close on exec.
Result<std::pair<Fd, Fd>> socketPair();
Status writeAll(int fd, std::string_view bytes);
// Appends what one read gives. False at the end of the stream or on an error.
bool readSome(int fd, std::string& buffer);
// Sends what fits without blocking and removes it from the buffer. False once the reader is gone.
bool writeSome(int fd, std::string& buffer);

struct ChildSpec {
    Strings arguments; // the first is the program, looked for on the environment's PATH
    Variables environment;
    std::vector<int> descriptors; // become 0, 1, 2.. in the child; -1 is /dev/null
    bool dieWithParent = false;
};

// The child leads its own process group, so a terminal's Ctrl-C does not reach it.
Result<pid_t> startChild(const ChildSpec& spec);
// "exit status 3", "signal 9 (Killed)".
std::string describeExit(int waitStatus);

} // namespace ringside
