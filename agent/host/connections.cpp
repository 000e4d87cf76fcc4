#include "agent/host/connections.h"

#include <arpa/inet.h>
#include <cstring>
#include <fcntl.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/tcp.h>
#include <sched.h>
#include <thread>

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

std::string targetOf(const Path& link)
{
    std::error_code gone;
    return std::filesystem::read_symlink(link, gone);
}

template <class Record>
Record recordAt(std::string_view bytes)
{
    Record record{};
    std::memcpy(&record, bytes.data(), std::min(bytes.size(), sizeof record));
    return record;
}

void takeByteCount(std::string_view message, TcpTable& table)
{
    const auto known = table.find(recordAt<inet_diag_msg>(message).idiag_inode);
    for (std::size_t at = NLMSG_ALIGN(sizeof(inet_diag_msg));
         known != table.end() && at + sizeof(rtattr) <= message.size();) {
        const auto attribute = recordAt<rtattr>(message.substr(at));
        if (attribute.rta_type == INET_DIAG_INFO) {
            const auto info =
                recordAt<tcp_info>(message.substr(at + sizeof attribute, attribute.rta_len - sizeof attribute));
            known->second.bytes = info.tcpi_bytes_acked + info.tcpi_bytes_received;
        }
        at += std::max<std::size_t>(RTA_ALIGN(attribute.rta_len), sizeof attribute);
    }
}

void askForByteCounts(int socket, std::uint8_t family, TcpTable& table)
{
    constexpr unsigned allButListeningAndTimeWait = 0xfff & ~(1U << 10U | 1U << 6U);
    const struct {
        nlmsghdr header;
        inet_diag_req_v2 body;
    } request{{sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST | NLM_F_DUMP},
              {family, IPPROTO_TCP, 1U << (INET_DIAG_INFO - 1), 0, allButListeningAndTimeWait}};
    if (send(socket, &request, sizeof request, 0) < 0)
        return;
    std::string buffer(64 * kibibyte, '\0');
    for (ssize_t count = 0; (count = recv(socket, buffer.data(), buffer.size(), 0)) > 0;) {
        for (std::string_view rest(buffer.data(), static_cast<std::size_t>(count)); rest.size() >= sizeof(nlmsghdr);) {
            const auto header = recordAt<nlmsghdr>(rest);
            if (header.nlmsg_type != SOCK_DIAG_BY_FAMILY || header.nlmsg_len < sizeof header)
                return;
            takeByteCount(rest.substr(sizeof header, header.nlmsg_len - sizeof header), table);
            rest.remove_prefix(std::min<std::size_t>(NLMSG_ALIGN(header.nlmsg_len), rest.size()));
        }
    }
}

} // namespace

TcpTable readTcpTable(const Path& process)
{
    enum Column { Address = 1, Port, PeerAddress, PeerPort, Unsent = 6, Unread, Retransmissions = 10, Inode = 13 };
    TcpTable table;
    for (const char* file : {"net/tcp", "net/tcp6"}) {
        for (const std::string& line : splitWords(readFile(process / file, 64 * mebibyte).valueOr(""), "\n")) {
            const Strings cells = splitWords(line, " :");
            if (const auto inode = cells.size() > Inode ? parseInteger(cells[Inode]) : std::nullopt; inode > 0)
                table[static_cast<std::uint64_t>(inode.value_or(0))] = {
                    addressOf(cells[Address]),
                    static_cast<int>(hexNumber(cells[Port])),
                    addressOf(cells[PeerAddress]),
                    static_cast<int>(hexNumber(cells[PeerPort])),
                    hexNumber(cells[Unsent]),
                    hexNumber(cells[Unread]),
                    static_cast<int>(hexNumber(cells[Retransmissions]))};
        }
    }
    return table;
}

void addByteCounts(const Path& process, TcpTable& table)
{
    if (const Fd socket = socketBeside(process, AF_NETLINK, SOCK_DGRAM, NETLINK_SOCK_DIAG))
        for (const int family : {AF_INET, AF_INET6})
            askForByteCounts(socket.get(), static_cast<std::uint8_t>(family), table);
}

std::uint64_t bytesOfInterfaces(const Path& process)
{
    enum Column { Received = 1, Sent = 9 };
    std::uint64_t bytes = 0;
    for (const std::string& line : splitWords(readFile(process / "net/dev").valueOr(""), "\n"))
        if (const Strings cells = splitWords(line, " :"); cells.size() > Sent)
            for (const Column column : {Received, Sent})
                bytes += static_cast<std::uint64_t>(parseInteger(cells[column]).value_or(0));
    return bytes;
}

std::map<Path, std::string> openFilesOf(const Path& process)
{
    std::map<Path, std::string> files;
    for (const Path& descriptor : listFolder(process / "fd"))
        files[descriptor] = targetOf(descriptor);
    return files;
}

std::set<std::uint64_t> socketsAmong(const std::map<Path, std::string>& files)
{
    std::set<std::uint64_t> inodes;
    for (const auto& [descriptor, file] : files)
        if (const Strings target = splitWords(file, ":[]"); target.size() == 2 && target[0] == "socket")
            inodes.insert(static_cast<std::uint64_t>(parseInteger(target[1]).value_or(0)));
    return inodes;
}

std::string networkOf(const Path& process)
{
    return targetOf(process / "ns/net");
}

Fd socketBeside(const Path& process, int domain, int type, int protocol)
{
    Fd made;
    const bool foreign = networkOf(process) != networkOf("/proc/self");
    const Fd space(foreign ? open((process / "ns/net").c_str(), O_RDONLY | O_CLOEXEC) : -1);
    // Only this thread enters the namespace, and the socket stays there.
    std::thread([&] {
        if (!foreign || setns(space.get(), CLONE_NEWNET) == 0)
            made.reset(socket(domain, type | SOCK_CLOEXEC, protocol));
    }).join();
    return made;
}

} // namespace ringside
