#include "agent/backends/rdma/rdma_port.h"
#include "agent/host/gid_choice.h"
#include "agent/host/sysfs.h"
#include <bit>
#include <cstring>
#include <netinet/in.h>
#include <poll.h>

namespace ringside {

namespace {

ibv_gid gidFrom(const QueueAddress& address)
{
    ibv_gid gid{};
    const std::string bytes = fromHex(address.gid).value_or("");
    std::memcpy(gid.raw, bytes.data(), std::min(bytes.size(), sizeof gid.raw));
    return gid;
}

sockaddr_in ipv4In(const ibv_gid& gid, std::uint16_t port)
{
    sockaddr_in address{AF_INET, htons(port)};
    std::memcpy(&address.sin_addr, gid.raw + 12, sizeof address.sin_addr);
    return address;
}

bool holdsIpv4(const ibv_gid& gid)
{
    return gid.global.subnet_prefix == 0 && gid.raw[10] == 0xff && gid.raw[11] == 0xff;
}

} // namespace

ibv_mtu mtuOfBytes(int bytes)
{
    return static_cast<ibv_mtu>(std::bit_width(static_cast<unsigned>(std::clamp(bytes, 256, 4096))) - 8);
}

RdmaPort::RdmaPort(const VerbsApi& verbs, const OpenFlows& order, PortChoice choice)
    : m_verbs(verbs),
      m_order(order),
      m_choice(std::move(choice)),
      m_context(nullptr, verbs.closeDevice),
      m_domain(nullptr, verbs.deallocPd)
{
}

Path RdmaPort::folder() const
{
    return Path("/sys/class/infiniband") / m_choice.adapter / "ports" / std::to_string(m_choice.port);
}

int RdmaPort::setting(const char* name, int usual) const
{
    return numberIn(m_order.settings, name, usual);
}

Status RdmaPort::openDevice(EndReport& report)
{
    int count = 0;
    const std::unique_ptr<ibv_device*, void (*)(ibv_device**)> list(m_verbs.getDeviceList(&count),
                                                                    m_verbs.freeDeviceList);
    const std::span devices(list.get(), static_cast<std::size_t>(list ? count : 0));
    const auto device =
        std::ranges::find_if(devices, [&](const ibv_device* one) { return one->name == m_choice.adapter; });
    if (device == devices.end())
        return failAs(report, FlowFault::NoVerbs,
                      fail("libibverbs does not list it: its provider or its file in /dev/infiniband is missing"));
    m_context.reset(m_verbs.openDevice(*device));
    if (!m_context)
        return failToCreate(report, "ibv_open_device");
    m_domain.reset(m_verbs.allocPd(m_context.get()));
    return m_domain ? Status(success) : failToCreate(report, "ibv_alloc_pd");
}

Status RdmaPort::prepare(EndReport& report)
{
    const std::scoped_lock lock(m_preparing);
    if (!m_domain)
        RS_TRY(openDevice(report));
    const auto number = static_cast<std::uint8_t>(m_choice.port);
    m_state = {};
    if (m_verbs.queryPort(context(), number, &m_state) != 0 || m_state.state != IBV_PORT_ACTIVE)
        return failAs(
            report, FlowFault::LinkDown,
            fail("the port is not active (%1, %2)", attribute(folder() / "state"), attribute(folder() / "phys_state")));
    if (m_state.link_layer == IBV_LINK_LAYER_ETHERNET) {
        const auto chosen = chooseGid(folder(), m_order.settings, m_order.ncclVersion);
        if (!chosen)
            return failAs(report, FlowFault::BadGid, chosen.error());
        m_setup = *chosen;
    }
    m_setup.mtu = 128 << m_state.active_mtu;
    m_setup.trafficClass = setting("NCCL_IB_TC", 0) & 0xff;
    if (m_verbs.queryGid(context(), number, m_setup.gidIndex, &m_gid) != 0)
        return failAs(report, FlowFault::BadGid, fail("GID %1 cannot be read: %2", m_setup.gidIndex, systemError()));
    report.setup = m_setup;
    report.address = {0, m_state.lid, toHex({reinterpret_cast<const char*>(m_gid.raw), sizeof m_gid.raw}), m_setup.mtu};
    return success;
}

ibv_ah_attr RdmaPort::routeTo(const QueueAddress& peer) const
{
    ibv_ah_attr route{};
    const ibv_gid gid = gidFrom(peer);
    route.dlid = peer.lid;
    route.sl = static_cast<std::uint8_t>(setting("NCCL_IB_SL", 0));
    route.port_num = static_cast<std::uint8_t>(m_choice.port);
    if (m_state.link_layer == IBV_LINK_LAYER_ETHERNET || (m_state.flags & IBV_QPF_GRH_REQUIRED) != 0 ||
        gid.global.subnet_prefix != m_gid.global.subnet_prefix) {
        route.is_global = 1;
        route.grh = {gid, 0, static_cast<std::uint8_t>(m_setup.gidIndex), 255,
                     static_cast<std::uint8_t>(m_setup.trafficClass)};
    }
    return route;
}

ErrorCounters RdmaPort::counters() const
{
    ErrorCounters read;
    for (const PortCounter& counter : portCounters)
        if (const auto value = parseInteger(attribute(folder() / counter.file)))
            read[Path(counter.file).filename()] = static_cast<std::uint64_t>(*value);
    return read;
}

std::optional<bool> RdmaPort::reachesByTcp(const QueueAddress& peer) const
{
    constexpr std::uint16_t discardPort = 9; // a refusal is an answer too
    constexpr int patienceMs = 1500;
    if (!holdsIpv4(m_gid) || !holdsIpv4(gidFrom(peer)))
        return std::nullopt;
    const sockaddr_in own = ipv4In(m_gid, 0);
    const sockaddr_in other = ipv4In(gidFrom(peer), discardPort);
    const std::string interface = attribute(folder() / "gid_attrs/ndevs" / std::to_string(m_setup.gidIndex));
    const Fd connection(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (setsockopt(connection.get(), SOL_SOCKET, SO_BINDTODEVICE, interface.c_str(),
                   static_cast<socklen_t>(interface.size())) != 0 ||
        bind(connection.get(), reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0)
        return std::nullopt;
    int error = connect(connection.get(), reinterpret_cast<const sockaddr*>(&other), sizeof other) == 0 ? 0 : errno;
    socklen_t size = sizeof error;
    if (pollfd wait{connection.get(), POLLOUT, 0}; error == EINPROGRESS && poll(&wait, 1, patienceMs) == 1)
        getsockopt(connection.get(), SOL_SOCKET, SO_ERROR, &error, &size);
    return error == 0 || error == ECONNREFUSED;
}

} // namespace ringside
