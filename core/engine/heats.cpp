#include "core/engine/heats.h"

#include "core/engine/collector.h"

namespace ringside {

struct Heats::Lane {
    Group ranks;
    Sweep sweep;
    Collector collector;
    Step step = Step::Clearing;
    Clock::time_point began = Clock::now();
    HeatResult result;
};

Heats::Heats(Session& session, RunWriter& writer, Plan plan)
    : m_session(session), m_writer(writer), m_plan(std::move(plan))
{
    const auto keepLog = [this](const Output& output) {
        m_writer.appendLog({"groups-" + rankLogName(output.rank), output.rank}, output.lines);
    };
    const auto collect = [this](const Sample& sample) {
        const auto lane = m_lanes.find(sample.rank);
        const auto measured =
            lane != m_lanes.end() ? lane->second->collector.add(sample, m_writer.elapsed()) : std::nullopt;
        if (!measured || (measured->row.inPlace && measured->row.ranks == 1))
            return;
        if (std::optional<Row>& best = lane->second->result.best; !best || measured->row.timeUs < best->timeUs)
            best = measured->row;
    };
    m_session.beginTest(m_session.job(), {keepLog, collect});
}

Heats::~Heats()
{
    m_session.abort();
    m_session.beginTest(m_session.job(), {});
}

bool Heats::all(const Group& group, bool (*condition)(const LiveRank&)) const
{
    return std::ranges::all_of(group, [&](int rank) { return condition(m_session.rank(rank)); });
}

Phrase Heats::failureIn(const Lane& lane) const
{
    const LiveRank* first = nullptr;
    for (const int number : lane.ranks) {
        const LiveHost& host = m_session.hosts()[m_plan.ranks[static_cast<std::size_t>(number)].host];
        if (host.lost)
            return phrase("%1: %2", host.label, host.lost->problem);
        const LiveRank* rank = lane.step == Step::Clearing ? nullptr : &m_session.rank(number);
        if (rank != nullptr && rank->failedAs != 0 && (first == nullptr || rank->failedAs < first->failedAs))
            first = rank;
    }
    if (first != nullptr)
        return phrase("%1: %2", m_session.hosts()[first->place.host].label,
                      first->trouble ? printable(first->trouble->text) : first->exit.value().how);
    return lane.collector.wrongByRank().empty() ? Phrase() : phrase("wrong values");
}

void Heats::giveUp(Lane& lane, const Phrase& problem)
{
    for (const int rank : lane.ranks) {
        if (m_alive.contains(rank) && std::exchange(m_alive[rank], false))
            m_session.send(m_session.rank(rank).place.host, Kill{Service::Rank, {rank}});
        m_lanes.erase(rank);
    }
    lane.result = {std::nullopt, problem};
    lane.step = Step::Over;
}

void Heats::advance(Lane& lane)
{
    if (const Phrase failure = failureIn(lane); !failure.empty())
        return giveUp(lane, failure);
    const Group& ranks = lane.ranks;
    const Group hosts = m_plan.backend == BackendKind::Tcp ? ranks : Group{ranks.front()};
    // A killed rank's last messages would be taken for those of its successor.
    const auto dying = [&](int rank) { return m_alive.contains(rank) && !m_alive[rank] && !m_session.rank(rank).exit; };
    if (lane.step == Step::Clearing && std::ranges::none_of(ranks, dying)) {
        for (const int rank : ranks)
            if (const auto index = static_cast<std::size_t>(rank);
                !std::exchange(m_alive[rank], true) || m_session.rank(rank).exit)
                m_session.startRank(m_plan.ranks[index], m_plan.spawns[index]);
        lane.step = Step::Starting;
    }
    if (lane.step == Step::Starting && all(ranks, [](const LiveRank& rank) { return rank.ready.has_value(); })) {
        for (const int rank : hosts)
            m_session.askForEndpoint(rank);
        lane.step = Step::Meeting;
    } else if (lane.step == Step::Meeting && all(hosts, [](const LiveRank& rank) { return !rank.endpoint.empty(); })) {
        Measure order{lane.sweep, {ranks, {}}, {}};
        for (const int rank : hosts)
            order.world.endpoints.push_back(m_session.rank(rank).endpoint);
        m_session.startMeasuring(order);
        lane.step = Step::Measuring;
    } else if (lane.step == Step::Measuring && all(ranks, [](const LiveRank& rank) { return rank.done; })) {
        m_session.startLeaving(ranks);
        lane.step = Step::Leaving;
    } else if (lane.step == Step::Leaving && all(ranks, [](const LiveRank& rank) { return rank.done; })) {
        m_longestSeconds = std::max(m_longestSeconds, secondsSince(lane.began));
        lane.step = Step::Over;
    }
}

// Once others have shown how long a heat takes, a silent group need not get the whole stall timeout.
double Heats::patience(std::size_t over, std::size_t lanes) const
{
    const double most = m_session.job().profile.monitor.stallSeconds;
    return m_longestSeconds == 0 || over < lanes / 4 ? most : std::min(most, std::max(2.0, 2 * m_longestSeconds));
}

std::vector<HeatResult> Heats::run(const std::vector<Group>& groups, const Sweep& sweep)
{
    std::vector<Lane> lanes;
    for (const Group& group : groups)
        lanes.push_back(
            {group, sweep,
             Collector({m_plan.backend, std::vector<RankPlace>(group.size()), {}, {}, sweep}, Average::Max)});
    for (Lane& lane : lanes)
        for (const int rank : lane.ranks)
            m_lanes[rank] = &lane;

    bool going = true;
    for (std::size_t over = 0; going && over < lanes.size();) {
        const double limit = patience(over, lanes.size());
        over = 0;
        for (Lane& lane : lanes) {
            if (lane.step != Step::Over)
                advance(lane);
            Clock::time_point last = lane.began;
            for (const int rank : lane.step == Step::Clearing ? Group() : lane.ranks)
                last = std::max(last, lane.step == Step::Over ? last : m_session.rank(rank).lastProgress);
            if (lane.step != Step::Over && secondsSince(last) > limit)
                giveUp(lane, phrase("no progress for %1", formatDuration(limit)));
            over += lane.step == Step::Over ? 1 : 0;
        }
        going = !m_session.cancelled() && (over == lanes.size() || m_session.turn());
    }
    m_lanes.clear();
    std::vector<HeatResult> results;
    for (Lane& lane : lanes)
        results.push_back(std::move(lane.result));
    return going ? results : std::vector<HeatResult>();
}

} // namespace ringside
