#include "agent/host/gid_choice.h"
#include "agent/host/sysfs.h"
#include <arpa/inet.h>
#include <cstring>

namespace ringside {

namespace {

struct Gid {
    in6_addr address{};
    std::string type;

    [[nodiscard]] bool isEmpty() const
    {
        return type.empty() || std::all_of(address.s6_addr + (isLinkLocal() ? 2 : 0), std::end(address.s6_addr),
                                           [](std::uint8_t byte) { return byte == 0; });
    }
    [[nodiscard]] bool isIpv4() const { return IN6_IS_ADDR_V4MAPPED(&address); }
    [[nodiscard]] bool isLinkLocal() const { return IN6_IS_ADDR_LINKLOCAL(&address); }
};

Gid readGid(const Path& folder, int index)
{
    Gid gid;
    if (inet_pton(AF_INET6, attribute(folder / "gids" / std::to_string(index)).c_str(), &gid.address) == 1)
        gid.type = attribute(folder / "gid_attrs/types" / std::to_string(index));
    return gid;
}

// NCCL passes over a range that it cannot read.
bool liesIn(const Gid& gid, const std::string& range)
{
    constexpr int ipv4Offset = 12;
    const Strings parts = splitWords(range, "/");
    std::array<std::uint8_t, 16> prefix{};
    if (parts.size() != 2 || inet_pton(gid.isIpv4() ? AF_INET : AF_INET6, parts[0].c_str(), prefix.data()) != 1)
        return true;
    const std::uint8_t* own = gid.address.s6_addr + (gid.isIpv4() ? ipv4Offset : 0);
    const auto bits = static_cast<std::size_t>(
        std::clamp<std::int64_t>(parseInteger(parts[1]).value_or(0), 0, gid.isIpv4() ? 32 : 128));
    for (std::size_t bit = 0; bit < bits; ++bit)
        if (((own[bit / 8] ^ prefix.at(bit / 8)) & (0x80 >> bit % 8)) != 0)
            return false;
    return true;
}

int searchGids(const Path& folder, const Variables& settings)
{
    const auto text = [&](const char* name) { return settings.contains(name) ? settings.at(name) : ""; };
    const bool ipv4 = text("NCCL_IB_ADDR_FAMILY") != "AF_INET6";
    const std::string version = compose("v%1", numberIn(settings, "NCCL_IB_ROCE_VERSION_NUM", 2));
    const auto entries = static_cast<int>(listFolder(folder / "gids").size());
    std::optional<int> otherVersion;
    for (int index = 0; index < entries; ++index) {
        const Gid gid = readGid(folder, index);
        if (gid.isEmpty() || gid.isLinkLocal() || gid.isIpv4() != ipv4 || !liesIn(gid, text("NCCL_IB_ADDR_RANGE")))
            continue;
        if (gid.type.ends_with(version))
            return index;
        otherVersion = otherVersion.value_or(index);
    }
    return otherVersion.value_or(0);
}

} // namespace

int numberIn(const Variables& settings, const char* name, int usual)
{
    const std::string text = settings.contains(name) ? lower(trim(settings.at(name))) : "";
    const auto number = text.starts_with("0x") ? parseInteger(text.substr(2), 16) : parseInteger(text);
    return number && *number >= 0 && *number <= UINT16_MAX ? static_cast<int>(*number) : usual;
}

Result<PortSetup> chooseGid(const Path& portFolder, const Variables& settings, int ncclVersion)
{
    constexpr int firstToSearch = 22100;
    PortSetup setup{numberIn(settings, "NCCL_IB_GID_INDEX", -1)};
    const bool named = setup.gidIndex >= 0;
    if (!named)
        setup.gidIndex = ncclVersion != 0 && ncclVersion < firstToSearch ? 0 : searchGids(portFolder, settings);
    const Gid gid = readGid(portFolder, setup.gidIndex);
    if (gid.isEmpty())
        return named ? fail("NCCL_IB_GID_INDEX is %1, and that GID is empty", setup.gidIndex)
                     : fail("the port has no GID with an address");
    setup.gidKind = compose("%1, %2", gid.type.ends_with("v2") ? "RoCE v2" : "RoCE v1",
                            gid.isIpv4()        ? "IPv4"
                            : gid.isLinkLocal() ? "link-local"
                                                : "IPv6");
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(AF_INET6, &gid.address, text.data(), text.size());
    setup.address = replaceAll(text.data(), "::ffff:", "");
    return setup;
}

} // namespace ringside
