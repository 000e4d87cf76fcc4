#include "core/engine/planner.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"
#include <numeric>

namespace ringside {
namespace {

using Verdict = std::optional<Refusal>;

Refusal refuse(int exitStatus, const std::string& cause, const Phrase& summary, const Strings& hosts = {})
{
    return {{makeFinding(cause, summary, hosts)}, exitStatus};
}

Refusal refuseSettings(const Phrase& summary)
{
    return refuse(exit_status::badInput, "settings-not-possible", summary);
}

const HostFacts& factsOf(const LiveHost& host)
{
    return host.facts.value();
}

Verdict chooseBackend(const Session& session, Plan& plan)
{
    const BackendKind wanted = session.job().profile.ranks.backend;
    Strings with;
    Strings without;
    for (const std::size_t index : session.included()) {
        const LiveHost& host = session.hosts()[index];
        // A GPU host whose driver is sick must not pass as a machine for TCP.
        if (wanted != BackendKind::Tcp && !factsOf(host).gpuProblem.empty())
            return refuse(exit_status::unreachable, causeOfMessage(factsOf(host).gpuProblem, "no-gpu"),
                          phrase("CUDA does not start on %1: %2.", host.label, factsOf(host).gpuProblem), {host.label});
        (factsOf(host).gpus.empty() ? without : with).push_back(host.label);
    }
    plan.backend = wanted != BackendKind::Auto ? wanted : with.empty() ? BackendKind::Tcp : BackendKind::Nccl;
    if (plan.backend == BackendKind::Tcp || without.empty())
        return std::nullopt;
    if (wanted == BackendKind::Nccl)
        return refuse(exit_status::unreachable, "no-gpu",
                      phrase("NCCL needs a GPU, and there is none on %1.", listNames(without)), without);
    return refuse(exit_status::badInput, "no-gpu",
                  phrase("There is no GPU on %1, though there is on %2, so neither back end suits all hosts.",
                         listNames(without), listNames(with)),
                  without);
}

Verdict placeRanks(const Session& session, Plan& plan)
{
    constexpr int mostTcpSlots = 16; // a hostfile's slots often count CPU cores
    const Profile& profile = session.job().profile;
    const HostIndexes included = session.included();
    for (const std::size_t index : included) {
        const LiveHost& host = session.hosts()[index];
        if (plan.backend == BackendKind::Tcp) {
            const int slots = host.spec.slotCount != 0 ? std::min(host.spec.slotCount, mostTcpSlots)
                              : included.size() == 1   ? 2
                                                       : 1;
            plan.ranks.insert(plan.ranks.end(),
                              static_cast<std::size_t>(profile.ranks.perHost != 0 ? profile.ranks.perHost : slots),
                              {index, 0});
            continue;
        }
        const auto present = std::ssize(factsOf(host).gpus);
        if (const auto room = host.spec.gpus.empty() ? present : std::ssize(host.spec.gpus);
            profile.ranks.perHost > room)
            return refuse(exit_status::failed, "invalid-device-ordinal",
                          phrase("%1 ranks were asked for on %2, but the number of GPUs to use there is %3.",
                                 profile.ranks.perHost, host.label, room),
                          {host.label});
        for (const int gpu : gpusToUse(profile, host)) {
            if (gpu >= present)
                return refuse(
                    exit_status::failed, "invalid-device-ordinal",
                    phrase("GPU %1 was asked for on %2, whose last GPU is number %3.", gpu, host.label, present - 1),
                    {host.label});
            plan.ranks.push_back({index, gpu});
        }
    }
    return std::nullopt;
}

Verdict formGroups(Split split, Plan& plan)
{
    if (split == Split::None)
        return std::nullopt;
    std::map<std::size_t, std::size_t> seenOnHost;
    for (std::size_t rank = 0; rank < plan.ranks.size(); ++rank) {
        const std::size_t host = plan.ranks[rank].host;
        const std::size_t seat = seenOnHost[host]++;
        const std::size_t group = split == Split::Node ? seenOnHost.size() - 1 : seat;
        plan.groups.resize(std::max(plan.groups.size(), group + 1));
        plan.groups[group].push_back(static_cast<int>(rank));
    }
    if (std::ranges::any_of(plan.groups, [&](const auto& group) { return std::ssize(group) != plan.groupSize(); }))
        return refuseSettings(phrase("Splitting by %1 needs the same number of ranks on every host.", nameOf(split)));
    if (plan.groups.size() == 1)
        plan.groups.clear();
    return std::nullopt;
}

Verdict chooseCollectives(Plan& plan)
{
    std::vector<Collective>& collectives = plan.sweep.collectives;
    const int ranks = plan.groupSize();
    if (collectives.empty())
        for (const Collective collective : allOf<Collective>())
            if (plan.backend == BackendKind::Nccl || runsOverTcp(collective))
                collectives.push_back(collective);
    if ((ranks & (ranks - 1)) != 0 && std::erase(collectives, Collective::Hypercube) != 0) {
        const Phrase why = phrase("hypercube needs a power of two ranks, and there are %1.", ranks);
        if (collectives.empty())
            return refuseSettings(why);
        plan.notes.push_back(makeFinding("test-skipped", why, {}));
    }
    if (plan.sweep.root >= ranks && std::ranges::any_of(collectives, hasRoot))
        return refuseSettings(phrase("The root is rank %1, but the last rank is %2.", plan.sweep.root, ranks - 1));
    return std::nullopt;
}

// Fills in "all", or refuses a choice that `whyNot` has a reason against.
template <NamedEnum Enum>
Verdict narrow(std::vector<Enum>& chosen, const auto& whyNot)
{
    for (const Enum value : chosen)
        if (const Phrase why = whyNot(value); !why.empty())
            return refuseSettings(why);
    if (chosen.empty())
        std::ranges::copy_if(allOf<Enum>(), std::back_inserter(chosen),
                             [&](Enum value) { return whyNot(value).empty(); });
    return std::nullopt;
}

// The largest buffer that a rank has room for: by nccl-tests' rule on a GPU, so that the sweeps end alike.
std::uint64_t roomOf(const LiveRank& rank, const std::vector<LiveHost>& hosts, const Plan& plan)
{
    if (plan.backend == BackendKind::Tcp) {
        const auto neighbours = std::ranges::count(plan.ranks, rank.place.host, &RankPlace::host);
        const std::uint64_t available = factsOf(hosts[rank.place.host]).availableMemoryBytes;
        return available == 0 ? UINT64_MAX : available / 4 / static_cast<std::uint64_t>(neighbours);
    }
    const std::uint64_t memory = rank.ready.value().gpu.memoryBytes;
    const std::uint64_t reserved =
        (std::min<std::uint64_t>((memory + 16 * gibibyte - 1) / (16 * gibibyte), 4) + 1) * gibibyte;
    return (memory > 2 * reserved ? memory - reserved : memory / 2) / (plan.sweep.checks > 0 ? 3 : 2);
}

} // namespace

Status checkTcpSweep(const Sweep& sweep)
{
    for (const Collective collective : sweep.collectives)
        if (!runsOverTcp(collective))
            return fail("the TCP back end runs all_reduce, alltoall and sendrecv; %1 needs NCCL and a GPU",
                        nameOf(collective));
    if (sweep.graphLaunches > 0 || sweep.registration != Registration::None)
        return fail("CUDA graphs (-G) and buffer registration (-R) need NCCL and a GPU");
    return success;
}

std::vector<int> gpusToUse(const Profile& profile, const LiveHost& host)
{
    std::vector<int> gpus = host.spec.gpus;
    if (gpus.empty()) {
        gpus.resize(factsOf(host).gpus.empty()
                        ? 0
                        : std::max(factsOf(host).gpus.size(), static_cast<std::size_t>(profile.ranks.perHost)));
        std::iota(gpus.begin(), gpus.end(), 0);
    }
    if (const int most = profile.ranks.perHost != 0 ? profile.ranks.perHost : host.spec.slotCount; most != 0)
        gpus.resize(std::min(gpus.size(), static_cast<std::size_t>(most)));
    return gpus;
}

Verdict makePlan(const Session& session, Plan& plan)
{
    const Profile& profile = session.job().profile;
    plan.sweep = profile.sweep;
    if (Verdict refusal = chooseBackend(session, plan))
        return refusal;
    if (const Status possible = plan.backend == BackendKind::Tcp && profile.tool.kind == Tool::Builtin
                                    ? checkTcpSweep(plan.sweep)
                                    : success;
        !possible)
        return refuseSettings(phrase("No host has a GPU, and %1.", possible.error().message));
    if (Verdict refusal = placeRanks(session, plan))
        return refusal;
    if (Verdict refusal = formGroups(profile.ranks.split, plan))
        return refusal;
    return chooseCollectives(plan);
}

Verdict writeSpawns(const Session& session, Plan& plan)
{
    const Job& job = session.job();
    const HostIndexes included = session.included();
    const std::string token = plan.backend == BackendKind::Tcp ? randomHex(16) : "";
    Finding missing = makeFinding("socket-interface-not-found", {}, {});
    std::map<std::size_t, Spawn> templates;
    for (const std::size_t index : included) {
        const LiveHost& host = session.hosts()[index];
        const Variables variables = session.variablesOn(index);
        const auto chosen = chooseInterfaces(factsOf(host), variables);
        if (chosen.empty() && plan.backend == BackendKind::Tcp) {
            missing.hosts.push_back(host.label);
            missing.summary =
                phrase("On %1: %2.", listNames(missing.hosts), describeMissingInterface(factsOf(host), variables));
        }
        std::string address = chosen.empty() ? "" : chosen.front().bareAddress();
        if (address.starts_with("fe80:"))
            address += "%" + chosen.front().name;
        templates[index] = {0,
                            plan.backend,
                            valuesOf(environmentToSet(job, host.spec)),
                            0,
                            job.profile.ncclLibrary,
                            included.size() == 1 ? "127.0.0.1" : address,
                            token};
    }
    if (!missing.hosts.empty())
        return Refusal{{missing}, exit_status::failed};
    for (const RankPlace& place : plan.ranks) {
        Spawn& spawn = plan.spawns.emplace_back(templates[place.host]);
        spawn.rank = static_cast<int>(plan.spawns.size()) - 1;
        spawn.gpu = place.gpu;
    }
    return std::nullopt;
}

Verdict fitPlan(const std::vector<LiveHost>& hosts, const std::vector<LiveRank>& ranks, Plan& plan)
{
    constexpr int hopper = 90;
    const bool tcp = plan.backend == BackendKind::Tcp;
    int version = INT32_MAX;
    int architecture = INT32_MAX;
    std::uint64_t room = UINT64_MAX;
    for (const LiveRank& rank : ranks) {
        if (!tcp) {
            version = std::min(version, rank.ready.value().ncclVersion);
            architecture = std::min(architecture, rank.ready.value().gpu.architecture);
        }
        room = std::min(room, roomOf(rank, hosts, plan));
    }
    const auto tooOld = [&](auto value) {
        return version >= firstNcclWith(value)
                   ? Phrase()
                   : phrase("%1 needs NCCL %2; the oldest here is %3.", nameOf(value),
                            ncclVersionText(firstNcclWith(value)), ncclVersionText(version));
    };
    Sweep& sweep = plan.sweep;
    if (Verdict refusal = narrow(sweep.types, [&](DataType type) {
            return type > DataType::Bfloat16 && architecture < hopper
                       ? phrase("%1 needs Hopper GPUs or later.", nameOf(type))
                       : tooOld(type);
        }))
        return refusal;
    if (Verdict refusal = narrow(sweep.reductions, [&](Reduction reduction) {
            return tcp && reduction >= Reduction::Avg
                       ? phrase("The TCP back end has sum, prod, max and min; %1 needs NCCL.", nameOf(reduction))
                       : tooOld(reduction);
        }))
        return refusal;

    if (std::ranges::any_of(sweep.collectives, reduces) &&
        !ncclCanReduce(std::ranges::max(sweep.types), std::ranges::max(sweep.reductions), plan.groupSize())) {
        const Phrase why = phrase("On a single rank NCCL has no avg or mulsum for 8-bit floats.");
        if (!Schedule(sweep, plan.groupSize()).hasPoint(0))
            return refuseSettings(why);
        plan.notes.push_back(makeFinding("test-skipped", why, {}));
    }
    if (sweep.minBytes > room)
        return refuseSettings(phrase("A message of %1 does not fit in memory; the most is %2.",
                                     formatBytes(sweep.minBytes), formatBytes(room)));
    if (sweep.maxBytes > room)
        plan.notes.push_back(makeFinding(
            "size-capped", phrase("Sizes above %1 do not fit in memory and were left out.", formatBytes(room)), {}));
    sweep.maxBytes = std::min(sweep.maxBytes, room);
    return std::nullopt;
}

} // namespace ringside
