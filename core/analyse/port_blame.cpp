#include "core/analyse/port_blame.h"
#include "core/analyse/flow_symptoms.h"
#include "core/analyse/rails.h"
#include "core/diagnose/causes.h"

namespace ringside {

namespace {

using FlowPointers = std::vector<const FlowResult*>;

constexpr std::size_t mostFlowsQuoted = 8;

class PortBlamer {
public:
    PortBlamer(const RailsMapped& map, const PortSearch& search, const std::map<std::size_t, PortSetup>& setups)
        : m_map(map), m_search(search), m_setups(setups), m_ports(m_blame.judged.ports)
    {
        m_blame.judged = {std::vector<PortVerdict>(map.ports.size()), search.references, search.rounds};
        for (const std::size_t path : search.badPaths)
            m_paths.push_back(&search.flows[path]);
    }

    PortBlame run()
    {
        gradeByFlows();
        for (std::size_t port = 0; port < m_ports.size(); ++port)
            if (const auto symptom = symptomOfPort(port))
                m_faulty[port] = *symptom;
        blameUnroutableGids();
        blameSwitches();
        for (const auto& [port, symptom] : m_faulty)
            blamePort(port, symptom);
        for (std::size_t rail = 0; rail < m_map.rails; ++rail)
            blameRail(rail);
        blamePaths();
        blameUnexplainedCorruption();
        noteRecoveries();
        noteCompany();
        for (Finding& finding : m_blame.findings)
            if (finding.parts.size() > 1 && m_ofPorts.contains(finding.cause))
                finding.summary = phrase("%1 All %2 ports with this fault: %3.", finding.summary, finding.parts.size(),
                                         excerpt(join(finding.parts, ", "), 300));
        return std::move(m_blame);
    }

private:
    void gradeByFlows()
    {
        const bool crowded = m_search.togetherGBps > 0;
        for (const FlowResult& flow : m_search.flows) {
            if (crowded && flow.role == FlowRole::Together)
                continue;
            m_ports[flow.from].sendsGBps = std::max(m_ports[flow.from].sendsGBps, flow.rateGBps);
            m_ports[flow.to].receivesGBps = std::max(m_ports[flow.to].receivesGBps, flow.rateGBps);
        }
        for (std::size_t port = 0; port < m_ports.size(); ++port) {
            const bool good = m_search.ports[port].isGood();
            m_ports[port].grade = good ? Grade::Pass : Grade::Unknown;
            m_ports[port].detail = good ? Phrase() : phrase("it had no good partner");
            m_ports[port].setup = m_setups.contains(port) ? std::optional(m_setups.at(port)) : std::nullopt;
        }
    }

    // The reruns of its bad sides, whose partners were good; or the flow that showed its own fault.
    [[nodiscard]] FlowPointers flowsAgainst(std::size_t port) const
    {
        const PortState& state = m_search.ports[port];
        if (state.ownFault)
            return {&m_search.flows[*state.ownFault]};
        FlowPointers flows;
        for (const std::size_t index : state.badFlows) {
            const FlowResult& flow = m_search.flows[index];
            const PortState& other = m_search.ports[flow.from == port ? flow.to : flow.from];
            if (flow.from == port ? state.sending != SideState::Good && other.receiving != SideState::Bad
                                  : state.receiving != SideState::Good && other.sending != SideState::Bad)
                flows.push_back(&flow);
        }
        std::ranges::reverse(flows);
        return flows;
    }

    [[nodiscard]] PortSetup setupOf(std::size_t port) const { return m_ports[port].setup.value_or(PortSetup()); }

    [[nodiscard]] Symptom wrongGid(std::size_t port, const Phrase& reason, Confidence confidence) const
    {
        const PortSetup own = setupOf(port);
        return {"roce-gid-invalid", phrase("carries no RDMA with GID %1 (%2), %3.", own.gidIndex, own.gidKind, reason),
                confidence};
    }

    static bool carriesNothing(const FlowResult* flow)
    {
        return flow->fault == FlowFault::Lost || flow->fault == FlowFault::Unresolved;
    }

