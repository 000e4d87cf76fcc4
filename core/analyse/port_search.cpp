#include "core/analyse/port_search.h"
#include "core/analyse/flow_recheck.h"
#include "core/base/statistics.h"

namespace ringside {

namespace {

// Up to this many, flows can run one at a time.
constexpr std::size_t fewFlows = 32;

bool fallsShort(const FlowResult& flow, const PortSearch& search, const RailsMapped& map, double tolerance)
{
    return flow.rateGBps && *flow.rateGBps < search.references[map.ports[flow.from].rail] * (1 - tolerance);
}

class PortSearcher {
public:
    PortSearcher(const RailsMapped& map, const PortSearchSettings& settings, const MeasureFlows& measure)
        : m_map(map),
          m_settings(settings),
          m_measure(measure),
          m_rails(portsByRail(map)),
          m_flowsOf(map.ports.size()),
          m_extraPairings(map.rails)
    {
        m_search.ports.resize(map.ports.size());
        m_search.references.resize(map.rails);
    }

    // Of an earlier search, what no good rerun excuses still counts.
    void follow(PortSearch earlier)
    {
        m_search.rounds = earlier.rounds;
        m_wasNoisy = earlier.noisy;
        m_search.outdated = std::move(earlier.outdated);
        for (FlowResult& flow : earlier.flows)
            if (isOfOnePort(flow.fault) || flow.fault == FlowFault::WrongData)
                add(std::move(flow));
            else
                m_search.outdated.push_back(std::move(flow));
    }

    void add(FlowResult result)
    {
        const std::size_t index = m_search.flows.size();
        if (const std::size_t port = result.atReceiver ? result.to : result.from; isOfOnePort(result.fault)) {
            m_search.ports[port].ownFault = index;
            std::erase(m_rails[m_map.ports[port].rail], port);
        } else {
            m_flowsOf[result.from].push_back(index);
            m_flowsOf[result.to].push_back(index);
        }
        m_search.flows.push_back(std::move(result));
    }

    PortSearch run()
    {
        constexpr int mostReruns = 12;
        survey(FlowRole::Together);
        if (m_settings.speeds && isSmall())
            surveySinglyIfCrowded();
        for (int rerun = 0; rerun < mostReruns && !m_cancelled; ++rerun) {
            const Flows flows = planReruns();
            if (flows.empty())
                break;
            measure({flows, ++m_search.rounds, FlowRole::Rerun, m_settings.speeds && flows.size() <= fewFlows});
            if (m_wantsControl)
                measureControls();
        }
        planReruns();
        noteSlowInCompany();
        return std::move(m_search);
    }

private:
    [[nodiscard]] bool isSmall() const { return m_map.ports.size() <= fewFlows; }
    [[nodiscard]] std::size_t railOf(const FlowResult& flow) const { return m_map.ports[flow.from].rail; }
    SideState& sideOf(std::size_t port, bool sending)
    {
        return sending ? m_search.ports[port].sending : m_search.ports[port].receiving;
    }

    void measure(const FlowRound& round)
    {
        if (m_cancelled || round.flows.empty())
            return;
        FlowResults results = m_measure(round);
        m_cancelled = results.empty();
        for (FlowResult& result : results)
            add(std::move(result));
    }

    [[nodiscard]] bool wasTried(Flow flow) const
    {
        return std::ranges::any_of(m_flowsOf[flow.from],
                                   [&](std::size_t one) { return m_search.flows[one].flow() == flow; });
    }

    // Among few ports, two bad ones could spoil every distant pair, so neighbours meet too.
    void survey(FlowRole role)
    {
        const bool single = role == FlowRole::Single;
        const std::size_t pairings = m_settings.allPairs  ? m_map.ports.size()
                                     : !m_settings.speeds ? 1
                                     : isSmall()          ? usualPairings
                                                          : 2;
        std::set<Flow> tried;
        for (std::size_t pairing = 0; pairing < pairings; ++pairing) {
            Flows flows;
            for (const PortIndexes& ports : m_rails)
                for (const Flow& flow : m_settings.allPairs ? pairInCircle(ports, pairing) : pairUp(ports, pairing))
                    if (tried.insert(flow).second && !(single && failedOutright(flow)))
                        flows.push_back(flow);
            if (!flows.empty())
                measure({flows, ++m_search.rounds, role, single});
        }
        m_survey = role;
        setReferences();
    }

    [[nodiscard]] bool failedOutright(Flow flow) const
    {
        return std::ranges::any_of(m_flowsOf[flow.from], [&](std::size_t one) {
            return m_search.flows[one].flow() == flow && m_search.flows[one].fault != FlowFault::None;
        });
    }

