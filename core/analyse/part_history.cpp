#include "core/analyse/part_history.h"
#include "core/base/statistics.h"
#include "core/run/history.h"
#include "core/run/run_folder.h"
#include <fstream>

namespace ringside {

namespace {

// The hosts and their facts come first, so most runs are passed over after a few lines.
bool mentionsEarly(const Path& folder, const std::string& word)
{
    std::ifstream events(folder / eventsFileName);
    for (std::string line;
         std::getline(events, line) && !line.starts_with(R"({"measured")") && !line.starts_with(R"({"phase")");)
        if (containsIgnoringCase(line, word))
            return true;
    return false;
}

// A retest is a run of its own, so its copy in the first run is left out.
Result<RunState> loadAsFirstEnded(const Path& folder)
{
    RunReader reader = RS_TRY(RunReader::open(folder));
    RunState run;
    while (!reader.caughtUp()) {
        for (const Event& event : reader.readMore()) {
            if (std::holds_alternative<Retested>(event))
                return run;
            if (!std::holds_alternative<Measured>(event))
                run.apply(event);
        }
    }
    return run;
}

std::string identityOf(const PartRecord& part)
{
    return part.identity.serial.empty() ? part.identity.id : part.identity.serial;
}

// The id is compared first, since a serial may be readable from one login and not from another.
bool isAnother(const PartIdentity& a, const PartIdentity& b)
{
    return !a.id.empty() && !b.id.empty() ? a.id != b.id
                                          : !a.serial.empty() && !b.serial.empty() && a.serial != b.serial;
}

// Each of three runs is slower than the one before, or the last is well below the earlier ones.
bool isFalling(const Values& values)
{
    const std::size_t last = values.size() - 1;
    return (values.size() >= 3 && values[last] < values[last - 1] && values[last - 1] < values[last - 2] &&
            values[last] < 0.97 * values[last - 2]) ||
           (values.size() >= 2 && values[last] < 0.9 * medianOf({values.begin(), values.end() - 1}));
}

void noteTrends(const std::vector<const Sighting*>& same, std::vector<Phrase>& changes)
{
    constexpr std::size_t mostShown = 5;
    for (const FigureKind& kind : figureKinds()) {
        Values values;
        for (const Sighting* one : same)
            if (const Figure* figure = one->part.figure(kind.test);
                figure != nullptr && figure->value && std::string_view(kind.test) != "cluster")
                values.push_back(*figure->value);
        const bool rowsRise =
            std::string_view(kind.test) == "remapped_rows" && values.size() > 1 && values.back() > values.front();
        if (!rowsRise && !(kind.isRate && !values.empty() && isFalling(values)))
            continue;
        Strings shown;
        for (const double value : std::span(values).last(std::min(values.size(), mostShown)))
            shown.push_back(formatFigure(kind, value));
        changes.push_back(phrase("%1 is getting worse. %2: %3.", same.back()->part.name(), phrase(kind.title),
                                 trim(join(shown, " → ") + " " + kind.unit)));
    }
}

} // namespace

std::vector<Phrase> changesIn(const std::vector<Sighting>& sightings)
{
    std::vector<Phrase> changes;
    std::map<std::string, std::vector<const Sighting*>> inPlace; // since the last swap
    std::map<std::string, const Sighting*> identified;           // by place
    std::map<std::string, std::string> placeOf;                  // by identity
    for (const Sighting& one : sightings) {
        const std::string place = one.part.name();
        const std::string identity = identityOf(one.part);
        const std::string day = formatLocalTime(one.unixSeconds, "%Y-%m-%d");
        if (const Sighting* before = identified[place];
            before != nullptr && isAnother(before->part.identity, one.part.identity)) {
            changes.push_back(
                phrase("%1 was swapped by %2: it was %3, and is %4.", place, day, identityOf(before->part), identity));
            noteTrends(std::exchange(inPlace[place], {}), changes);
        }
        if (const std::string& id = one.part.identity.id; !id.empty() && one.part.kind == PartKind::Gpu) {
            const bool sharedNow = std::ranges::any_of(sightings, [&](const Sighting& other) {
                return other.run == one.run && &other != &one && other.part.identity.id == id;
            });
            if (const std::string from = std::exchange(placeOf[id], place);
                !from.empty() && from != place && !sharedNow)
                changes.push_back(phrase("%1 moved from %2 to %3 by %4.", identity, from, place, day));
        }
        identified[place] = identity.empty() ? identified[place] : &one;
        inPlace[place].push_back(&one);
    }
    for (const auto& [place, same] : inPlace)
        noteTrends(same, changes);
    return changes;
}

PartHistory historyOfPart(const Path& runsFolder, const std::string& wanted)
{
    const std::string word = lower(trim(wanted));
    PartHistory history;
    std::vector<RunDigest> runs = listRuns(runsFolder);
    std::ranges::reverse(runs);
    for (const RunDigest& digest : runs) {
        const Result<RunState> run =
            mentionsEarly(digest.folder, word.substr(0, word.find(':'))) ? loadAsFirstEnded(digest.folder) : Error();
        for (PartRecord& part : run ? partsOf(*run) : std::vector<PartRecord>()) {
            const bool named =
                has(std::array{lower(part.name()), lower(part.identity.serial), lower(part.identity.id)}, word);
            if (named || (lower(part.host) == word &&
                          (!part.figures.empty() || !part.cause.empty() || !identityOf(part).empty())))
                history.sightings.push_back(
                    {digest.folder.filename(), run->start.unixSeconds, run->start.kind, std::move(part)});
        }
    }
    history.changes = changesIn(history.sightings);
    return history;
}

} // namespace ringside
