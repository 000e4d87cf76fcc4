#pragma once

// NCCL's own rules for picking interfaces and adapters, applied to what a host has.

#include "core/protocol/host_facts.h"

namespace ringside {

// NCCL's list syntax: an optional ^ to exclude, then an optional = for whole names, then prefixes with commas.
bool matchesFilter(std::string_view filter, std::string_view name, int port = -1);

// Loopback, a container or VM bridge, a tunnel, or a link-local address: no other host can be reached there.
bool leadsNowhere(std::string_view name, std::string_view address);

struct ChosenInterface {
    std::string name;
    std::string address; // with prefix length

    [[nodiscard]] std::string bareAddress() const { return address.substr(0, address.find('/')); }
    // The same for two IPv4 addresses of one subnet; empty for IPv6.
    [[nodiscard]] std::string subnet() const;
    // "10.0.0.0/24"; empty for IPv6.
    [[nodiscard]] std::string network() const;
};

// The first one carries the bootstrap. Empty when the filter matches nothing, which NCCL takes as an error.
std::vector<ChosenInterface> chooseInterfaces(const HostFacts& facts, const Variables& variables);
// For when nothing is chosen: what was asked for, and what the host has.
Phrase describeMissingInterface(const HostFacts& facts, const Variables& variables);
bool rdmaIsOff(const Variables& variables);
// Empty when it is not set.
std::string valueIn(const Variables& variables, const char* name);

} // namespace ringside
