#include "core/base/posix.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <random>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace ringside {
namespace {

std::vector<char*> pointersTo(Strings& strings)
{
    std::vector<char*> pointers;
    for (std::string& text : strings)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

// Runs between fork and exec, so it must not allocate.
void prepareChild(std::vector<int>& descriptors, bool dieWithParent, pid_t parent)
{
    setpgid(0, 0);
    if (dieWithParent && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(127);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    signal(SIGPIPE, SIG_DFL);
    const int count = static_cast<int>(descriptors.size());
    for (int& fd : descriptors) // out of the way first: a source may be another's target
        fd = fcntl(fd < 0 ? open("/dev/null", O_RDWR | O_CLOEXEC) : fd, F_DUPFD_CLOEXEC, count);
    for (int target = 0; target < count; ++target)
        dup2(descriptors[static_cast<std::size_t>(target)], target);
}

} // namespace

void Fd::reset(int fd)
{
    if (m_fd >= 0)
        close(m_fd);
    m_fd = fd;
}

Waker::Waker() : m_fd(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void Waker::wake() const
{
    eventfd_write(m_fd.get(), 1);
}

void Waker::clear() const
{
    eventfd_t count = 0;
    eventfd_read(m_fd.get(), &count);
}

std::string systemError()
{
    return systemError(errno);
}

std::string systemError(int code)
{
    return std::generic_category().message(code);
}

std::string environmentValue(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

Variables currentEnvironment()
{
    Variables variables;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (const char* equals = std::strchr(*entry, '='))
            variables.emplace(std::string(*entry, static_cast<std::size_t>(equals - *entry)), equals + 1);
    return variables;
}

std::string randomHex(std::size_t bytes)
{
    std::random_device source("/dev/urandom");
    std::string raw;
    while (raw.size() < bytes)
        raw += static_cast<char>(source());
    return toHex(raw);
}

void raiseOpenFileLimit()
{
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65536));
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void setNonBlocking(int fd)
{
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
}

Result<std::pair<Fd, Fd>> socketPair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return fail("cannot make a socket pair: %1", systemError());
    return std::pair(Fd(ends[0]), Fd(ends[1]));
}

Status writeAll(int fd, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = write(fd, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return fail("%1", systemError());
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return success;
}

bool readSome(int fd, std::string& buffer)
{
    std::array<char, 65536> chunk; // NOLINT(cppcoreguidelines-pro-type-member-init): read fills it
    const ssize_t count = read(fd, chunk.data(), chunk.size());
    if (count > 0)
        buffer.append(chunk.data(), static_cast<std::size_t>(count));
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

bool writeSome(int fd, std::string& buffer)
{
    const ssize_t count = buffer.empty() ? 0 : write(fd, buffer.data(), buffer.size());
    if (count > 0)
        buffer.erase(0, static_cast<std::size_t>(count));
    return count >= 0 || errno == EAGAIN || errno == EINTR;
}

Result<pid_t> startChild(const ChildSpec& spec)
{
    std::string program = spec.arguments.at(0);
    const std::string searched = spec.environment.contains("PATH") ? spec.environment.at("PATH") : "/usr/bin:/bin";
    for (const std::string& folder : splitWords(searched, ":"))
        if (!contains(program, "/") && access(compose("%1/%2", folder, program).c_str(), X_OK) == 0)
            program = compose("%1/%2", folder, program);
    if (!contains(program, "/"))
        return fail("%1 is not on the PATH", program);
    if (access(program.c_str(), X_OK) != 0)
        return fail("cannot run %1: %2", program, systemError());
    Strings arguments = spec.arguments;
    Strings assignments;
    for (const auto& [name, value] : spec.environment)
        assignments.push_back(compose("%1=%2", name, value));
    const std::vector<char*> argv = pointersTo(arguments);
    const std::vector<char*> envp = pointersTo(assignments);
    std::vector<int> descriptors = spec.descriptors;

    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid < 0)
        return fail("cannot start a process: %1", systemError());
    if (pid == 0) {
        prepareChild(descriptors, spec.dieWithParent, parent);
        execve(program.c_str(), argv.data(), envp.data());
        _exit(127);
    }
    setpgid(pid, pid); // here too, so that the group exists before anyone signals it
    return pid;
}

std::string describeExit(int waitStatus)
{
    if (WIFSIGNALED(waitStatus))
        return compose("signal %1 (%2)", WTERMSIG(waitStatus), strsignal(WTERMSIG(waitStatus)));
    return compose("exit status %1", WEXITSTATUS(waitStatus));
}

} // namespace ringside