    [[nodiscard]] std::optional<Symptom> symptomOfPort(std::size_t port) const
    {
        const PortState& state = m_search.ports[port];
        if (state.ownFault)
            return symptomOfOwnFault(m_search.flows[*state.ownFault]);
        if (!state.isBad())
            return std::nullopt;
        const FlowPointers flows = flowsAgainst(port);
        const PortSetup other = setupOf(flows.front()->from == port ? flows.front()->to : flows.front()->from);
        if (setupOf(port).gidKind != other.gidKind && std::ranges::all_of(flows, carriesNothing))
            return wrongGid(port, phrase("and the ports that work have %1", other.gidKind), Confidence::High);
        return symptomOf(flows, port, m_search.references[m_map.ports[port].rail]);
    }

    // With no good partner to ask, the GID itself can tell which end is wrong.
    void blameUnroutableGids()
    {
        std::erase_if(m_paths, [&](const FlowResult* path) {
            bool explained = false;
            for (const std::size_t port : {path->from, path->to}) {
                if (carriesNothing(path) && !m_search.ports[port].isGood() && !setupOf(port).crossesRouters()) {
                    m_faulty.try_emplace(port,
                                         wrongGid(port, phrase("which cannot cross a router"), Confidence::Medium));
                    explained = true;
                }
            }
            return explained;
        });
    }

    // Ports whose fault could be that of their switch: the bad ones, and those that work only below it.
    [[nodiscard]] std::set<std::size_t> portsCutOff() const
    {
        std::set<std::size_t> cut;
        for (const auto& [port, symptom] : m_faulty)
            if (has(std::array{"link-down", "slow-rail", "rdma-blocked", "rdma-one-way", "rdma-mtu-hole"},
                    symptom.cause))
                cut.insert(port);
        std::set<std::pair<std::size_t, bool>> crossing;
        std::set<std::size_t> bad;
        for (const PortState& state : m_search.ports)
            bad.insert(state.badFlows.begin(), state.badFlows.end());
        for (const FlowResult& flow : m_search.flows)
            if (flow.fault == FlowFault::None &&
                !bad.contains(static_cast<std::size_t>(&flow - m_search.flows.data())) &&
                m_map.ports[flow.from].leaf != m_map.ports[flow.to].leaf)
                crossing.insert({{flow.from, true}, {flow.to, false}});
        for (const FlowResult* path : m_paths)
            for (const auto& side : {std::pair(path->from, true), {path->to, false}})
                if (m_map.ports[path->from].leaf != m_map.ports[path->to].leaf && !crossing.contains(side) &&
                    worksAnywhere(m_map.ports[side.first].rail))
                    cut.insert(side.first);
        return cut;
    }

    [[nodiscard]] bool worksAnywhere(std::size_t rail) const
    {
        for (std::size_t port = 0; port < m_ports.size(); ++port)
            if (m_map.ports[port].rail == rail && m_search.ports[port].sending == SideState::Good)
                return true;
        return false;
    }

    void blameSwitches()
    {
        const std::set<std::size_t> cut = portsCutOff();
        std::map<std::pair<std::string, std::size_t>, PortIndexes> groups;
        for (std::size_t port = 0; port < m_ports.size(); ++port)
            if (!m_map.ports[port].leaf.empty())
                groups[{m_map.ports[port].leaf, m_map.ports[port].rail}].push_back(port);
        std::map<std::string, PortIndexes> behind;
        for (const auto& [place, ports] : groups) {
            PortIndexes affected;
            std::ranges::copy_if(ports, std::back_inserter(affected),
                                 [&](std::size_t port) { return cut.contains(port); });
            const auto onRail = std::ranges::count(m_map.ports, place.second, &RailPort::rail);
            if (affected.size() >= 2 && affected.size() * 4 > ports.size() * 3 && std::ssize(ports) < onRail)
                std::ranges::copy(affected, std::back_inserter(behind[place.first]));
        }
        // Two switches that work within, and not with each other, cannot be told apart.
        const bool undecided =
            behind.size() > 1 && std::ranges::none_of(cut, [&](std::size_t port) { return m_faulty.contains(port); });
        for (const auto& [leaf, ports] : behind)
            blameSwitch(leaf, ports, undecided);
    }