    // Flows that share a bottleneck say nothing of their ports above its rate.
    void surveySinglyIfCrowded()
    {
        const auto best = std::ranges::max_element(m_search.flows, std::less(), &FlowResult::rateGBps);
        if (best == m_search.flows.end() || !best->rateGBps || m_map.ports.size() <= 2)
            return;
        const double together = m_search.references[railOf(*best)];
        measure({{best->flow()}, m_search.rounds, FlowRole::Control, true});
        if (m_search.flows.back().rateGBps.value_or(0) * (1 - m_settings.tolerance) > together) {
            m_search.togetherGBps = together;
            survey(FlowRole::Single);
        }
    }

    [[nodiscard]] Values ratesOf(FlowRole role, const auto& onRail) const
    {
        Values rates;
        for (const FlowResult& flow : m_search.flows)
            if (flow.role == role && flow.rateGBps && onRail(railOf(flow)))
                rates.push_back(*flow.rateGBps);
        return rates;
    }

    // Rails of the same nominal rate are held to one standard, unless a whole rail has missed it.
    void setReferences()
    {
        Values nominal;
        for (const PortIndexes& ports : m_rails) {
            Values rates;
            for (const std::size_t port : ports)
                rates.push_back(m_map.ports[port].rateGBps);
            nominal.push_back(quantileOf(rates, 1));
        }
        m_search.noisy = m_wasNoisy;
        for (std::size_t rail = 0; rail < m_rails.size(); ++rail) {
            const auto alike = [&](std::size_t other) {
                return other == rail || (nominal[other] == nominal[rail] && !m_search.slowRails.contains(rail) &&
                                         !m_search.slowRails.contains(other));
            };
            Values rates = ratesOf(m_survey, alike);
            std::ranges::sort(rates, std::greater());
            double reference = quantileOf(rates, 0.75);
            if (isSmall() && rates.size() > 1 && rates[1] > 1.5 * reference) // most pairs have a bad port
                reference = rates[1];
            std::erase_if(rates, [&](double rate) { return rate < 0.6 * reference; });
            m_search.noisy = m_search.noisy || quantileOf(rates, 0.25) < 0.95 * reference;
            // The fabric's speed may have drifted since the survey.
            const Values controls = ratesOf(FlowRole::Control, alike);
            m_search.references[rail] = controls.size() >= 3 ? std::min(reference, medianOf(controls)) : reference;
        }
    }

    [[nodiscard]] bool isSlow(const FlowResult& flow) const
    {
        return fallsShort(flow, m_search, m_map, m_settings.tolerance);
    }

    [[nodiscard]] bool isGood(const FlowResult& flow) const
    {
        return flow.fault == FlowFault::None && !isSlow(flow) && !isSuperseded(flow);
    }

    [[nodiscard]] bool isSuperseded(const FlowResult& flow) const
    {
        return flow.fault == FlowFault::None && flow.role == FlowRole::Together && m_survey == FlowRole::Single;
    }

    // A shortfall that noise could make must be seen more often.
    bool isEnough(const std::vector<std::size_t>& bad, int fewestSlow)
    {
        int reruns = 0;
        int failures = 0;
        double best = 0;
        for (const std::size_t index : bad) {
            const FlowResult& flow = m_search.flows[index];
            reruns += flow.role == FlowRole::Rerun ? 1 : 0;
            failures += flow.fault != FlowFault::None ? 1 : 0;
            best = std::max(best, flow.rateGBps.value_or(0) / std::max(m_search.references[railOf(flow)], 1e-12));
        }
        const bool doubtful = m_search.noisy && best > 0.4;
        const bool enough = (failures >= 2 && reruns >= 1) || reruns >= (doubtful ? 5 : fewestSlow);
        m_wantsControl = m_wantsControl || (doubtful && !enough);
        return enough;
    }

    void clearSides()
    {
        for (PortState& port : m_search.ports)
            port = {.ownFault = port.ownFault};
        for (std::size_t index = 0; index < m_search.flows.size(); ++index) {
            const FlowResult& flow = m_search.flows[index];
            if (isGood(flow)) {
                sideOf(flow.from, true) = sideOf(flow.to, false) = SideState::Good;
            } else if (!isOfOnePort(flow.fault) && !isSuperseded(flow)) {
                m_search.ports[flow.from].badFlows.push_back(index);
                m_search.ports[flow.to].badFlows.push_back(index);
            }
        }
    }

