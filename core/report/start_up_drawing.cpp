#include "core/report/drawing.h"

namespace ringside {
namespace {

struct Lane {
    int rank = 0;
    std::string host;
    double start = 0;
    std::vector<InitPhase> phases;
    std::optional<double> arrival; // when it was ready to meet the others
    bool unfinished = false;
};

// The desk's own clock, up to the first measurement.
std::vector<Lane> observedLanes(const RunState& run)
{
    std::vector<Lane> lanes;
    double origin = run.seconds;
    for (const RankState& rank : run.ranks)
        origin = rank.phases.empty() ? origin : std::min(origin, rank.phases.front().atSeconds);
    for (std::size_t index = 0; index < run.ranks.size(); ++index) {
        const std::vector<PhaseEntered>& entered = run.ranks[index].phases;
        if (entered.empty())
            continue;
        Lane lane{static_cast<int>(index), run.hostOfRank(static_cast<int>(index)), entered.front().atSeconds - origin};
        for (std::size_t i = 0; i < entered.size() && entered[i].phase < Phase::Measuring; ++i) {
            lane.unfinished = i + 1 == entered.size();
            const double end = lane.unfinished ? std::max(run.seconds, entered[i].atSeconds) : entered[i + 1].atSeconds;
            lane.phases.push_back({nameOf(entered[i].phase), end - entered[i].atSeconds});
            if (entered[i].phase == Phase::Waiting && !lane.arrival)
                lane.arrival = entered[i].atSeconds - origin;
        }
        lanes.push_back(std::move(lane));
    }
    return lanes;
}

// A log gives durations only. All ranks leave the bootstrap together, which lines them up.
std::vector<Lane> loggedLanes(const RunState& run)
{
    std::vector<Lane> lanes;
    double longest = 0;
    for (const RankFacts& rank : run.topology.ranks) {
        Lane& lane =
            lanes.emplace_back(Lane{rank.rank, rank.host, 0, rank.initPhases, std::nullopt, !rank.initComplete});
        double elapsed = 0;
        for (const InitPhase& phase : rank.initPhases) {
            if (phase.name == "bootstrap") {
                lane.arrival = -phase.seconds;
                lane.start = -elapsed - phase.seconds;
            }
            elapsed += phase.seconds;
        }
        longest = std::max(longest, -lane.start);
    }
    for (Lane& lane : lanes)
        lane.start += lane.phases.empty() ? 0 : longest;
    return longest > 0 ? lanes : std::vector<Lane>();
}

std::vector<Lane> lanesOf(const RunState& run)
{
    return run.start.kind == run_kind::imported ? loggedLanes(run) : observedLanes(run);
}

// The lane that arrived last, and by how much it trailed the median.
std::pair<const Lane*, double> latest(const std::vector<Lane>& lanes)
{
    std::vector<double> arrivals;
    for (const Lane& lane : lanes)
        if (lane.arrival)
            arrivals.push_back(*lane.arrival);
    if (arrivals.size() < 2)
        return {nullptr, 0};
    std::ranges::sort(arrivals);
    const double lag = arrivals.back() - arrivals[(arrivals.size() - 1) / 2];
    return {lag >= 0.25 ? &*std::ranges::max_element(lanes, std::less(), &Lane::arrival) : nullptr, lag};
}

} // namespace

Phrase describeLateness(const RunState& run)
{
    const std::vector<Lane> lanes = lanesOf(run);
    const auto [late, lag] = latest(lanes);
    if (late != nullptr)
        return phrase("Rank %1 on %2 was late: the others waited %3 for it.", late->rank, late->host,
                      formatDuration(lag));
    return lanes.size() > 1 && std::ranges::none_of(lanes, &Lane::unfinished)
               ? phrase("No rank kept the others waiting.")
               : Phrase();
}

Drawing drawStartUp(const RunState& run, double width)
{
    constexpr double labelWidth = 170;
    const std::vector<Lane> lanes = lanesOf(run);
    Drawing drawing;
    Strings names;
    double total = 1e-3;
    for (const Lane& lane : lanes) {
        double end = lane.start;
        for (const InitPhase& phase : lane.phases) {
            end += phase.seconds;
            addOnce(names, phase.name);
        }
        total = std::max(total, end);
    }
    const auto colourOf = [&](const std::string& name) {
        const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        return index < seriesColours.size() ? seriesColours.at(index) : index % 2 == 0 ? "faint" : "ink";
    };
    double x = 0;
    double y = 10;
    for (const std::string& name : names) {
        if (x + 120 > width && x > 0)
            std::tie(x, y) = std::pair(0, y + 18);
        x = drawing.addKey(x, y, colourOf(name), name);
    }
    const double scale = std::max(width - labelWidth - 110, 100.0) / total;
    y += 22;
    for (int quarter = 0; quarter <= 4 && !lanes.empty(); ++quarter)
        drawing.labels.push_back({labelWidth + scale * total * quarter / 4, y,
                                  formatFixed(total * quarter / 4, total < 0.1 ? 3 : 2) + " s", "faint", true});
    y += 10;

    const double pitch = lanes.size() <= 64 ? 16 : 3; // then only the ranks that stand out are named
    const Lane* late = latest(lanes).first;
    double lastLabel = 0;
    for (const Lane& lane : lanes) {
        const bool marked = &lane == late || lane.unfinished;
        if (&lane == late || ((pitch > 10 || marked || lane.rank % 16 == 0) && y - lastLabel >= 12)) {
            drawing.labels.push_back({0, y + pitch / 2, excerpt(compose("%1  %2", lane.rank, lane.host), 23),
                                      marked ? "alarm" : "ink", false, marked});
            lastLabel = y;
        }
        x = labelWidth + lane.start * scale;
        for (const InitPhase& phase : lane.phases) {
            drawing.boxes.push_back(
                {x,
                 y + 1,
                 std::max(phase.seconds * scale, 0.5),
                 pitch - (pitch > 10 ? 4 : 1),
                 colourOf(phase.name),
                 "",
                 localText("rank %1 on %2: %3, %4 s", lane.rank, lane.host, phase.name, formatFixed(phase.seconds, 3)),
                 {lane.host, "", lane.rank}});
            x += phase.seconds * scale;
        }
        if (marked && lastLabel == y)
            drawing.labels.push_back(
                {x + 6, y + pitch / 2, lane.unfinished ? localText("not finished") : localText("late"), "alarm"});
        y += pitch;
    }
    drawing.width = width;
    drawing.height = y + 6;
    return drawing;
}

} // namespace ringside