    void blameSwitch(const std::string& leaf, const PortIndexes& ports, bool undecided)
    {
        std::vector<int> rails;
        Strings hosts;
        Finding finding = makeFinding("switch-at-fault", {}, {});
        const std::size_t first = ports.front();
        const Phrase example =
            m_faulty.contains(first) ? phrase("%1 %2", m_map.ports[first].part(), m_faulty[first].what)
            : undecided
                ? phrase("Its hosts reach each other, so the fault is in its uplinks or in those of the other switch.")
                : phrase("Its hosts reach each other, so the fault is in its uplinks.");
        for (const std::size_t port : ports) {
            addOnce(rails, static_cast<int>(m_map.ports[port].rail));
            addOnce(hosts, m_map.ports[port].host);
            const PortState& state = m_search.ports[port];
            if (finding.evidence.size() < mostFlowsQuoted)
                finding.evidence.push_back(
                    evidenceOf(m_map, m_search.flows[state.ownFault ? *state.ownFault : state.badFlows.back()]));
            m_faulty.erase(port);
            leaveUnjudged(port, phrase("behind the switch %1", leaf));
        }
        std::erase_if(m_paths, [&](const FlowResult* path) { return has(ports, path->from) || has(ports, path->to); });
        finding.summary = phrase("%1 ports on the switch %2 fail or are slow together: rail %3 of %4. %5", ports.size(),
                                 leaf, listNumbers(rails), listNames(hosts), example);
        finding.parts = {leaf};
        finding.confidence = undecided ? Confidence::Low : hosts.size() > 2 ? Confidence::High : Confidence::Medium;
        m_blame.findings.push_back(std::move(finding));
    }

    void leaveUnjudged(std::size_t port, const Phrase& why)
    {
        if (m_ports[port].grade != Grade::Fail)
            std::tie(m_ports[port].grade, m_ports[port].detail) = std::pair(Grade::Unknown, why);
    }

    void quote(Finding& finding, const FlowPointers& flows, std::size_t most) const
    {
        for (const FlowResult* flow : std::span(flows).first(std::min(flows.size(), most)))
            if (finding.evidence.size() < mostFlowsQuoted)
                finding.evidence.push_back(evidenceOf(m_map, *flow));
    }

    void blamePort(std::size_t port, const Symptom& symptom)
    {
        const RailPort& own = m_map.ports[port];
        if (m_ofPorts.try_emplace(symptom.cause, m_blame.findings.size()).second) {
            Finding& first = m_blame.findings.emplace_back(
                makeFinding(symptom.cause, phrase("%1 %2", own.part(), symptom.what), {own.host}));
            std::tie(first.severity, first.confidence) = std::pair(Severity::Error, symptom.confidence);
        }
        Finding& finding = m_blame.findings[m_ofPorts[symptom.cause]];
        addOnce(finding.hosts, own.host);
        finding.parts.push_back(own.part());
        quote(finding, flowsAgainst(port), 4);
        std::tie(m_ports[port].grade, m_ports[port].detail) = std::pair(Grade::Fail, symptom.what);
    }

    // What all of a rail's ports share singles out none of them.
    void blameRail(std::size_t rail)
    {
        const auto onRail = [&](const FlowResult* path) { return m_map.ports[path->from].rail == rail; };
        FlowPointers paths;
        std::set<std::size_t> ends;
        std::ranges::copy_if(m_paths, std::back_inserter(paths), onRail);
        for (const FlowResult* path : paths)
            ends.insert({path->from, path->to});
        Finding finding;
        if (m_search.slowRails.contains(rail)) {
            finding = makeFinding("whole-rail-slow",
                                  phrase("Even the better pairs on %1 reach only %2 GB/s, and those on other rails %3.",
                                         describeRail(m_map, rail), formatMeasure(m_search.references[rail]),
                                         formatMeasure(m_search.slowRails.at(rail))),
                                  {});
        } else if (ends.size() > 2 && !worksAnywhere(rail)) {
            const Symptom symptom = symptomOf(paths, paths.front()->from, m_search.references[rail]);
            finding =
                makeFinding(symptom.cause,
                            phrase("No two ports on %1 work together, so none can be singled out. For one, %2 %3",
                                   describeRail(m_map, rail), m_map.ports[paths.front()->from].part(), symptom.what),
                            {});
            quote(finding, paths, 4);
            std::erase_if(m_paths, onRail);
        } else {
            return;
        }
        for (std::size_t port = 0; port < m_ports.size(); ++port)
            if (m_map.ports[port].rail == rail)
                leaveUnjudged(port, phrase("its whole rail is slow or cut"));
        m_blame.findings.push_back(std::move(finding));
    }

