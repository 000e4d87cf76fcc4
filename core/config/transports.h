#pragma once

#include "core/config/profile.h"

namespace ringside {

// The transports that have a file in core/cluster/, and whether each gets its hosts from a scheduler. Any other is a
// command that gives a shell.
#define RINGSIDE_CLUSTERS(X)                                                                                           \
    X(Ssh, "ssh", false) X(Slurm, "slurm", true) X(Kubernetes, "kubernetes", true) X(Kubectl, "kubectl", false)

// Those, then the commands that have a name.
Strings transportNames();
// Its hosts are known only once the run has started, and are paid for while it holds them.
bool usesScheduler(const Profile& profile);
// A transport's name, or a command with {host} in it.
Status checkTransport(std::string_view transport);
// What gives a shell on the host, for a transport that is a command. No shell reads it.
Result<Strings> transportCommand(const Profile& profile, const HostSpec& host);

} // namespace ringside
