#include "agent/host/processes.h"

#include "agent/host/connections.h"
#include "agent/host/sysfs.h"
#include "core/base/units.h"

namespace ringside {
namespace {

std::vector<Backlog> backlogsOf(const Path& process)
{
    const std::set<std::uint64_t> own = socketsAmong(openFilesOf(process));
    std::map<std::string, Backlog> byAddress;
    for (const auto& [inode, connection] : readTcpTable(process)) {
        if (!own.contains(inode) || connection.peerPort == 0 || connection.unsentBytes + connection.unreadBytes == 0)
            continue;
        Backlog& backlog = byAddress[connection.peerAddress];
        backlog.unsentBytes += connection.unsentBytes;
        backlog.unreadBytes += connection.unreadBytes;
        backlog.retransmissions = std::max(backlog.retransmissions, connection.retransmissions);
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