    void blamePath(const FlowPointers& flows, std::map<std::string, std::size_t>& places)
    {
        const RailPort& from = m_map.ports[flows.front()->from];
        const RailPort& to = m_map.ports[flows.front()->to];
        const Symptom symptom = symptomOf(flows, flows.front()->from, m_search.references[from.rail]);
        const std::string cause = symptom.cause == "slow-rail" ? "slow-path" : symptom.cause;
        const bool proven = m_search.ports[flows.front()->from].isGood() && m_search.ports[flows.front()->to].isGood();
        if (places.try_emplace(cause, m_blame.findings.size()).second) {
            Finding& first = m_blame.findings.emplace_back(makeFinding(
                cause,
                phrase("With %1 as its partner, %2 %3 %4", to.part(), from.part(), symptom.what,
                       proven ? phrase("Both are good with others, so the fault is on the way between them.")
                              : phrase("The fault is at either port or between them; more hosts would tell which.")),
                {}));
            first.confidence = proven ? Confidence::Medium : Confidence::Low;
        }
        Finding& finding = m_blame.findings[places[cause]];
        for (const std::size_t port : {flows.front()->from, flows.front()->to}) {
            addOnce(finding.hosts, m_map.ports[port].host);
            addOnce(finding.parts, m_map.ports[port].part());
            leaveUnjudged(port, phrase("an end of a slow or cut path"));
        }
        quote(finding, flows, 2);
    }

    void blamePaths()
    {
        std::map<std::pair<std::size_t, std::size_t>, FlowPointers> pairs;
        for (const FlowResult* path : m_paths)
            pairs[std::minmax(path->from, path->to)].push_back(path);
        std::map<std::string, std::size_t> places;
        for (const auto& [ends, flows] : pairs)
            blamePath(flows, places);
    }

    // Wrong data is never excused by a good rerun.
    void blameUnexplainedCorruption()
    {
        std::map<std::string, std::size_t> places;
        for (const FlowResult& flow : m_search.flows)
            if (flow.fault == FlowFault::WrongData && m_ports[flow.from].grade == Grade::Pass &&
                m_ports[flow.to].grade == Grade::Pass)
                blamePath({&flow}, places);
    }

    // A job would have ended on any of these.
    void noteRecoveries()
    {
        FlowPointers failed;
        for (const FlowResults* flows : {&m_search.outdated, &m_search.flows})
            for (const FlowResult& flow : *flows)
                if (flow.fault != FlowFault::None && m_ports[flow.from].grade == Grade::Pass &&
                    m_ports[flow.to].grade == Grade::Pass)
                    failed.push_back(&flow);
        if (failed.empty())
            return;
        Finding finding =
            makeFinding("rdma-intermittent",
                        phrase("Flows that failed between ports that passed when tried again: %1.", failed.size()), {});
        quote(finding, failed, mostFlowsQuoted);
        m_blame.findings.push_back(std::move(finding));
    }

    void noteCompany()
    {
        Finding finding = makeFinding("slow-in-company", {}, {});
        for (std::size_t port = 0; port < m_ports.size(); ++port) {
            if (m_search.ports[port].slowInCompany && m_ports[port].grade == Grade::Pass) {
                addOnce(finding.hosts, m_map.ports[port].host);
                finding.parts.push_back(m_map.ports[port].part());
                std::tie(m_ports[port].grade, m_ports[port].detail) =
                    std::pair(Grade::Warn, phrase("slow while other ports are busy"));
            }
        }
        finding.summary = phrase("These ports are good alone, and slow while all rails are busy: %1.",
                                 excerpt(join(finding.parts, ", "), 300));
        if (!finding.parts.empty())
            m_blame.findings.push_back(std::move(finding));
        if (m_search.togetherGBps > 0)
            m_blame.judged.properties.push_back(
                phrase("With all ports busy, the better ones reach %1 GB/s, which is less than alone. They share a "
                       "bottleneck, so they were judged one at a time.",
                       formatMeasure(m_search.togetherGBps)));
    }

