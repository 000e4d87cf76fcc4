#include "core/run/run_state.h"

#include "core/config/documents.h"
#include "core/diagnose/causes.h"
#include "core/run/thinning.h"

namespace ringside {
namespace {

// Events come from a file, so their indexes may point anywhere.
template <class T>
T* itemAt(std::vector<T>& items, auto index)
{
    return static_cast<std::size_t>(index) < items.size() ? &items[static_cast<std::size_t>(index)] : nullptr;
}

// The rank knows which libraries it really loaded.
void learnFromRank(RunState& run, const Ready& ready)
{
    const RankState* rank = itemAt(run.ranks, ready.rank);
    HostState* host = rank != nullptr ? itemAt(run.hosts, rank->place.host) : nullptr;
    if (host == nullptr || !host->facts || ready.ncclVersion == 0)
        return;
    host->facts->ncclVersion = ready.ncclVersion;
    host->facts->ncclPath = ready.ncclPath;
    host->facts->cudaDriverVersion = ready.cudaDriverVersion;
}

void beginRunState(RunState& run, const Started& started)
{
    const std::int64_t order = run.start.order;
    run.start = started;
    run.start.order = std::max(order, started.order);
    run.hosts.clear(); // an import or a Slurm job starts again once it knows its hosts
    for (const std::string& name : started.hosts)
        run.hosts.push_back({name});
}

void noteLogged(RunState& run, const Logged& logged)
{
    if (run.logNames.insert(logged.file).second)
        run.logs.push_back({logged.file, logged.rank});
    if (logged.warns && logged.atSeconds && run.logWarnings.size() < 1000)
        run.logWarnings.push_back({*logged.atSeconds, logged.rank});
}

void placeRanks(RunState& run, const Planned& planned)
{
    run.backend = planned.backend;
    run.ranks.clear();
    for (const RankPlace& place : planned.ranks) {
        run.ranks.push_back({place, {}});
        if (HostState* host = itemAt(run.hosts, place.host))
            host->stage = HostStage::Running;
    }
}

void addResult(RunState& run, const Measured& measured)
{
    run.rows.push_back(measured.row);
    ++run.rowCount;
    if (run.rowLimit != 0 && run.rows.size() > run.rowLimit && measured.row.cycle > 0) {
        thinRows(run.rows, run.rowLimit / 2);
        run.rowLimit = std::max(run.rowLimit, run.rows.size() * 3 / 2); // a long sweep leaves little to thin
    }
    run.seconds = measured.row.atSeconds.value_or(run.seconds);
    run.secondsLeft = measured.secondsLeft;
}

// Whatever reads the test may then trust its indexes.
void mapRails(RunState& run, RailsMapped map)
{
    map.rails = std::min(map.rails, map.ports.size());
    if (std::ranges::all_of(map.ports, [&](const RailPort& port) { return port.rail < map.rails; }))
        run.railTest = RailTest{std::move(map)};
}

void addFlows(RunState& run, const FlowResults& flows)
{
    for (const FlowResult& flow : flows)
        if (run.railTest && std::max(flow.from, flow.to) < run.railTest->map.ports.size())
            run.railTest->flows.push_back(flow);
}

void judgeRailTest(RunState& run, RailsJudged judged)
{
    if (!run.railTest)
        return;
    judged.ports.resize(run.railTest->map.ports.size());
    judged.referenceGBps.resize(run.railTest->map.rails);
    run.railTest->judged = std::move(judged);
}

void forgetRetestedHosts(RunState& run, const Retested& retest)
{
    std::set<std::string> hosts;
    for (const HostVerdict& before : retest.before)
        hosts.insert(before.host);
    std::erase_if(run.figures, [&](const Figure& figure) { return hosts.contains(figure.host); });
    std::erase_if(run.meters, [&](const Metered& metered) {
        return metered.host < run.hosts.size() && hosts.contains(run.hosts[metered.host].name);
    });
    run.retests.push_back(retest);
}

void reportUnread(RunState& run)
{
    for (const bool newer : {true, false}) {
        Finding finding = makeFinding(newer ? "run-from-newer-release" : "run-damaged", {}, {});
        std::erase_if(run.findings, [&](const Finding& earlier) { return earlier.cause == finding.cause; });
        std::vector<int> lines;
        for (const Unread& unread : run.unread)
            if (unread.newer == newer)
                lines.push_back(static_cast<int>(unread.place.line));
        finding.summary =
            newer ? phrase("A newer Ringside wrote these lines of events.jsonl, which are left out: %1.",
                           listNumbers(lines))
                  : phrase("These lines of events.jsonl are damaged, and are left out: %1.", listNumbers(lines));
        if (!lines.empty())
            run.findings.push_back(std::move(finding));
    }
}

void settleHosts(RunState& run)
{
    for (HostState& host : run.hosts) {
        if (host.stage != HostStage::Failed)
            host.stage = host.stage >= HostStage::Ready ? HostStage::Finished : HostStage::Waiting;
        for (const Finding& finding : run.findings) {
            if (finding.severity == Severity::Error && has(finding.hosts, host.name) && host.problem.empty()) {
                host.stage = HostStage::Failed;
                host.problem = finding.summary;
            }
        }
    }
    run.secondsLeft.reset();
}

} // namespace

void RunState::apply(const Event& event)
{
    std::visit(Overloaded{
                   [&](const Started& started) { beginRunState(*this, started); },
                   [&](const Renamed& renamed) { start.name = renamed.name; },
                   [&](const Queued& queued) { queue = queued; },
                   [&](const HostChanged& change) {
                       if (HostState* host = itemAt(hosts, change.host)) {
                           host->stage = change.stage;
                           host->problem = change.problem;
                           host->percent = change.percent;
                       }
                   },
                   [&](const NamesUsed& names) { namesUsed.push_back(names); },
                   [&](const HostProbed& probed) {
                       if (HostState* host = itemAt(hosts, probed.host))
                           *host = {host->name, HostStage::Ready, {}, probed.facts, probed.environment};
                   },
                   [&](const Planned& planned) { placeRanks(*this, planned); },
                   [&](const Ready& ready) { learnFromRank(*this, ready); },
                   [&](const PhaseEntered& entered) {
                       if (RankState* rank = itemAt(ranks, entered.rank))
                           rank->phases.push_back(entered);
                   },
                   [&](const Measured& measured) { addResult(*this, measured); },
                   [&](const Logged& logged) { noteLogged(*this, logged); },
                   [&](const Mapped& mapped) { topology = mapped.topology; },
                   [&](const Sectioned& section) { sections.push_back(section); },
                   [&](const Checked& checked) { checks = checked.results; },
                   [&](const Metered& metered) {
                       meters.push_back(metered);
                       if (rowLimit != 0 && meters.size() > std::max(liveRowLimit, 8 * hosts.size()))
                           thinMeters(meters);
                   },
                   [&](const Autopsied& found) { autopsy = found; },
                   [&](const Tried& tried) { experiments.push_back(tried); },
                   [&](const GroupResult& group) { groups.push_back(group); },
                   [&](const Regraded& regraded) {
                       if (GroupResult* group = itemAt(groups, regraded.group))
                           group->grade = regraded.grade;
                   },
                   [&](const Judged& verdicts) { judged = verdicts; },
                   [&](const Tuned& tuned) { tuning = tuned; },
                   [&](const Compared& compared) { comparison = compared; },
                   [&](const Halted& halted) { stoppedAt = halted; },
                   [&](const Traced& calls) { traced = calls.rows.empty() ? std::nullopt : std::optional(calls); },
                   [&](const Attached& look) { attached = look; },
                   [&](const Replayed& times) { replayed = times; },
                   [&](const RailsMapped& map) { mapRails(*this, map); },
                   [&](const FlowsMeasured& measured) { addFlows(*this, measured.flows); },
                   [&](const RailsJudged& verdicts) { judgeRailTest(*this, verdicts); },
                   [&](const LayersMeasured& measured) { layers = measured.layers; },
                   [&](const FiguresMeasured& more) {
                       figures.insert(figures.end(), more.figures.begin(), more.figures.end());
                   },
                   [&](const StagesPlanned& planned) { plannedStages = planned.stages; },
                   [&](const StageEnded& ended) { stages.push_back(ended); },
                   [&](const Retested& retest) { forgetRetestedHosts(*this, retest); },
                   [&](const Concluded& concluded) {
                       status = concluded.status;
                       exitStatus = concluded.exitStatus;
                       seconds = concluded.seconds;
                       findings = concluded.findings;
                       gates = concluded.gates;
                       settleHosts(*this);
                       reportUnread(*this);
                   },
                   [&](const Unread& line) {
                       if (constexpr std::size_t mostListed = 200; unread.size() < mostListed) {
                           unread.push_back(line);
                           reportUnread(*this);
                       }
                   },
               },
               event);
}

void RunState::markInterrupted()
{
    status = RunStatus::Interrupted;
    exitStatus = exit_status::failed;
    settleHosts(*this);
}

Profile RunState::profile() const
{
    return parseProfile(start.profileYaml, "").valueOr({});
}

bool RunState::comparesNoLayers() const
{
    return start.kind == run_kind::ladder &&
           std::ranges::none_of(layers, [](const LayerResult& layer) { return layer.keptPercent.has_value(); });
}

bool RunState::endedInDoubt() const
{
    const Finding* first = findings.empty() ? nullptr : findings.data();
    const bool warned =
        first != nullptr &&
        (first->severity == Severity::Warning ||
         (start.kind == run_kind::imported && first->cause == "none" && first->confidence == Confidence::Low));
    return status == RunStatus::Passed && (warned || comparesNoLayers() || (attached && attached->ranks.empty()));
}

std::string RunState::hostOfRank(int rank) const
{
    const auto index = static_cast<std::size_t>(rank);
    return index < ranks.size() && ranks[index].place.host < hosts.size() ? hosts[ranks[index].place.host].name : "";
}

std::optional<Phase> RunState::slowestPhase() const
{
    std::optional<Phase> slowest;
    for (const RankState& rank : ranks)
        slowest = std::min(slowest.value_or(Phase::Teardown),
                           rank.phases.empty() ? Phase::Starting : rank.phases.back().phase);
    return slowest;
}

std::string RunState::title() const
{
    if (!start.name.empty())
        return start.name;
    std::string where =
        start.hosts.empty() && queue ? "Slurm job " + queue->job : excerpt(compressNames(start.hosts), 60);
    if (start.kind == run_kind::attach)
        return compose("job on %1", where);
    if (replayed)
        return compose("replay on %1", where);
    if (start.kind != run_kind::test && start.kind != run_kind::imported)
        return compose("%1 of %2", start.kind, where);
    if (rows.empty())
        return where;
    return rows.front().collective == rows.back().collective
               ? compose("%1 on %2", rows.front().collective, where)
               : compose("%1 to %2 on %3", rows.front().collective, rows.back().collective, where);
}

Hosts hostsAsInRun(const RunState& run, const Strings& labels)
{
    const Hosts ran = run.profile().hosts;
    const Strings ranAs = labelsOf(ran);
    Hosts hosts;
    for (const std::string& label : labels) {
        const auto index = static_cast<std::size_t>(std::ranges::find(ranAs, label) - ranAs.begin());
        hosts.push_back(index < ran.size() ? ran[index] : HostSpec{label});
    }
    return hosts;
}

std::string rankLogName(int rank)
{
    return compose("rank-%1.log", rank);
}

} // namespace ringside
