#pragma once

#include "core/config/profile.h"
#include "core/config/secrets.h"
#include "core/protocol/host_facts.h"

namespace ringside {

using Environment = std::vector<SourcedVariable>;

// What Ringside sets for a host's ranks, sorted by name. Later sources win: its own logging defaults, the presets in
// order, the profile, the host.
Environment environmentToSet(const Job& job, const HostSpec& host);
// The same over what the host's login and nccl.conf files give.
Environment effectiveEnvironment(const Job& job, const HostSpec& host, const HostFacts& facts);
Variables valuesOf(const Environment& environment);

// "eth0" becomes "=eth0", since NCCL would take eth01 too.
std::string exactFilter(const std::string& names);

// Sets variables for every host, over whatever in the profile would override them.
void applySettings(Profile& profile, const Variables& settings);
// "NAME=value NAME=value".
std::string describeSettings(const Variables& settings);

} // namespace ringside
