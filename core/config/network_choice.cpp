#include "core/config/network_choice.h"

#include <arpa/inet.h>

namespace ringside {
namespace {

// An unknown version is taken as a recent one.
bool isAtLeast228(const HostFacts& facts)
{
    return facts.ncclVersion == 0 || facts.ncclVersion >= 22800;
}

std::vector<ChosenInterface> interfacesMatching(const HostFacts& facts, std::string_view filter,
                                                std::string_view family)
{
    constexpr std::size_t most = 16;
    std::vector<ChosenInterface> chosen;
    for (const NicFacts& nic : facts.nics) {
        const auto usable = std::ranges::find_if(nic.addresses, [&](const std::string& address) {
            return family != (contains(address, ":") ? "AF_INET" : "AF_INET6") && !address.starts_with("::1/");
        });
        if (usable != nic.addresses.end() && (nic.running || !isAtLeast228(facts)) && matchesFilter(filter, nic.name) &&
            chosen.size() < most)
            chosen.push_back({nic.name, *usable});
    }
    // The kernel lists every IPv4 address before the first IPv6 one.
    std::stable_partition(chosen.begin(), chosen.end(),
                          [](const ChosenInterface& nic) { return !contains(nic.address, ":"); });
    return chosen;
}

} // namespace

std::string valueIn(const Variables& variables, const char* name)
{
    const auto found = variables.find(name);
    return found != variables.end() ? found->second : "";
}

bool matchesFilter(std::string_view filter, std::string_view name, int port)
{
    const bool excluding = filter.starts_with('^');
    filter.remove_prefix(excluding ? 1 : 0);
    const bool exact = filter.starts_with('=');
    filter.remove_prefix(exact ? 1 : 0);
    auto entries = split(filter, ',');
    std::erase(entries, "");
    const bool listed = entries.empty() || std::ranges::any_of(entries, [&](std::string_view entry) {
                            const auto parts = split(entry, ':');
                            const bool samePort =
                                parts.size() < 2 || port < 0 || parseInteger(parts[1]).value_or(port) == port;
                            return samePort && (exact ? name == parts[0] : name.starts_with(parts[0]));
                        });
    return listed != excluding;
}

bool leadsNowhere(std::string_view name, std::string_view address)
{
    const bool dockerBridge = name.starts_with("br-") && name.size() > 6 &&
                              name.find_first_not_of("0123456789abcdef", 3) == std::string_view::npos;
    return name == "lo" || dockerBridge || address.starts_with("127.") || address.starts_with("169.254.") ||
           address.starts_with("fe80:") ||
           matchesFilter(
               "docker,virbr,veth,cni,flannel,cali,cilium,kube-,nodelocal,lxc,lxd,podman,vmnet,vboxnet,tunl,dummy,usb",
               name);
}

std::string ChosenInterface::network() const
{
    in_addr bits{};
    const auto length = parseInteger(address.substr(address.find('/') + 1)).value_or(0);
    if (length < 1 || length > 32 || inet_pton(AF_INET, bareAddress().c_str(), &bits) != 1)
        return {};
    bits.s_addr &= htonl(UINT32_MAX << (32 - length));
    std::array<char, INET_ADDRSTRLEN> text{};
    return compose("%1/%2", inet_ntop(AF_INET, &bits, text.data(), text.size()), length);
}

std::vector<ChosenInterface> chooseInterfaces(const HostFacts& facts, const Variables& variables)
{
    const std::string family = valueIn(variables, "NCCL_SOCKET_FAMILY");
    if (const std::string filter = valueIn(variables, "NCCL_SOCKET_IFNAME"); filter.size() > 1)
        return interfacesMatching(facts, filter, family);
    for (const char* filter : {"ib", isAtLeast228(facts) ? "^docker,lo,virbr" : "^docker,lo", "docker", "lo", "virbr"})
        if (auto chosen = interfacesMatching(facts, filter, family); !chosen.empty())
            return chosen;
    return {};
}

std::string ChosenInterface::subnet() const
{
    const Strings parts = splitWords(address, "./");
    if (parts.size() != 5)
        return {};
    std::int64_t bits = 0;
    for (std::size_t i = 0; i < 4; ++i)
        bits = bits * 256 + (parseInteger(parts[i]).value_or(0) & 255);
    return compose("%1/%2", bits >> (32 - std::clamp<std::int64_t>(parseInteger(parts[4]).value_or(32), 0, 32)),
                   parts[4]);
}

Phrase describeMissingInterface(const HostFacts& facts, const Variables& variables)
{
    Strings names;
    for (const NicFacts& nic : facts.nics)
        names.push_back(nic.running ? nic.name : nic.name + " (down)");
    const std::string filter = valueIn(variables, "NCCL_SOCKET_IFNAME");
    return phrase("no interface with an address matches '%1'; there are %2",
                  filter.substr(filter.starts_with('=') ? 1 : 0), excerpt(join(names, ", "), 200));
}

bool rdmaIsOff(const Variables& variables)
{
    return parseInteger(valueIn(variables, "NCCL_IB_DISABLE")).value_or(0) != 0 ||
           lower(valueIn(variables, "NCCL_NET")) == "socket";
}

} // namespace ringside
