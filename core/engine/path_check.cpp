#include "core/engine/path_check.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"

#include <set>

namespace ringside {
namespace {

// Paths and choices number the hosts as JobHosts::included lists them.
using Choices = std::vector<ChosenInterface>;

bool fails(const TestedPath& path)
{
    return path.result.state != PathState::Open;
}

// Empty when some host has no such interface, or when NCCL_COMM_ID makes NCCL choose by other rules.
Choices choicesOf(const JobHosts& target, const std::string& interface = {})
{
    Choices choices;
    for (const std::size_t index : target.included) {
        const LiveHost& host = target[index];
        if (!host.facts || host.lost)
            return {};
        Variables variables = target.variablesOn(index);
        if (!interface.empty())
            variables["NCCL_SOCKET_IFNAME"] = exactFilter(interface);
        const Choices chosen = chooseInterfaces(*host.facts, variables);
        if (chosen.empty() || variables.contains("NCCL_COMM_ID"))
            return {};
        choices.push_back(chosen.front());
    }
    return choices;
}

// Empty when a host could not take part.
std::vector<TestedPath> testBetween(const JobHosts& target, const Choices& choices)
{
    constexpr double patienceSeconds = 10;
    const HostIndexes hosts = target.included;
    if (choices.size() < 2)
        return {};
    const std::string token = randomHex(16);
    for (std::size_t i = 0; i < hosts.size(); ++i)
        target.session.ask<PathsOpen>(hosts[i], OpenPaths{choices[i].bareAddress(), token});
    const auto endpointOf = [&](std::size_t host) { return target.session.replyOf<PathsOpen>(host)->endpoint; };
    const bool listening = target.session.awaitReplies<PathsOpen>(hosts, patienceSeconds) &&
                           std::ranges::none_of(hosts, [&](std::size_t host) { return endpointOf(host).empty(); });
    for (std::size_t from = 0; listening && from < hosts.size(); ++from) {
        TryPaths order;
        for (const std::size_t to : peersToTest(from, hosts.size()))
            order.endpoints.push_back(endpointOf(hosts[to]));
        target.session.ask<PathsTried>(hosts[from], order);
    }
    const bool tried = listening && target.session.awaitReplies<PathsTried>(hosts, patienceSeconds);
    for (const std::size_t host : hosts)
        target.session.send(host, Kill{Service::Paths});

    std::vector<TestedPath> paths;
    for (std::size_t from = 0; tried && from < hosts.size(); ++from) {
        const HostIndexes peers = peersToTest(from, hosts.size());
        const std::vector<PathResult>& results = target.session.replyOf<PathsTried>(hosts[from])->results;
        for (std::size_t i = 0; i < std::min(peers.size(), results.size()); ++i)
            paths.push_back({from, peers[i], results[i]});
    }
    return paths;
}

// Hosts whose interface is a dead end, has another host's address, or is alone outside the subnet that the rest share.
HostIndexes unroutableAmong(const HostIndexes& suspects, const Choices& choices)
{
    std::map<std::string, std::size_t> subnets;
    for (const ChosenInterface& choice : choices)
        ++subnets[choice.subnet()];
    const bool mostShareOne =
        std::ranges::any_of(subnets, [&](const auto& subnet) { return subnet.second * 2 > choices.size(); });
    HostIndexes hosts;
    for (const std::size_t host : suspects)
        if (leadsNowhere(choices[host].name, choices[host].address) ||
            std::ranges::count(choices, choices[host].address, &ChosenInterface::address) > 1 ||
            (mostShareOne && subnets[choices[host].subnet()] * 2 < choices.size()))
            hosts.push_back(host);
    return hosts;
}

Finding describeFault(const JobHosts& target, const Choices& choices, const std::vector<TestedPath>& paths)
{
    constexpr std::size_t mostEvidence = 8;
    const HostIndexes included = target.included;
    const auto labelOf = [&](std::size_t player) { return target[included[player]].label; };
    const HostIndexes suspects = hostsAtFault(paths);
    const HostIndexes unroutable = unroutableAmong(suspects, choices);
    const bool cut =
        std::ranges::any_of(paths, [](const TestedPath& path) { return path.result.state == PathState::NoConnection; });
    Finding finding = makeFinding(!unroutable.empty() ? "socket-interface-unroutable"
                                  : cut               ? "peer-unreachable"
                                                      : "stalled-transfer",
                                  {}, {});
    const HostIndexes& culprits = unroutable.empty() ? suspects : unroutable;
    std::ranges::transform(culprits, std::back_inserter(finding.hosts), labelOf);
    for (const TestedPath& path : paths)
        if (fails(path) && finding.evidence.size() < mostEvidence)
            finding.evidence.push_back({labelOf(path.from), 0,
                                        compose("from %1 to %2 (%3): %4", choices[path.from].bareAddress(),
                                                labelOf(path.to), choices[path.to].bareAddress(), path.result.detail)});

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

} // namespace

HostIndexes peersToTest(std::size_t host, std::size_t hosts)
{
    constexpr std::size_t mostForAllPairs = 16;
    HostIndexes peers;
    for (std::size_t distance = 1; distance < hosts; distance += hosts <= mostForAllPairs ? 1 : distance) {
        addOnce(peers, (host + distance) % hosts);
        addOnce(peers, (host + hosts - distance) % hosts);
    }
    return peers;
}

HostIndexes hostsAtFault(const std::vector<TestedPath>& paths)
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

PathVerdict checkPaths(const JobHosts& target, int rounds)
{
    const Choices choices = choicesOf(target);
    std::vector<TestedPath> paths;
    for (int round = 0; round < rounds; ++round) {
        paths = testBetween(target, choices);
        if (paths.empty() && round + 1 < rounds && !choicesOf(target).empty())
            continue; // a host's tester may have died
        if (paths.empty())
            return {Grade::Unknown, phrase("the paths could not be tested")};
        if (std::ranges::none_of(paths, fails))
            return {Grade::Pass,
                    phrase("all %1 paths tested on %2 carry full-size packets", paths.size(), choices.front().name)};
    }
    return {Grade::Fail,
            phrase("%1 of %2 paths tested on %3 fail", std::ranges::count_if(paths, fails), paths.size(),
                   choices.front().name),
            describeFault(target, choices, paths)};
}

void offerInterface(const JobHosts& target, Finding& finding)
{
    constexpr int mostTries = 3;
    int tries = 0;
    const Choices failed = choicesOf(target);
    for (const NicFacts& nic : target[target.included.front()].facts.value_or(HostFacts()).nics) {
        const Choices choices = choicesOf(target, nic.name);
        if (choices.empty() || leadsNowhere(nic.name, choices.front().address) ||
            std::ranges::equal(choices, failed, {}, &ChosenInterface::name, &ChosenInterface::name) ||
            ++tries > mostTries)
            continue;
        const std::vector<TestedPath> paths = testBetween(target, choices);
        if (choices.size() > 1 && (paths.empty() || std::ranges::any_of(paths, fails)))
            continue;
        finding.fix = choices.size() > 1 ? phrase("%1 All paths work on %2: `--interface %2`.", finding.fix, nic.name)
                                         : phrase("%1 This host has %2: `--interface %2`.", finding.fix, nic.name);
        finding.remedy = {{"NCCL_SOCKET_IFNAME", exactFilter(nic.name)}};
        return;
    }
}

} // namespace ringside
