#include "core/analyse/autopsy.h"

#include "core/diagnose/causes.h"

#include "core/config/network_choice.h"
#include "core/diagnose/wait_graph.h"
#include <cmath>
#include <set>

namespace ringside {
namespace {

// Bytes that wait because the reader is slow are not sent again; these were, more than once.
bool isUnanswered(const Backlog& backlog)
{
    return backlog.unsentBytes > 0 && backlog.retransmissions >= 2;
}

std::optional<Finding> aboutRanks(const Autopsied& autopsy, const auto& condition, const char* cause = "rank-stuck")
{
    Finding finding = makeFinding(cause, {}, {});
    finding.confidence = Confidence::Medium;
    for (const StalledRank& rank : autopsy.ranks) {
        if (condition(rank)) {
            finding.ranks.push_back(rank.process.rank);
            addOnce(finding.hosts, rank.host);
        }
    }
    // What most ranks do is waiting, not the cause of it.
    return !finding.ranks.empty() && finding.ranks.size() * 2 <= autopsy.ranks.size() ? std::optional(finding)
                                                                                      : std::nullopt;
}

std::optional<Finding> blameConnections(const Autopsied& autopsy)
{
    Waits waits;
    for (const StalledRank& rank : autopsy.ranks)
        for (const Backlog& backlog : rank.process.backlogs)
            // Either end may be the one that drops them.
            if (isUnanswered(backlog) &&
                std::ranges::find(autopsy.hosts, backlog.address, &StalledHost::host) != autopsy.hosts.end())
                waits.insert(waits.end(), {{{rank.host}, {backlog.address}}, {{backlog.address}, {rank.host}}});
    WaitGraph graph;
    graph.add(waits);
    Strings common;
    std::ranges::transform(graph.suspectsOf(waits), std::back_inserter(common), &Part::host);
    if (common.empty())
        return std::nullopt;
    Finding finding = makeFinding("stalled-transfer",
                                  phrase("The ranks' own connections with %1 get no answer, though new ones work, as "
                                         "when a firewall forgets or filters them.",
                                         listNames(common)),
                                  common);
    finding.confidence = common.size() == 1 ? Confidence::High : Confidence::Medium;
    return finding;
}

} // namespace

std::optional<Finding> blameLinks(const Autopsied& autopsy)
{
    Finding finding = makeFinding("link-down", {}, {});
    Strings links;
    for (const StalledHost& host : autopsy.hosts) {
        for (const NicReading& nic : host.nics) {
            if (!nic.up || nic.errors.contains("link_downed") || nic.errors.contains("carrier_down_count")) {
                addOnce(finding.hosts, host.host);
                addOnce(links, nic.name);
                finding.parts.push_back(partName(host.host, nic.name));
            }
        }
    }
    finding.summary =
        phrase("The link of %1 on %2 went down during the run.", join(links, ", "), listNames(finding.hosts));
    return links.empty() ? std::nullopt : std::optional(finding);
}

std::optional<Finding> blameTimeouts(const Autopsied& autopsy)
{
    Finding finding = makeFinding("ib-retry-exceeded", {}, {});
    for (const StalledHost& host : autopsy.hosts) {
        for (const NicReading& nic : host.nics) {
            if (nic.errors.contains("local_ack_timeout_err") || nic.errors.contains("unresponsive_remote_events")) {
                addOnce(finding.hosts, host.host);
                finding.parts.push_back(partName(host.host, nic.name));
            }
        }
    }
    finding.summary =
        phrase("RDMA transfers from %1 get no answer. The fault is at one of these ports or on the way to their peers.",
               excerpt(join(finding.parts, ", "), 300));
    finding.confidence = Confidence::Medium;
    return finding.parts.empty() ? std::nullopt : std::optional(finding);
}

double secondsUntilRdmaGivesUp(const Variables& variables, int ncclVersion, bool timeoutsSeen)
{
    const auto setting = [&](const char* name, std::int64_t usual) {
        return parseInteger(valueIn(variables, name)).value_or(usual);
    };
    const std::int64_t exponent = setting("NCCL_IB_TIMEOUT", ncclVersion != 0 && ncclVersion < 22300 ? 18 : 20);
    if (exponent < 1 || exponent > 24) // for ever, or nearly
        return 0;
    const double once = std::ldexp(4.096e-6, static_cast<int>(exponent));
    return once * static_cast<double>(timeoutsSeen ? std::clamp<std::int64_t>(setting("NCCL_IB_RETRY_CNT", 7), 0, 7) + 1
                                                   : 1) +
           2;
}

std::optional<Finding> blameRanks(const Autopsied& autopsy)
{
    if (auto stuck = aboutRanks(autopsy, [](const StalledRank& rank) {
            return has(std::array{"D", "t", "T"}, rank.process.state);
        })) {
        stuck->summary = phrase("%1 on %2 is held in the kernel or by a debugger.", describeRanks(stuck->ranks),
                                listNames(stuck->hosts));
        return stuck;
    }
    if (auto cut = blameConnections(autopsy))
        return cut;
    if (auto unstarted = aboutRanks(
            autopsy, [](const StalledRank& rank) { return rank.phase == Phase::Starting; }, "stalled-init")) {
        unstarted->summary = phrase("%1 on %2 never started, though the launcher started the others.",
                                    describeRanks(unstarted->ranks), listNames(unstarted->hosts));
        return unstarted;
    }
    // A rank that waits in a collective keeps its GPU at 100%.
    const auto idle = [](const StalledRank& rank) { return rank.gpuUsePercent == 0; };
    if (!std::ranges::all_of(autopsy.ranks,
                             [&](const StalledRank& rank) { return idle(rank) || rank.gpuUsePercent >= 90; }))
        return std::nullopt;
    auto absent = aboutRanks(autopsy, idle);
    if (absent)
        absent->summary =
            phrase("%1 on %2 has an idle GPU while the others wait at full use, so it never began the operation.",
                   describeRanks(absent->ranks), listNames(absent->hosts));
    return absent;
}

std::vector<Evidence> unansweredConnections(const Autopsied& autopsy)
{
    constexpr std::size_t most = 6;
    std::vector<Evidence> evidence;
    for (const StalledRank& rank : autopsy.ranks)
        for (const Backlog& backlog : rank.process.backlogs)
            if (isUnanswered(backlog) && evidence.size() < most)
                evidence.push_back(
                    {rank.host, 0,
                     compose("rank %1 has %2 waiting for %3, sent again %4 times", rank.process.rank,
                             formatBytes(backlog.unsentBytes), backlog.address, backlog.retransmissions)});
    return evidence;
}

} // namespace ringside
