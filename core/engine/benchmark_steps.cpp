#include "core/engine/benchmark_steps.h"

namespace ringside {
namespace {

std::function<bool()> allOfThem(const Session& session, const std::vector<int>& ranks,
                                bool (*condition)(const LiveRank&))
{
    return [&session, ranks, condition] {
        return std::ranges::all_of(ranks, [&](int rank) { return condition(session.rank(rank)); });
    };
}

bool isDone(const LiveRank& rank)
{
    return rank.done;
}

void addFetchingEndpoints(Session& session, RankGroup& group, const std::vector<int>& ranks)
{
    group.then(
        [&session, ranks] {
            for (const int rank : ranks)
                session.askForEndpoint(rank);
        },
        allOfThem(session, ranks, [](const LiveRank& rank) { return !rank.endpoint.empty(); }));
}

} // namespace

void addStart(RankDriver& driver, RankGroup& group)
{
    Session& session = driver.session;
    // A killed rank's last messages would be taken for those of its successor.
    group.then([] {},
               allOfThem(session, group.ranks, [](const LiveRank& rank) { return !rank.discarded || rank.exit; }));
    group.then(
        [&] {
            group.failureExit = exit_status::unreachable;
            for (const int rank : group.ranks)
                if (session.rank(rank).exit)
                    session.startRank(driver.plan.spawns.at(static_cast<std::size_t>(rank)));
        },
        allOfThem(session, group.ranks, [](const LiveRank& rank) { return rank.ready.has_value(); }));
}

void addMeasuring(RankDriver& driver, RankGroup& group, const Sweep& sweep, Average average,
                  const std::vector<std::vector<int>>& teams, bool again)
{
    Session& session = driver.session;
    const bool perRank = driver.plan.backend->endpointPerRank;
    const auto order = std::make_shared<Measure>(Measure{sweep, {group.ranks, {}}, {}, again});
    std::vector<int> world;
    std::vector<int> leaders;
    for (const std::vector<int>& team : teams) {
        order->groups.push_back({team, {}});
        if (!perRank && !again)
            leaders.push_back(team.front());
    }
    if (!again)
        world = perRank ? group.ranks : std::vector{group.ranks.front()};
    group.collector.emplace(sweep, group.ranks.size(),
                            static_cast<int>((teams.empty() ? group.ranks : teams.front()).size()), average);

    addFetchingEndpoints(session, group, world);
    group.then([&session, order, world] {
        for (const int rank : world)
            order->world.endpoints.push_back(session.rank(rank).endpoint);
    });
    addFetchingEndpoints(session, group, leaders); // apart, since the first rank needs two
    group.then(
        [&session, order, leaders] {
            for (std::size_t team = 0; team < leaders.size(); ++team)
                order->groups[team].endpoints = {session.rank(leaders[team]).endpoint};
            session.assign(order->world.ranks, *order);
        },
        allOfThem(session, group.ranks, isDone));
}

void addLeaving(RankDriver& driver, RankGroup& group)
{
    group.then([&] { driver.session.assign(group.ranks, Leave{group.ranks}); },
               allOfThem(driver.session, group.ranks, isDone));
}

void addFinish(RankDriver& driver, RankGroup& group)
{
    group.then([&] { driver.session.assign(group.ranks, Finish{}); },
               allOfThem(driver.session, group.ranks, [](const LiveRank& rank) { return rank.exit.has_value(); }));
}

} // namespace ringside