    const RailsMapped& m_map;
    const PortSearch& m_search;
    const std::map<std::size_t, PortSetup>& m_setups;
    PortBlame m_blame;
    std::vector<PortVerdict>& m_ports;
    std::map<std::size_t, Symptom> m_faulty;
    FlowPointers m_paths;
    std::map<std::string, std::size_t> m_ofPorts; // the finding of each cause
};

} // namespace

PortBlame blamePorts(const RailsMapped& map, const PortSearch& search, const std::map<std::size_t, PortSetup>& setups)
{
    return PortBlamer(map, search, setups).run();
}

void judgeCrossRail(const RailsMapped& map, const FlowResults& flows, PortBlame& blame)
{
    std::map<Flow, const FlowResult*> last;
    std::set<std::size_t> joined; // rails from which some path leads to the next
    for (const FlowResult& flow : flows) {
        last[flow.flow()] = &flow;
        if (flow.fault == FlowFault::None)
            joined.insert(map.ports[flow.from].rail);
    }
    Finding finding = makeFinding("roce-rail-unreachable", {}, {});
    std::size_t failed = 0;
    for (const auto& [ends, flow] : last)
        if (flow->fault != FlowFault::None && joined.contains(map.ports[ends.from].rail) && failed++ < mostFlowsQuoted)
            finding.evidence.push_back(evidenceOf(map, *flow));
    finding.severity = Severity::Warning;
    finding.summary =
        phrase("The rails are joined, yet %1 of the %2 paths tried between them fail.", failed, last.size());
    if (failed > 0)
        blame.findings.push_back(std::move(finding));
    else if (!last.empty())
        blame.judged.properties.push_back(
            joined.empty() ? phrase("No path leads from one rail to another. Many fabrics are built so; "
                                    "NCCL_CROSS_NIC=0 keeps NCCL on one rail.")
            : std::ranges::all_of(last, [](const auto& one) { return one.second->fault == FlowFault::None; })
                ? phrase("Paths lead from each rail to the next.")
                : phrase("Paths join some rails, and others stand apart."));
}

std::vector<HostVerdict> judgeHostsByPorts(const Strings& hosts, const RailsMapped& map, const RailsJudged& judged,
                                           const Findings& findings)
{
    constexpr std::array byConcern{Grade::Pass, Grade::Warn, Grade::Unknown, Grade::Fail};
    const auto concern = [&](Grade grade) { return std::ranges::find(byConcern, grade); };
    std::map<std::string, std::size_t> worst;
    for (std::size_t port = 0; port < judged.ports.size(); ++port)
        if (std::size_t& own = worst.try_emplace(map.ports[port].host, port).first->second;
            concern(judged.ports[port].grade) > concern(judged.ports[own].grade))
            own = port;
    std::vector<HostVerdict> verdicts;
    for (const std::string& host : hosts) {
        const auto error = std::ranges::find_if(findings, [&](const Finding& finding) {
            return finding.severity == Severity::Error && has(finding.hosts, host);
        });
        const PortVerdict port =
            worst.contains(host) ? judged.ports[worst[host]] : PortVerdict{Grade::Unknown, phrase("not tested")};
        const Phrase detail = worst.contains(host) && port.grade != Grade::Pass
                                  ? phrase("%1: %2", map.ports[worst[host]].name, port.detail)
                                  : port.detail;
        if (error != findings.end() && (!worst.contains(host) || concern(port.grade) < concern(Grade::Unknown)))
            verdicts.push_back({host, findCause(error->cause).ofScheduler ? Grade::Unknown : Grade::Fail,
                                phrase(titleOf(error->cause))});
        else if (port.grade == Grade::Fail && error != findings.end())
            verdicts.push_back(
                {host, Grade::Fail, phrase("%1: %2", map.ports[worst[host]].name, phrase(titleOf(error->cause)))});
        else
            verdicts.push_back({host, port.grade == Grade::Warn ? Grade::Pass : port.grade, detail});
    }
    return verdicts;
}

} // namespace ringside
