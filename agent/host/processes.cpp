#include "agent/host/processes.h"

#include "agent/host/sysfs.h"
#include "core/base/units.h"

#include <arpa/inet.h>
#include <set>

namespace ringside {
namespace {

std::uint64_t hexNumber(std::string_view text)
{
    return static_cast<std::uint64_t>(parseInteger(text, 16).value_or(0));
}

// The kernel prints an address as 32-bit words in the machine's byte order.
std::string addressOf(std::string_view hex)
{
    std::array<std::uint32_t, 4> words{};
    for (std::size_t i = 0; i < std::min(hex.size() / 8, words.size()); ++i)
        words.at(i) = static_cast<std::uint32_t>(hexNumber(hex.substr(i * 8, 8)));
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(hex.size() == 8 ? AF_INET : AF_INET6, words.data(), text.data(), text.size());
    return replaceAll(text.data(), "::ffff:", "");
}

std::set<std::string> socketsOf(const Path& process)
{
    std::set<std::string> inodes;
    for (const Path& descriptor : listFolder(process / "fd")) {
        std::error_code closed;
        if (const Strings target = splitWords(std::filesystem::read_symlink(descriptor, closed).native(), ":[]");
            target.size() == 2 && target[0] == "socket")
            inodes.insert(target[1]);
    }
    return inodes;
}

std::vector<Backlog> backlogsOf(const Path& process)
{
    enum Column { Remote = 3, State = 5, Unsent, Unread, Retransmissions = 10, Inode = 13 };
    const std::set<std::string> own = socketsOf(process);
    std::map<std::string, Backlog> byAddress;
    for (const char* file : {"net/tcp", "net/tcp6"}) {
        for (const std::string& line : splitWords(readFile(process / file, 64 * mebibyte).valueOr(""), "\n")) {
            const Strings cells = splitWords(line, " :");
            constexpr std::string_view listening = "0A";
            if (cells.size() <= Inode || !own.contains(cells[Inode]) || cells[State] == listening ||
                hexNumber(cells[Unsent]) + hexNumber(cells[Unread]) == 0)
                continue;
            Backlog& backlog = byAddress[addressOf(cells[Remote])];
            backlog.unsentBytes += hexNumber(cells[Unsent]);
            backlog.unreadBytes += hexNumber(cells[Unread]);
            backlog.retransmissions =
                std::max(backlog.retransmissions, static_cast<int>(hexNumber(cells[Retransmissions])));
        }
    }
    std::vector<Backlog> backlogs;
    for (const auto& [address, backlog] : byAddress)
        backlogs.emplace_back(backlog).address = address;
    return backlogs;
}

} // namespace

ProcessReading readProcess(const Path& root, int pid)
{
    const Path process = root / "proc" / std::to_string(pid);
    const std::string status = attribute(process / "stat");
    const std::size_t nameEnd = status.rfind(") "); // the name may hold anything
    const std::string waitingIn = attribute(process / "wchan");
    return {0, nameEnd == std::string::npos ? "" : status.substr(nameEnd + 2, 1), waitingIn == "0" ? "" : waitingIn,
            backlogsOf(process)};
}

} // namespace ringside
