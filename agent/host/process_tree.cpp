#include "agent/host/process_tree.h"

#include "core/base/text.h"

#include <csignal>
#include <map>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace ringside {
namespace {

// The fields of /proc/PID/stat from the third on; the second may hold anything.
Strings statusOf(const Path& process)
{
    const std::string text = readFile(process / "stat").valueOr("");
    Strings fields = splitWords(text.substr(std::min(text.rfind(") "), text.size())), ") ");
    fields.resize(std::max<std::size_t>(fields.size(), 22));
    return fields;
}

// Each with its resident pages. The root is among them.
std::map<pid_t, std::uint64_t> treeUnder(pid_t root)
{
    std::multimap<pid_t, std::pair<pid_t, std::uint64_t>> children;
    std::map<pid_t, std::uint64_t> tree;
    for (const Path& process : listFolder("/proc")) {
        const auto pid = static_cast<pid_t>(parseInteger(process.filename().native()).value_or(0));
        const Strings status = pid > 0 ? statusOf(process) : Strings(22);
        const auto pages = static_cast<std::uint64_t>(parseInteger(status[21]).value_or(0));
        if (pid == root)
            tree[pid] = pages;
        else if (!status[0].empty())
            children.insert({static_cast<pid_t>(parseInteger(status[1]).value_or(0)), {pid, pages}});
    }
    for (std::vector<pid_t> parents{root}; !parents.empty();) {
        const auto [first, last] = children.equal_range(parents.back());
        parents.pop_back();
        for (auto child = first; child != last; ++child)
            if (tree.insert(child->second).second)
                parents.push_back(child->second.first);
    }
    return tree;
}

} // namespace

std::uint64_t residentBytesUnder(pid_t pid)
{
    std::uint64_t pages = 0;
    for (const auto& [process, own] : treeUnder(pid))
        pages += own;
    return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

bool isSuspended(pid_t pid)
{
    return statusOf(compose("/proc/%1", pid))[0] == "T";
}

bool hasOpen(pid_t pid, const Path& file)
{
    std::error_code gone;
    return std::filesystem::equivalent(compose("/proc/%1/fd/1", pid), file, gone) ||
           std::filesystem::read_symlink(compose("/proc/%1/fd/1", pid), gone) == file;
}

void endDescendants()
{
    // srun needs the moment to cancel its step.
    constexpr double graceSeconds = 0.3;
    bool asked = false;
    for (const auto start = Clock::now(); secondsSince(start) < 5; std::this_thread::sleep_for(Milliseconds(10))) {
        pid_t reaped = 0;
        while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
        }
        if (reaped < 0)
            return;
        const int signal = secondsSince(start) > graceSeconds ? SIGKILL : std::exchange(asked, true) ? 0 : SIGTERM;
        if (signal != 0)
            for (const auto& [pid, pages] : treeUnder(getpid()))
                if (pid != getpid())
                    kill(pid, signal);
    }
}

} // namespace ringside