    // Judges one side of a port that has had no good flow. False when there are too few good partners to judge it.
    bool examineSide(std::size_t port, bool sending, std::map<std::size_t, int>& load, Flows& reruns)
    {
        PortIndexes partners = m_rails[m_map.ports[port].rail];
        std::erase_if(partners,
                      [&](std::size_t other) { return other == port || sideOf(other, !sending) != SideState::Good; });
        std::vector<std::size_t> evidence;
        std::map<std::size_t, int> met;
        for (const std::size_t index : m_search.ports[port].badFlows) {
            const FlowResult& flow = m_search.flows[index];
            if (const std::size_t other = sending ? flow.to : flow.from;
                other != port && sideOf(other, !sending) == SideState::Good) {
                evidence.push_back(index);
                ++met[other];
            }
        }
        if (met.size() >= 2 && isEnough(evidence, 2)) {
            sideOf(port, sending) = SideState::Bad;
        } else if (partners.size() >= 2 || (partners.size() == 1 && evidence.empty())) {
            const auto cost = [&](std::size_t other) {
                return std::tuple(
                    met.contains(other) ? met.at(other) : 0, !m_search.ports[other].isGood(),
                    m_map.ports[other].leaf == m_map.ports[port].leaf, load.contains(other) ? load.at(other) : 0,
                    (other + m_map.ports.size() - port) * 7919 % m_map.ports.size()); // spread over the switches
            };
            const std::size_t partner = std::ranges::min(partners, std::less(), cost);
            ++load[partner];
            reruns.push_back(sending ? Flow{port, partner} : Flow{partner, port});
        } else {
            return false;
        }
        return true;
    }

    // With no good flow on a rail, its ports try new partners.
    Flows newPairsOn(std::size_t rail)
    {
        constexpr std::size_t mostPairings = 4;
        Flows flows;
        for (std::size_t& pairing = m_extraPairings[rail]; flows.empty() && pairing < mostPairings; ++pairing) {
            flows = pairing == 0 ? pairUp(m_rails[rail], 2) : pairInCircle(m_rails[rail], pairing - 1);
            std::erase_if(flows, [&](Flow flow) { return wasTried(flow); });
        }
        return flows;
    }

    // The bad flows that no port explains, and that have never been good, are run again as they are.
    void examinePaths(std::size_t rail, const std::set<std::pair<std::size_t, bool>>& explained, Flows& reruns)
    {
        for (const std::size_t from : m_rails[rail]) {
            std::map<std::size_t, std::vector<std::size_t>> paths;
            for (const std::size_t index : m_search.ports[from].badFlows)
                if (const FlowResult& flow = m_search.flows[index];
                    flow.from == from && !explained.contains({from, true}) && !explained.contains({flow.to, false}) &&
                    !m_search.ports[flow.to].ownFault)
                    paths[flow.to].push_back(index);
            for (const std::size_t index : m_flowsOf[from])
                if (const FlowResult& flow = m_search.flows[index]; flow.from == from && isGood(flow))
                    paths.erase(flow.to);
            for (const auto& [to, bad] : paths)
                if (isEnough(bad, isSmall() ? 2 : 4)) // flows that run at once may collide in the fabric
                    m_search.badPaths.push_back(bad.back());
                else
                    reruns.push_back({from, to});
        }
    }

    // Judges by all flows so far, and gives those that are needed next.
    Flows planReruns()
    {
        setReferences();
        clearSides();
        m_search.badPaths.clear();
        m_wantsControl = false;
        Flows reruns;
        for (std::size_t rail = 0; rail < m_rails.size(); ++rail) {
            const bool anyGood = std::ranges::any_of(
                m_rails[rail], [&](std::size_t port) { return sideOf(port, true) == SideState::Good; });
            const std::size_t planned = reruns.size();
            if (!anyGood)
                std::ranges::copy(newPairsOn(rail), std::back_inserter(reruns));
            if (reruns.size() > planned)
                continue;
            std::set<std::pair<std::size_t, bool>> explained;
            std::map<std::size_t, int> load;
            for (const bool sending : {true, false})
                for (const std::size_t port : m_rails[rail])
                    if (sideOf(port, sending) != SideState::Good && examineSide(port, sending, load, reruns))
                        explained.insert({port, sending});
            examinePaths(rail, explained, reruns);
            const bool carries = !ratesOf(m_survey, [&](std::size_t other) { return other == rail; }).empty();
            if (!anyGood && carries && reruns.size() == planned && m_rails[rail].size() > 2 &&
                m_search.slowRails.try_emplace(rail, m_search.references[rail]).second)
                return planReruns(); // its ports are now held against each other
        }
        return reruns;
    }

