#pragma once

#include "core/base/files.h"
#include "core/protocol/job_messages.h"

#include <set>

namespace ringside {

// The TCP sockets of a process's network namespace, by inode. One that listens has no peer's port.
using TcpTable = std::map<std::uint64_t, TcpConnection>;
TcpTable readTcpTable(const Path& process);
// The kernel gives these only inside the namespace, which takes root for a container's.
void addByteCounts(const Path& process, TcpTable& table);
std::uint64_t bytesOfInterfaces(const Path& process);

// What each descriptor is open on.
std::map<Path, std::string> openFilesOf(const Path& process);
std::set<std::uint64_t> socketsAmong(const std::map<Path, std::string>& files);

// Equal for processes that share a network namespace; empty when it cannot be read.
std::string networkOf(const Path& process);
// A socket in that process's network namespace. Empty when it cannot be entered.
Fd socketBeside(const Path& process, int domain, int type, int protocol);

} // namespace ringside
