#include "core/engine/planner.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"
#include <bit>
#include <numeric>

namespace ringside {
namespace {

using Verdict = std::optional<Refusal>;

Refusal refuse(int exitStatus, const std::string& cause, const Phrase& summary, const Strings& hosts = {})
{
    return {{makeFinding(cause, summary, hosts)}, exitStatus};
}

const HostFacts& factsOf(const LiveHost& host)
{
    return host.facts.value();
}

Verdict chooseBackend(const JobHosts& target, Plan& plan)
{
    const BackendKind wanted = target.job.profile.ranks.backend;
    Strings with;
    Strings without;
    for (const std::size_t index : target.included) {
        const LiveHost& host = target[index];
        // A GPU host whose driver is sick must not pass as a machine for TCP.
        if (backendOf(wanted).usesGpus && !factsOf(host).gpuProblem.empty())
            return refuse(exit_status::unreachable, causeOfMessage(factsOf(host).gpuProblem, "no-gpu"),
                          phrase("CUDA does not start on %1: %2.", host.label, factsOf(host).gpuProblem), {host.label});
        (factsOf(host).gpus.empty() ? without : with).push_back(host.label);
    }
    plan.backend = &backendOf(wanted, !with.empty());
    if (!plan.backend->usesGpus || without.empty())
        return std::nullopt;
    if (wanted != BackendKind::Auto)
        return refuse(exit_status::unreachable, "no-gpu",
                      phrase("NCCL needs a GPU, and there is none on %1.", listNames(without)), without);
    return refuse(exit_status::badInput, "no-gpu",
                  phrase("There is no GPU on %1, though there is on %2, so neither back end suits all hosts.",
                         listNames(without), listNames(with)),
                  without);
}

Verdict placeRanks(const JobHosts& target, Plan& plan)
{

    const Profile& profile = target.job.profile;
    for (const std::size_t index : target.included) {
        const LiveHost& host = target[index];
        const HostSpec spec = target.specOf(index);
        const auto present = plan.backend->usesGpus ? std::ssize(factsOf(host).gpus) : INT32_MAX;
        if (const auto room = spec.gpus.empty() ? present : std::ssize(spec.gpus);
            plan.backend->usesGpus && profile.ranks.perHost > room * profile.ranks.perGpu)
            return refuse(exit_status::failed, "invalid-device-ordinal",
                          phrase("%1 ranks were asked for on %2, but the number of GPUs to use there is %3.",
                                 profile.ranks.perHost, host.label, room),
                          {host.label});
        for (const int gpu : plan.backend->place(profile, spec, factsOf(host), target.included.size() == 1)) {
            if (gpu >= present)
                return refuse(
                    exit_status::failed, "invalid-device-ordinal",
                    phrase("GPU %1 was asked for on %2, whose last GPU is number %3.", gpu, host.label, present - 1),
                    {host.label});
            plan.sharesGpus |=
                profile.ranks.perGpu > 1 && !plan.ranks.empty() && plan.ranks.back() == RankPlace{index, gpu};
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
        const std::size_t position = seenOnHost[host]++;
        const std::size_t group = split == Split::Node ? seenOnHost.size() - 1 : position;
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
            if (plan.backend->runs(collective))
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

} // namespace

Verdict makePlan(const JobHosts& target, Plan& plan)
{
    const Profile& profile = target.job.profile;
    plan.sweep = profile.sweep;
    plan.endsAtLargest = profile.task == TaskKind::Accept;
    if (Verdict refusal = chooseBackend(target, plan))
        return refusal;
    if (const Status possible = profile.tool.kind == Tool::Builtin ? plan.backend->checkSweep(plan.sweep) : success;
        !possible)
        return refuseSettings(phrase("No host has a GPU, and %1.", possible.error().message));
    if (profile.ranks.perGpu > 1 && !plan.backend->usesGpus)
        return refuseSettings(
            phrase("This back end uses no GPU, so its ranks cannot share one. Set the ranks for each host instead."));
    if (Verdict refusal = placeRanks(target, plan))
        return refusal;
    if (plan.sharesGpus)
        plan.notes.push_back(makeFinding(
            "gpu-shared",
            phrase("Up to %1 ranks share each GPU and take turns on it, so the times say nothing about the hardware.",
                   profile.ranks.perGpu),
            {}));
    if (Verdict refusal = formGroups(profile.ranks.split, plan))
        return refusal;
    return chooseCollectives(plan);
}

Verdict writeSpawns(const JobHosts& target, Plan& plan)
{
    const Job& job = target.job;
    const HostIndexes included = target.included;
    const std::string token = plan.backend->endpointPerRank ? randomHex(16) : "";
    Finding missing = makeFinding("socket-interface-not-found", {}, {});
    std::map<std::size_t, Spawn> templates;
    for (const std::size_t index : included) {
        const LiveHost& host = target[index];
        const Variables variables = target.variablesOn(index);
        const auto chosen = chooseInterfaces(factsOf(host), variables);
        if (chosen.empty() && plan.backend->endpointPerRank) {
            missing.hosts.push_back(host.label);
            missing.summary =
                phrase("On %1: %2.", listNames(missing.hosts), describeMissingInterface(factsOf(host), variables));
        }
        std::string address = chosen.empty() ? "" : chosen.front().bareAddress();
        if (address.starts_with("fe80:"))
            address += "%" + chosen.front().name;
        templates[index] = {0,    plan.backend->kind,      target.variablesToSet(index),
                            0,    job.profile.ncclLibrary, included.size() == 1 ? "127.0.0.1" : address,
                            token};
    }
    if (!missing.hosts.empty())
        return Refusal{{missing}, exit_status::failed};
    for (const RankPlace& place : plan.ranks) {
        Spawn& spawn = plan.spawns.emplace_back(templates[place.host]);
        spawn.rank = static_cast<int>(plan.spawns.size()) - 1;
        spawn.gpu = place.gpu;
        if (plan.backend->usesGpus)
            spawn.busId = factsOf(target[place.host]).gpus.at(static_cast<std::size_t>(place.gpu)).busId;
    }
    return std::nullopt;
}

std::uint64_t roomOnRanks(const Session& session, const Backend& backend, const Sweep& sweep)
{
    std::uint64_t room = UINT64_MAX;
    std::map<std::pair<std::size_t, int>, std::uint64_t> sharing;
    for (const LiveRank& rank : session.ranks())
        if (rank.ready)
            room = std::min(room, backend.room(factsOf(session.hosts()[rank.place.host]), *rank.ready,
                                               ++sharing[{rank.place.host, rank.place.gpu}], sweep));
    return room;
}

Verdict fitPlan(const Session& session, Plan& plan)
{
    Sweep& sweep = plan.sweep;
    Ready oldest = session.rank(0).ready.value();
    const std::uint64_t room = roomOnRanks(session, *plan.backend, sweep);
    for (const LiveRank& rank : session.ranks()) {
        const Ready& ready = rank.ready.value();
        oldest.ncclVersion = std::min(oldest.ncclVersion, ready.ncclVersion);
        oldest.gpu.architecture = std::min(oldest.gpu.architecture, ready.gpu.architecture);
    }
    if (constexpr int firstToShare = 23000; plan.sharesGpus && oldest.ncclVersion < firstToShare)
        return refuseSettings(phrase("%1 needs NCCL %2; the oldest here is %3.", "--ranks-per-gpu", "2.30",
                                     ncclVersionText(oldest.ncclVersion)));
    const auto lack = [&](auto value) { return plan.backend->lacks(value, oldest); };
    if (Verdict refusal = narrow(sweep.types, lack))
        return refusal;
    if (Verdict refusal = narrow(sweep.reductions, lack))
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
    if (plan.endsAtLargest && sweep.maxBytes > room)
        sweep.maxBytes = std::max(sweep.minBytes, std::bit_floor(room));
    sweep.maxBytes = std::min(sweep.maxBytes, room);
    if (plan.endsAtLargest)
        startSoAsToEndAtLargest(sweep);
    return std::nullopt;
}

Refusal refuseSettings(const Phrase& summary)
{
    return refuse(exit_status::badInput, "settings-not-possible", summary);
}

} // namespace ringside
