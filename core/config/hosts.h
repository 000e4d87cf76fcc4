#pragma once

#include "core/base/posix.h"

namespace ringside {

inline constexpr std::size_t maxHosts = 16384;
inline constexpr std::size_t maxHostMentions = 16 * maxHosts; // a hostfile may repeat a host for each slot

// One host, and what is different about it. Empty and zero mean "as ssh_config or the profile says".
struct HostSpec {
    std::string name;
    Identifying address; // where to connect, when the name does not resolve
    Identifying user;
    int port = 0;
    int slotCount = 0; // the most ranks it takes
    std::vector<int> gpus;
    std::string interface;
    std::string hca;
    Variables variables;
    Identifying jump; // hosts to log in through, the nearest first
    Identifying key;  // a private key's file, tried before the others
    std::string leaf; // the switch that its rails hang on
    RS_FIELDS(name, address, user, port, slot_count, gpus, interface, hca, variables, jump, key, leaf)
    bool operator==(const HostSpec&) const = default;
};

using Hosts = std::vector<HostSpec>;

// The keys of setHostField, in the order they are written.
const Strings& hostFieldNames();
// The field's own name for any of its spellings, or nothing.
std::string hostFieldFor(std::string_view key);
Status setHostField(HostSpec& host, std::string_view key, std::string_view value);
std::string hostField(const HostSpec& host, std::string_view key);

// "node[01-04]" gives four names; so does Ansible's "node[01:04]".
Result<Strings> expandRanges(std::string_view pattern);
// The reverse, keeping the order.
std::string compressNames(const Strings& names);

enum class NumberAfterColon { UsuallyPort, UsuallySlots };
// "[user@]name-with-ranges[:number]".
Result<Hosts> parseHostPattern(std::string_view pattern, NumberAfterColon number = NumberAfterColon::UsuallyPort);
// Patterns separated by commas, spaces or semicolons, each followed by any key=value settings.
Result<Hosts> parseHostLine(std::string_view line, NumberAfterColon number = NumberAfterColon::UsuallyPort);
// What parseHostLine reads back whole.
std::string hostsAsLine(const Hosts& hosts);

// Hosts that differ only in name, side by side in the list, with the names compressed.
Hosts groupAlike(const Hosts& hosts);

// Finds the repeats in one growing host list, and holds it to the limits.
class HostIndex {
public:
    // The host that was listed under this name and port before; or null, after appending this one.
    Result<HostSpec*> findOrAppend(Hosts& hosts, const HostSpec& host, int port);

private:
    std::map<std::pair<std::string, int>, std::size_t> m_places;
    std::size_t m_mentions = 0;
};

// A host list in the making.
class HostMerger {
public:
    // Adds a host, or fills in the one that it repeats.
    Status add(const HostSpec& host);

    Hosts hosts;

private:
    HostIndex m_index;
};

// What messages call each host: its name, with the port only where two share it.
Strings labelsOf(const Hosts& hosts);

Status checkVariableName(std::string_view name);
// NCCL's names are upper case, and it ignores any other spelling without a word. Other names are kept.
std::string spelledForNccl(std::string_view name);
Status setVariable(Variables& variables, std::string_view name, std::string_view value);
// "NAME=VALUE".
Status assignVariable(Variables& variables, std::string_view assignment);

} // namespace ringside
