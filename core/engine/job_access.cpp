#include "core/engine/job_access.h"

#include "core/config/network_choice.h"
#include "core/engine/path_check.h"
#include "core/ingest/ras_json.h"

namespace ringside {
namespace {

Meters allMetersOf(const HostFacts& facts)
{
    Meters meters;
    for (const GpuFacts& gpu : facts.gpus)
        meters.gpus.emplace(gpu.busId, meters.gpus.size());
    for (const HcaFacts& port : facts.hcas)
        if (port.active)
            meters.ports.push_back(compose("%1:%2", port.name, port.port));
    return meters;
}

Strings otherNamesOf(const HostFacts& facts)
{
    Strings names{lower(facts.hostName.substr(0, facts.hostName.find('.')))};
    for (const NicFacts& nic : facts.nics)
        for (const std::string& address : nic.addresses)
            if (!leadsNowhere(nic.name, address))
                names.push_back(ChosenInterface{"", address}.bareAddress());
    return names;
}

} // namespace

JobAccess::JobAccess(const JobHosts& target) : m_target(target), m_session(target.session)
{
    m_session.listen([this](std::size_t host, int, const AgentMessage& message) {
        if (const auto* part = std::get_if<EvidencePart>(&message))
            files[part->name == kernelLogName ? compose("%1-%2", m_target[host].label, part->name)
                                              : Path(part->name).filename().string()] +=
                fromHex(part->hex).value_or("");
    });
    for (const std::size_t host : target.included)
        m_session.send(host, OpenLooks{allMetersOf(target[host].facts.value())});
}

JobAccess::~JobAccess()
{
    m_session.abort();
    m_session.listen({});
}

std::vector<HostLook> JobAccess::look(bool search)
{
    constexpr double patienceSeconds = 4;
    std::erase_if(m_late, [&](std::size_t host) { return m_session.replyOf<Looked>(host) != nullptr; });
    HostIndexes asked = m_target.included;
    std::erase_if(asked, [&](std::size_t host) { return m_late.contains(host); });
    for (const std::size_t host : asked)
        m_session.ask<Looked>(host, TakeLook{search});
    m_session.awaitReplies<Looked>(asked, patienceSeconds);
    std::vector<HostLook> hosts;
    for (std::size_t index = 0; index < m_session.hosts().size(); ++index) {
        HostLook& host = hosts.emplace_back(
            HostLook{m_target[index].label, otherNamesOf(m_target[index].facts.value_or(HostFacts()))});
        if (const auto* looked = m_session.replyOf<Looked>(index); looked != nullptr && has(asked, index))
            host.looked = *looked;
        else if (looked == nullptr)
            m_late.insert(index);
    }
    return hosts;
}

void JobAccess::wait(double seconds)
{
    for (const auto start = Clock::now(); secondsSince(start) < seconds && !m_session.cancelled();)
        m_session.turn();
}

std::optional<RasFacts> JobAccess::askRas(const JobLook& job)
{
    std::map<std::size_t, std::vector<int>> pids;
    for (const auto& [rank, seen] : job.ranks)
        if (seen.look.ras && lower(seen.look.state) != "t")
            pids[seen.host].push_back(seen.look.process.pid);
    if (pids.empty())
        return std::nullopt;
    const auto& [host, own] = *std::next(pids.begin(), static_cast<std::ptrdiff_t>(m_rasTurn % pids.size()));
    files.erase("ras.json");
    files.erase("ras.txt");
    m_session.ask<RasAsked>(host, AskRas{own});
    m_session.awaitReplies<RasAsked>({host}, 4);
    if (job.sharesRas) // the text does not say whose it is
        files.erase("ras.txt");
    RasFacts ras;
    const bool answered = files.contains("ras.json") && readRasJson(files["ras.json"], "", ras);
    // A host that is cut off takes all the others for missing.
    if (answered ? ras.missing.size() * 2 > ras.world.size() : !files.contains("ras.txt"))
        ++m_rasTurn;
    return answered ? std::optional(std::move(ras)) : std::nullopt;
}

void JobAccess::startGathering(const JobLook& job, bool pause)
{
    finishGathering();
    std::erase_if(files, [](const auto& file) { return !file.first.starts_with("ras."); });
    std::map<std::size_t, GatherEvidence> orders;
    for (const auto& [rank, seen] : job.ranks)
        orders.try_emplace(seen.host, GatherEvidence{{}, pause}).first->second.processes.push_back(seen.look.process);
    for (const auto& [host, order] : orders) {
        m_session.ask<Gathered>(host, order);
        m_gathering.push_back(host);
    }
    m_gatherSeconds = (pause ? 14 : 9) + static_cast<double>(job.ranks.size()) / 8; // the dumps have to travel
}

bool JobAccess::isGathering() const
{
    return std::ranges::any_of(m_gathering,
                               [&](std::size_t host) { return m_session.replyOf<Gathered>(host) == nullptr; });
}

std::vector<Gathered> JobAccess::finishGathering()
{
    m_session.awaitReplies<Gathered>(m_gathering, m_gatherSeconds);
    std::vector<Gathered> replies;
    for (const std::size_t host : std::exchange(m_gathering, {}))
        if (const auto* gathered = m_session.replyOf<Gathered>(host))
            replies.push_back(*gathered);
    return replies;
}

std::optional<Finding> JobAccess::probePaths(const JobLook& job, std::size_t host, const std::string& address)
{
    JobHosts own = m_target;
    std::erase_if(own.included, [&](std::size_t index) { return !has(job.listed.hosts, m_target[index].label); });
    for (const NicFacts& nic : m_target[host].facts.value().nics)
        if (std::ranges::any_of(nic.addresses, [&](const std::string& one) { return one.starts_with(address + "/"); }))
            own.job.profile.interface = nic.name;
    // A container's addresses are not the host's, and neither are its paths.
    return own.job.profile.interface.empty() ? std::nullopt : checkPaths(own, 1).fault;
}

} // namespace ringside
