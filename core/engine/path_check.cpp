#include "core/engine/path_check.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

using Choices = std::vector<ChosenInterface>; // one for each host

bool fails(const TestedPath& path)
{
    return path.result.state != PathState::Open;
}

// Empty when some host has no such interface, or when NCCL_COMM_ID makes NCCL choose by other rules.
Choices choicesOf(const Session& session, const std::string& interface = {})
{
    Choices choices;
    for (const LiveHost& host : session.hosts()) {
        if (!host.facts || host.lost)
            return {};
        Variables variables = valuesOf(effectiveEnvironment(session.job(), host.spec, *host.facts));
        if (!interface.empty())
            variables["NCCL_SOCKET_IFNAME"] = exactFilter(interface);
        const Choices chosen = chooseInterfaces(*host.facts, variables);
        if (chosen.empty() || variables.contains("NCCL_COMM_ID"))
            return {};
        choices.push_back(chosen.front());
    }
    return choices;
}

std::vector<TestedPath> testBetween(Session& session, const Choices& choices)
{
    Strings addresses;
    std::ranges::transform(choices, std::back_inserter(addresses), &ChosenInterface::bareAddress);
    return choices.size() < 2 ? std::vector<TestedPath>() : session.testPaths(addresses);
}

// Hosts whose interface is a dead end, or whose address another host has too.
std::vector<std::size_t> unroutableAmong(const std::vector<std::size_t>& suspects, const Choices& choices)
{
    std::vector<std::size_t> hosts;
    for (const std::size_t host : suspects)
        if (leadsNowhere(choices[host].name, choices[host].address) ||
            std::ranges::count(choices, choices[host].address, &ChosenInterface::address) > 1)
            hosts.push_back(host);
    return hosts;
}

Finding describeFault(const Session& session, const Choices& choices, const std::vector<TestedPath>& paths)
{
    constexpr std::size_t mostEvidence = 8;
    const std::vector<std::size_t> suspects = hostsAtFault(paths);
    const std::vector<std::size_t> unroutable = unroutableAmong(suspects, choices);
    const bool cut =
        std::ranges::any_of(paths, [](const TestedPath& path) { return path.result.state == PathState::NoConnection; });
    Finding finding = makeFinding(!unroutable.empty() ? "socket-interface-unroutable"
                                  : cut               ? "peer-unreachable"
                                                      : "stalled-transfer",
                                  {}, {});
    const std::vector<std::size_t>& culprits = unroutable.empty() ? suspects : unroutable;
    for (const std::size_t host : culprits)
        finding.hosts.push_back(session.hosts()[host].label);
    for (const TestedPath& path : paths)
        if (fails(path) && finding.evidence.size() < mostEvidence)
            finding.evidence.push_back(
                {session.hosts()[path.from].label, 0,
                 compose("from %1 to %2 (%3): %4", choices[path.from].bareAddress(), session.hosts()[path.to].label,
                         choices[path.to].bareAddress(), path.result.detail)});

    const ChosenInterface& first = choices[culprits.front()];
    const std::string names = listNames(finding.hosts);
    if (!unroutable.empty())
        finding.summary = phrase("The interface chosen on %1 is %2 (%3), which other hosts cannot reach.", names,
                                 first.name, first.bareAddress());
    else if (cut)
        finding.summary = phrase("On %1, TCP connections with %2 cannot be made.", first.name, names);
    else
        finding.summary =
            phrase("On %1, small packets get through but full-size ones are lost with %2, as when MTUs differ.",
                   first.name, names);
    return finding;
}

// An interface that every host has and on which all paths work.
std::string findWorkingInterface(Session& session, const Choices& failed)
{
    constexpr int mostTries = 3;
    int tries = 0;
    for (const NicFacts& nic : session.hosts().front().facts.value().nics) {
        const Choices choices = choicesOf(session, nic.name);
        if (choices.empty() || leadsNowhere(nic.name, choices.front().address) ||
            std::ranges::equal(choices, failed, {}, &ChosenInterface::name, &ChosenInterface::name) ||
            ++tries > mostTries)
            continue;
        if (const std::vector<TestedPath> paths = testBetween(session, choices);
            !paths.empty() && std::ranges::none_of(paths, fails))
            return nic.name;
    }
    return {};
}

} // namespace

std::vector<std::size_t> hostsAtFault(const std::vector<TestedPath>& paths)
{
    std::map<std::size_t, std::map<std::size_t, bool>> failing; // either way, by host and peer
    for (const TestedPath& path : paths) {
        failing[path.from][path.to] |= fails(path);
        failing[path.to][path.from] |= fails(path);
    }
    std::set<std::size_t> isolated;
    for (const auto& [host, peers] : failing)
        if (std::ranges::all_of(peers, [](const auto& peer) { return peer.second; }))
            isolated.insert(host);
    std::set<std::size_t> culprits = isolated;
    for (const TestedPath& path : paths)
        if (fails(path) && !isolated.contains(path.from) && !isolated.contains(path.to))
            culprits.insert({path.from, path.to});
    return {culprits.begin(), culprits.end()};
}

std::optional<Finding> checkPaths(Session& session)
{
    const Choices choices = choicesOf(session);
    std::vector<TestedPath> paths;
    for (int round = 0; round < 2; ++round) { // a busy host can miss one round, and that must not refuse a run
        paths = testBetween(session, choices);
        if (std::ranges::none_of(paths, fails))
            return std::nullopt;
    }
    Finding finding = describeFault(session, choices, paths);
    if (const std::string working = findWorkingInterface(session, choices); !working.empty())
        finding.fix = phrase("%1 All paths work on %2: `--interface %2`.", finding.fix, working);
    return finding;
}

void locateStall(Session& session, Finding& stall)
{
    if (stall.cause != "stalled-transfer" && stall.cause != "stalled-init")
        return;
    const Choices choices = choicesOf(session);
    const std::vector<TestedPath> paths = testBetween(session, choices);
    if (paths.empty())
        return;
    if (std::ranges::none_of(paths, fails)) {
        stall.summary = phrase("%1 The TCP paths on %2 work now, so the evidence is not enough to name a host.",
                               stall.summary, choices.front().name);
        stall.confidence = Confidence::Low;
        return;
    }
    Finding located = describeFault(session, choices, paths);
    located.summary = phrase("%1 %2", stall.summary, located.summary);
    if (stall.cause == "stalled-transfer" && located.cause == "peer-unreachable") // the ranks did reach each other once
        std::tie(located.cause, located.confirm, located.fix) = std::tie(stall.cause, stall.confirm, stall.fix);
    stall = std::move(located);
}

} // namespace ringside
