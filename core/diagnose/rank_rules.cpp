// Rules that compare the ranks of a job and name the ones that differ.

#include "core/diagnose/job_evidence.h"
#include "core/protocol/collective.h"

namespace ringside {
namespace {

using ValueGroups = std::vector<JobEvidence::ValueGroup>;

// "2.28.9 on node1; 2.28.3 on node2"
Phrase describeGroups(const ValueGroups& groups)
{
    Phrase all;
    for (const JobEvidence::ValueGroup& group : groups) {
        const Phrase one = phrase("%1%2", group.value, onHosts(group.hosts));
        if (&group - groups.data() < 6) // each one nests deeper
            all = all.empty() ? one : phrase("%1; %2", all, one);
    }
    return all;
}

// Two values on the same hosts are more likely two jobs in one file.
bool splitByHost(const ValueGroups& groups)
{
    return groups.size() > 1 && !groups[0].hosts.empty() && !groups[1].hosts.empty() &&
           groups[0].hosts != groups[1].hosts;
}

// The minority is at fault. In a tie nothing says which side is right, so both are named.
Observation& blameMinority(Observations& all, const char* cause, const char* pattern, const ValueGroups& groups,
                           const std::string& subject = {})
{
    Observation& added = observe(all, cause, phrase(pattern, describeGroups(groups), subject));
    const bool tie = groups[0].hosts.size() == groups[1].hosts.size();
    for (const JobEvidence::ValueGroup& group : groups) {
        added.finding.evidence.push_back(group.quote);
        if (tie || &group != groups.data())
            for (const std::string& host : group.hosts)
                addOnce(added.finding.hosts, host);
    }
    return added;
}

void compareVersions(const JobEvidence& evidence, Observations& all)
{
    const ValueGroups groups = evidence.versionGroups();
    if (groups.size() < 2 || (!splitByHost(groups) && !evidence.holds("failure|given-up|peer-closed")))
        return;
    Observation& added = blameMinority(all, "nccl-version-mismatch",
                                       translatable("The ranks load different versions of NCCL: %1."), groups);
    if (!splitByHost(groups)) {
        added.finding.confidence = Confidence::Medium;
        added.weight = 46;
    }
}

void compareTransports(const JobEvidence& evidence, Observations& all)
{
    const ValueGroups groups = evidence.groupsBy([](const ProcessFacts& process) {
        if (process.network || !(process.hcaList || process.socketList))
            return process.network;
        return process.hcaList ? Stated{"IB", process.hcaList.quote}
                               : Stated{"Socket", process.socketList.quote}; // before 2.6
    });
    // A list of adapters does not say which plugin drives them.
    const bool stated = std::ranges::all_of(
        groups, [](const JobEvidence::ValueGroup& group) { return contains(group.quote.text, "Using network"); });
    if (groups.size() < 2 || !(stated || groups[0].value == "Socket" || groups[1].value == "Socket"))
        return;
    // Containers on different machines may share a host name.
    if (splitByHost(groups) || evidence.holds("failure|given-up|peer-closed"))
        blameMinority(
            all, "network-transport-mismatch",
            translatable("The hosts chose different network transports, which cannot talk to each other: %1."), groups);
}

void compareVariables(const JobEvidence& evidence, Observations& all)
{
    // Each changes what goes on the wire.
    for (const char* name :
         {"NCCL_PROTO", "NCCL_ALGO", "NCCL_BUFFSIZE", "NCCL_SOCKET_NTHREADS", "NCCL_NSOCKS_PERTHREAD",
          "NCCL_P2P_NET_CHUNKSIZE", "NCCL_IB_QPS_PER_CONNECTION", "NCCL_MAX_NCHANNELS", "NCCL_MIN_NCHANNELS"}) {
        const ValueGroups groups = evidence.groupsBy([&](const ProcessFacts& process) {
            if (const auto set = process.variables.find(name); set != process.variables.end())
                return Stated{upper(set->second.value), set->second.quote};
            // Silence means unset only for a rank whose whole init is in the log.
            const bool whole = process.initsStarted > 0 && process.initsCompleted > 0 && process.bootstrap;
            return whole && std::string_view(name) == "NCCL_PROTO" ? Stated{"unset", process.lastInit} : Stated();
        });
        if (!splitByHost(groups))
            continue;
        // Since 2.24 only rank 0 says what it read, so one lone value proves nothing.
        const bool onlyOneSays =
            groups.size() == 2 && std::ranges::find(groups, "unset", &JobEvidence::ValueGroup::value) != groups.end();
        if (onlyOneSays && !evidence.holds("collective-mismatch"))
            continue;
        blameMinority(all, "collective-mismatch", translatable("%2 must be the same on every rank, and is %1."), groups,
                      name)
            .weight += 5;
    }
}

void compareCalls(const JobEvidence& evidence, Observations& all)
{
    if (evidence.job.disagreements.empty() || evidence.job.overflowed || evidence.holds("measured"))
        return;
    const auto& [one, other] = evidence.job.disagreements.front();
    Observation& added = observe(all, "collective-mismatch",
                                 phrase("At the same point, %1 called %2, while %3 called %4.", one.host,
                                        one.description, other.host, other.description),
                                 Confidence::Medium);
    added.finding.evidence = {one.quote, other.quote};
    added.weight = 47;
}

void compareDriverWithBuild(const JobEvidence& evidence, Observations& all)
{
    Observation* added = nullptr;
    for (const ProcessFacts& process : evidence.job.processes) {
        const std::size_t suffix = process.version.value.find("+cuda");
        const int built =
            suffix == std::string::npos ? 0 : std::atoi(process.version.value.substr(suffix + 5, 2).c_str());
        const auto driver = static_cast<int>(parseInteger(process.cudaDriver.value).value_or(0) % 100000);
        if (driver < 1000 || built <= driver / 1000 || process.initsCompleted > 0)
            continue;
        if (added == nullptr) {
            added = &observe(all, "cuda-driver-too-old",
                             phrase("NCCL %1 needs a driver for CUDA %2, and this one goes up to %3.",
                                    process.version.value, built, cudaVersionText(driver)),
                             Confidence::Medium);
            added->finding.evidence = {process.version.quote, process.cudaDriver.quote};
        }
        if (!process.host.empty())
            addOnce(added->finding.hosts, process.host);
    }
}

void noteDifferentHardware(const JobEvidence& evidence, Observations& all)
{
    ValueGroups drivers = evidence.groupsBy([](const ProcessFacts& process) {
        return Stated{
            "CUDA " + cudaVersionText(static_cast<int>(parseInteger(process.cudaDriver.value).value_or(0) % 100000)),
            process.cudaDriver.quote};
    });
    if (splitByHost(drivers))
        blameMinority(all, "hosts-differ", translatable("The drivers differ: %1."), drivers);

    ValueGroups models;
    for (const auto& [rank, facts] : evidence.job.ranks) {
        auto model = std::ranges::find(models, facts.gpu, &JobEvidence::ValueGroup::value);
        if (!facts.gpu.empty() && (model != models.end() || models.size() < 8))
            addOnce((model != models.end() ? *model : models.emplace_back(JobEvidence::ValueGroup{facts.gpu})).hosts,
                    facts.host);
    }
    // A listing that was cut off ends in part of a name.
    if (models.size() > 1 && !models[0].value.starts_with(replaceAll(models.back().value, "...", "")))
        observe(all, "hosts-differ", phrase("The GPU models differ: %1.", describeGroups(models)));
}

void noteOtherTenants(const JobEvidence& evidence, Observations& all)
{
    const JobFacts& job = evidence.job;
    Finding finding;
    std::int64_t most = 0;
    for (const SmiFacts& listing : job.smi) {
        for (const SmiFacts::Tenant& tenant : listing.tenants) {
            const bool own = std::ranges::find(job.processes, tenant.pid, &ProcessFacts::pid) != job.processes.end() ||
                             contains(tenant.quote.text, "_perf");
            if (own || tenant.mebibytes < 1024 || tenant.mebibytes > 10000000)
                continue;
            most = std::max(most, tenant.mebibytes);
            finding.evidence.push_back(tenant.quote);
            if (!listing.host.empty())
                addOnce(finding.hosts, listing.host);
        }
    }
    if (most == 0)
        return;
    Observation& added =
        observe(all, "gpu-busy",
                phrase("Other processes hold GPU memory%1, up to %2 MiB on one GPU.", onHosts(finding.hosts), most),
                Confidence::Medium);
    added.finding.hosts = finding.hosts;
    added.finding.evidence = finding.evidence;
}

} // namespace

void compareRanks(const JobEvidence& evidence, Observations& all)
{
    for (const auto rule : {compareVersions, compareTransports, compareVariables, compareCalls, compareDriverWithBuild,
                            noteDifferentHardware, noteOtherTenants})
        rule(evidence, all);
}

} // namespace ringside
