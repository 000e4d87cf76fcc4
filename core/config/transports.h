#pragma once

#include "core/config/profile.h"

namespace ringside {

// A transport's name, or a command with {host} in it.
Status checkTransport(std::string_view transport);
// What gives a shell on the host, for a transport that is a command. No shell reads it.
Result<Strings> transportCommand(const Profile& profile, const HostSpec& host);

} // namespace ringside
