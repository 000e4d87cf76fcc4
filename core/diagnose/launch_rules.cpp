// Rules about how a job was started and how it ended.

#include "core/base/units.h"
#include "core/diagnose/job_evidence.h"
#include "core/ingest/scan.h"

namespace ringside {
namespace {

int processesAskedFor(const Stated& command)
{
    for (const char* option : {" -np ", " -n ", " --np ", " --ntasks=", " -N "}) {
        Scanner scanner(std::string_view(command.value).substr(0, command.value.find("_perf")));
        if (const int count = scanner.numberAfter(option); count > 0)
            return count;
    }
    return 0;
}

std::vector<Quote> quotesOf(const std::vector<Stated>& statements)
{
    std::vector<Quote> quotes;
    std::ranges::transform(statements, std::back_inserter(quotes), &Stated::quote);
    return quotes;
}

void findSeparateJobs(const JobEvidence& evidence, Observations& all)
{
    const JobFacts& job = evidence.job;
    if (job.tool == "nvshmem" || job.overflowed)
        return;
    const auto report = [&](const Phrase& sign, const std::vector<Quote>& quotes, Confidence confidence) {
        observe(all, "mpi-not-linked",
                phrase("Each process ran as a job of its own, so nothing crossed between them: %1", sign), confidence)
            .finding.evidence = quotes;
    };
    // Two banners with nothing between them can also be a run that was given up and started again.
    const bool adjacentBanners = job.banners.size() > 1 && job.banners[1].line <= job.banners[0].line + 6;
    const auto hostOf = [](const Stated& rank) { return rank.value.substr(0, rank.value.rfind(':')); };
    if (job.firstRanks.size() > 1 && (adjacentBanners || hostOf(job.firstRanks[0]) != hostOf(job.firstRanks[1]) ||
                                      job.banners.size() < 2 || job.rows != 0 || job.tableHeaders.size() > 1))
        report(phrase("%1 processes are each rank 0.", job.firstRanks.size()), quotesOf(job.firstRanks),
               Confidence::High);
    else if (adjacentBanners)
        report(phrase("the test's banner is printed %1 times.", job.banners.size()), job.banners, Confidence::High);
    else if (job.footersAdjacent)
        report(phrase("the test's footer is printed %1 times.", job.footers.size()), job.footers, Confidence::Medium);
    else if (const int asked = processesAskedFor(job.command);
             asked > 1 && job.listedProcesses.size() == 1 && job.worldSize < asked && !job.tableHeaders.empty())
        report(phrase("%1 processes were started, and the test lists one.", asked),
               {job.command.quote, job.tableHeaders.front()}, Confidence::High);
}

void findLonelyPes(const JobEvidence& evidence, Observations& all)
{
    const JobFacts& job = evidence.job;
    if (job.tool != "nvshmem" || job.firstRanks.size() < 2 || job.worldSize > 1)
        return;
    const bool oneGpu = !job.firstRanks[0].value.empty() && job.firstRanks[0].value == job.firstRanks[1].value;
    const Phrase summary =
        oneGpu
            ? phrase("%1 processes are each PE 0, on the same GPU: they never formed one job.", job.firstRanks.size())
            : phrase("%1 processes are each PE 0: they never formed one job.", job.firstRanks.size());
    observe(all, "nvshmem-bootstrap-mismatch", summary).finding.evidence = quotesOf(job.firstRanks);
}

void findWrongValues(const JobEvidence& evidence, Observations& all)
{
    const JobFacts& job = evidence.job;
    if (job.wrongRows.empty())
        return;
    if (job.collective == "hypercube" && job.gpusPerProcess >= 4)
        observe(all, "test-at-fault",
                phrase("With %1 GPUs in one process, hypercube_perf merges steps that depend on each other, so it gets "
                       "wrong values on healthy hardware too.",
                       job.gpusPerProcess));
    else
        observe(all, "data-corruption", phrase("The test ran, but some of the values that arrived are wrong."));
    all.back().finding.evidence = job.wrongRows;
}

bool anyError(const Observations& all, int atLeast)
{
    return std::ranges::any_of(
        all, [&](const Observation& one) { return one.finding.severity == Severity::Error && one.weight >= atLeast; });
}

// "over NET/Socket between 10.0.0.1 and 10.0.0.2"
Phrase describePath(const JobEvidence& evidence)
{
    Strings transports;
    Strings addresses;
    for (const auto& [ends, connection] : evidence.job.connections)
        addOnce(transports, connection.transport);
    for (const ProcessFacts& process : evidence.job.processes)
        for (const auto& [index, quote] : process.socketsUsed)
            if (index < process.sockets.size() && addresses.size() < 3)
                addOnce(addresses, process.sockets[index].detail);
    return phrase("%1%2", transports.empty() ? Phrase() : phrase(" over %1", join(transports, ", ")),
                  addresses.size() == 2 ? phrase(" between %1 and %2", addresses[0], addresses[1]) : Phrase());
}

bool onlyPeerToPeer(const JobFacts& job)
{
    const auto uses = [&](const char* transport) {
        return std::ranges::any_of(job.connections,
                                   [&](const auto& entry) { return entry.second.transport.starts_with(transport); });
    };
    return uses("P2P") && !uses("NET");
}

void observeStalledTransfer(const JobEvidence& evidence, Observations& all, bool certain)
{
    const JobFacts& job = evidence.job;
    const std::string operation = job.collective.empty() ? "operation" : job.collective;
    const Phrase stop =
        job.rows == 0
            ? phrase("The ranks finished init, and the log appears to stop at the first %1%2, which never finished.",
                     operation, describePath(evidence))
            : phrase("After %1 results the log appears to stop in the next %2%3.", job.rows, operation,
                     describePath(evidence));
    const bool direct =
        onlyPeerToPeer(job) || (job.connections.empty() && job.worldSize > 1 && evidence.holds("one-host"));
    Observation& added =
        direct
            ? observe(
                  all, "pci-acs-iommu",
                  phrase("%1 If it hung there, direct GPU-to-GPU transfers are the suspect; the log does not prove it.",
                         stop),
                  Confidence::Low)
            : observe(all, "stalled-transfer",
                      phrase("%1 The log does not prove why; suspect the path: a route, a firewall or the MTU.", stop),
                      Confidence::Low);
    added.weight = 35;
    for (const ProcessFacts& process : job.processes)
        if (!process.socketsUsed.empty() && process.socketsUsed.begin()->first < process.sockets.size())
            fillAdvice(added.finding, AdviceValue::Address, process.sockets[process.socketsUsed.begin()->first].detail);
    added.finding.severity = certain ? Severity::Error : Severity::Warning;
    for (const ProcessFacts& process : job.processes)
        if (process.lastInit.line != 0 && added.finding.evidence.size() < 2)
            added.finding.evidence.push_back(process.lastInit);
    for (const Quote& quote : {job.tableHeaders.empty() ? Quote() : job.tableHeaders.back(), job.lastConnection})
        if (quote.line != 0)
            added.finding.evidence.push_back(quote);
}

void observeStalledInit(const JobEvidence& evidence, Observations& all, bool certain)
{
    Observation& added = observe(all, "stalled-init", {}, Confidence::Low);
    Strings late;
    for (const ProcessFacts& process : evidence.job.processes) {
        if (process.initsStarted > 0 && added.finding.evidence.size() < 3)
            added.finding.evidence.push_back(process.lastInit);
        if (process.initsStarted == 0 && process.pid >= 0)
            addOnce(late, process.host);
    }
    added.finding.hosts = late;
    added.finding.severity = certain ? Severity::Error : Severity::Warning;
    added.finding.summary =
        late.empty()
            ? phrase("The log appears to stop during init: ranks started it and none finished.")
            : phrase("The log appears to stop during init, which a rank on %1 never started.", listNames(late));
}

// The end of a file may be that of an excerpt. Anything that follows the table shows that the test itself stopped.
void observeShortTable(const JobEvidence& evidence, Observations& all)
{
    const JobFacts& job = evidence.job;
    const Phrase where =
        job.rows == 0 ? phrase("The test started, and printed no result.")
        : job.largestAsked > job.largestMeasured
            ? phrase("The table stops after %1, and the test was to go on to %2.", formatBytes(job.largestMeasured),
                     formatBytes(job.largestAsked))
            : phrase("The table stops after %1, without its footer.", formatBytes(job.largestMeasured));
    Finding& finding =
        observe(all, "stops-short",
                phrase("%1%2", where, job.ranks.empty() ? Phrase() : phrase(" It ran%1.", onHosts(evidence.hosts))),
                Confidence::Medium)
            .finding;
    finding.evidence = {job.openRow.line != 0      ? job.openRow
                        : job.tableHeaders.empty() ? job.banners.back()
                                                   : job.tableHeaders.back()};
    if (job.amongWholeRuns || evidence.holds("failure|given-up"))
        finding.severity = Severity::Error;
}

} // namespace

void examineLaunch(const JobEvidence& evidence, Observations& all)
{
    for (const auto rule : {findSeparateJobs, findLonelyPes, findWrongValues})
        rule(evidence, all);
}

void examineEnding(const JobEvidence& evidence, Observations& all)
{
    const JobFacts& job = evidence.job;
    const bool givenUp = evidence.holds("given-up");
    // A bug in NCCL looks like nearly every other cause, so it is only ever a note beside an unexplained error.
    if (const Hit* internal = evidence.find("internal-error"); internal != nullptr && !anyError(all, 20))
        observe(all, "nccl-regression", phrase(findCause("nccl-regression").summary), Confidence::Low)
            .finding.evidence = internal->quotes;
    if (job.concluded || anyError(all, givenUp ? 36 : 0) || evidence.holds("progress") ||
        std::ranges::any_of(job.watchdogs, [](const auto& rank) { return rank.second.sequence > 2; }) ||
        std::ranges::any_of(all, [](const Observation& one) { return one.finding.cause == "rank-absent"; }))
        return;
    const bool initialised = evidence.holds("initialised");
    const bool awaitingFirstRow = !job.tableHeaders.empty() && job.rows == 0;
    if ((awaitingFirstRow && (initialised || job.openRow.line != 0)) ||
        (givenUp && (initialised || !job.tableHeaders.empty())))
        observeStalledTransfer(evidence, all, true);
    else if (initialised && job.rows == 0 && job.endsInLogLine && onlyPeerToPeer(job) &&
             !evidence.holds("nvlink|several-hosts"))
        observeStalledTransfer(evidence, all, false);
    else if (!initialised && job.rows == 0 && (givenUp || job.endsInLogLine) &&
             std::ranges::any_of(job.processes, [](const ProcessFacts& process) { return process.initsStarted > 0; }))
        observeStalledInit(evidence, all, givenUp);
    else if (!job.banners.empty() &&
             (job.rows == 0 || job.largestMeasured * 2 <= job.largestAsked || job.openRow.line != 0))
        observeShortTable(evidence, all);
}

void addContext(const JobEvidence& evidence, Finding& finding)
{
    const auto add = [&](const Phrase& sentence, const Quote& quote) {
        finding.summary = phrase("%1 %2", finding.summary, sentence);
        if (quote.line != 0)
            finding.evidence.push_back(quote);
    };
    const auto& processes = evidence.job.processes;
    if (finding.cause == "gpu-arch-unsupported") {
        const auto built = std::ranges::find_if(
            processes, [](const ProcessFacts& process) { return contains(process.version.value, "+cuda"); });
        const Hit* library = evidence.find("cuda-library");
        if (built != processes.end() && library != nullptr &&
            !contains(built->version.value, "+cuda" + library->first.groups.at(0)))
            add(phrase("The NCCL in use is a %1 build, while the process loads CUDA %2 libraries: find out which "
                       "libnccl is loaded.",
                       built->version.value, library->first.groups[0]),
                built->version.quote);
        else if (built != processes.end())
            add(phrase("The NCCL in use is a %1 build.", built->version.value), built->version.quote);
    } else if (finding.cause == "nvshmem-bootstrap-mismatch") {
        if (const Hit* pmi = evidence.find("defaults-to-pmi2"); pmi != nullptr && evidence.holds("open-mpi"))
            add(phrase("This build defaults to the PMI-2 bootstrap, but Open MPI launched it and offers only PMIx."),
                pmi->quotes.front());
    }
    for (const std::string& name : findCause(finding.cause).variables) {
        const auto set = std::ranges::find_if(processes, [&](const ProcessFacts& process) {
            return process.variables.contains(name) && (finding.hosts.empty() || has(finding.hosts, process.host));
        });
        if (set == processes.end())
            continue;
        add(phrase("%1 is '%2'.", name, set->variables.at(name).value), set->variables.at(name).quote);
        fillAdvice(finding, AdviceValue::Variable, compose("%1=%2", name, set->variables.at(name).value));
    }
}

} // namespace ringside