    void measureControls()
    {
        Flows good;
        for (const FlowResult& flow : m_search.flows)
            if (flow.role == m_survey && flow.rateGBps && m_search.ports[flow.from].isGood() &&
                m_search.ports[flow.to].isGood())
                good.push_back(flow.flow());
        if (!good.empty())
            measure({{good[static_cast<std::size_t>(m_search.rounds) * 7 % good.size()]},
                     m_search.rounds,
                     FlowRole::Control,
                     true});
    }

    // With every partner of the survey, by a wide margin, while the other ports were steady.
    void noteSlowInCompany()
    {
        for (std::size_t port = 0; port < m_flowsOf.size() && !m_search.noisy && m_survey == FlowRole::Together;
             ++port) {
            for (const bool sending : {true, false}) {
                Values rates;
                for (const std::size_t index : m_flowsOf[port])
                    if (const FlowResult& flow = m_search.flows[index];
                        flow.role == FlowRole::Together && flow.rateGBps && (flow.from == port) == sending &&
                        m_search.ports[sending ? flow.to : flow.from].isGood())
                        rates.push_back(*flow.rateGBps);
                PortState& state = m_search.ports[port];
                state.slowInCompany =
                    state.slowInCompany || (state.isGood() && rates.size() > 1 &&
                                            quantileOf(rates, 1) < 0.6 * m_search.references[m_map.ports[port].rail]);
            }
        }
    }

    const RailsMapped& m_map;
    const PortSearchSettings& m_settings;
    const MeasureFlows& m_measure;
    std::vector<PortIndexes> m_rails; // without the ports that failed by themselves
    std::vector<std::vector<std::size_t>> m_flowsOf;
    std::vector<std::size_t> m_extraPairings;
    PortSearch m_search;
    FlowRole m_survey = FlowRole::Together;
    bool m_wasNoisy = false;
    bool m_wantsControl = false;
    bool m_cancelled = false;
};

// The flows that had been good, and are no longer.
FlowResults recheck(const PortSearch& search, const RailsMapped& map, const PortSearchSettings& settings,
                    const MeasureFlows& measure, const FlowResults& probes)
{
    FlowResults known = search.flows;
    std::ranges::copy(probes, std::back_inserter(known));
    std::erase_if(known, [&](const FlowResult& flow) {
        return search.ports[flow.from].ownFault || search.ports[flow.to].ownFault;
    });
    const auto works = [](const FlowResult& flow) { return flow.fault == FlowFault::None; };
    const auto isFast = [&](const FlowResult& flow) {
        return flow.rateGBps && !fallsShort(flow, search, map, settings.tolerance);
    };
    std::set<Flow> slowPaths;
    for (const std::size_t path : search.badPaths)
        if (works(search.flows[path]) && probes.empty())
            slowPaths.insert(search.flows[path].flow());
    const std::set<Flow> wereFast = flowsToRecheck(
        known, map.ports.size(), isFast, [&](const FlowResult& flow) { return slowPaths.contains(flow.flow()); });
    std::set<Flow> flows = flowsToRecheck(known, map.ports.size(), works, std::not_fn(works));
    flows.insert(wereFast.begin(), wereFast.end());
    if (flows.empty())
        return {};
    const bool oneAtATime = !wereFast.empty() && flows.size() <= fewFlows;
    FlowResults results =
        measure({Flows(flows.begin(), flows.end()), search.rounds, FlowRole::Control, oneAtATime, !probes.empty()});
    std::erase_if(results,
                  [&](const FlowResult& flow) { return wereFast.contains(flow.flow()) ? isFast(flow) : works(flow); });
    return results;
}

} // namespace

PortSearch searchPorts(const RailsMapped& map, const PortSearchSettings& settings, const MeasureFlows& measure)
{
    PortSearch search = PortSearcher(map, settings, measure).run();
    repeatSearchIfChanged(search, map, settings, measure, {});
    return search;
}

void repeatSearchIfChanged(PortSearch& search, const RailsMapped& map, const PortSearchSettings& settings,
                           const MeasureFlows& measure, FlowResults probes)
{
    constexpr int mostRepeats = 2;
    for (int repeat = 0; repeat < mostRepeats; ++repeat, probes.clear()) {
        FlowResults worse = recheck(search, map, settings, measure, probes);
        if (worse.empty())
            return;
        PortSearcher searcher(map, settings, measure);
        searcher.follow(std::move(search));
        for (FlowResult& flow : worse)
            if (flow.fault != FlowFault::None)
                searcher.add(std::move(flow));
        search = searcher.run();
    }
}

} // namespace ringside
