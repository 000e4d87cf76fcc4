#include "core/diagnose/causes.h"
#include "core/report/sheets.h"
#include "core/report/tickets.h"

namespace ringside {

// The tables of an acceptance's record, and of a part's history.
namespace {

using PartPointers = std::vector<const PartRecord*>;

constexpr std::size_t rowsBeforeFolding = 40;

Cell partGradeCell(Grade grade)
{
    return grade == Grade::Unknown ? Cell(phrase("not judged"), Grade::Unknown) : gradeCell(grade);
}

Sheet stagesSheet(const RunState& run)
{
    Sheet sheet{phrase("Stages"),
                {phrase("Stage"), phrase("Result"), phrase("Hosts"), phrase("Time"), phrase("Detail")}};
    for (const PlannedStage& planned : run.plannedStages) {
        const auto ended = std::ranges::find(run.stages, planned.stage, &StageEnded::stage);
        if (ended == run.stages.end()) {
            const bool waiting = planned.whyNot.empty() && run.status == RunStatus::Running;
            sheet.rows.push_back(
                {titleOfStage(planned.stage), Cell(waiting ? phrase("waiting") : phrase("not tested"), Grade::Unknown),
                 std::string(), waiting ? phrase("about %1", formatDuration(planned.seconds)) : Phrase(),
                 waiting || !planned.whyNot.empty() ? planned.whyNot
                 : run.judged                       ? phrase("No host was left to test.")
                                                    : phrase("The run ended before it.")});
            continue;
        }
        const auto error = std::ranges::find(ended->findings, Severity::Error, &Finding::severity);
        sheet.rows.push_back({titleOfStage(planned.stage),
                              gradeCell(error != ended->findings.end() ? Grade::Fail : Grade::Pass),
                              std::to_string(ended->hosts), formatDuration(ended->seconds),
                              !ended->setAside.empty()         ? phrase("Set aside: %1.", listNames(ended->setAside))
                              : error != ended->findings.end() ? phrase(titleOf(error->cause))
                                                               : Phrase()});
    }
    for (const Retested& retest : run.retests) {
        Strings hosts;
        std::ranges::transform(retest.before, std::back_inserter(hosts), &HostVerdict::host);
        sheet.rows.push_back(
            {phrase("Retest"), std::string(), std::to_string(hosts.size()), std::string(),
             phrase("%1, on %2. Their rows are from that run.", listNames(hosts), formatUtcTime(retest.unixSeconds))});
    }
    return sheet;
}

Sheet faultsSheet(const std::vector<PartRecord>& parts, std::size_t mostRows)
{
    Sheet sheet{phrase("Parts that need attention"),
                {phrase("Part"), phrase("Result"), phrase("Serial"), phrase("Detail")}};
    std::set<std::string> withBadPart;
    for (const PartRecord& part : parts)
        if (part.kind != PartKind::Host && part.grade == Grade::Fail)
            withBadPart.insert(part.host);
    for (const Grade grade : {Grade::Fail, Grade::Unknown, Grade::Warn})
        for (const PartRecord& part : parts)
            if (part.grade == grade && sheet.rows.size() < mostRows &&
                (part.kind == PartKind::Host ? !withBadPart.contains(part.host) : grade != Grade::Unknown))
                sheet.rows.push_back(
                    {part.name(), partGradeCell(grade), std::string(part.identity.serial), part.detail});
    sheet.background = true; // the findings say the same
    return sheet;
}

Sheet notTestedSheet(const std::vector<PartRecord>& parts)
{
    std::map<std::pair<std::string, PartKind>, PartPointers> alike;
    for (const PartRecord& part : parts)
        for (const Phrase& note : part.notTested)
            alike[{note.local(), part.kind}].push_back(&part);
    Sheet sheet{phrase("Not tested"), {phrase("Hosts"), phrase("Parts"), phrase("What, and why")}};
    for (const auto& [note, own] : alike) {
        std::set<std::string> hosts;
        std::set<std::string> names;
        for (const PartRecord* part : own) {
            hosts.insert(part->host);
            names.insert(part->part);
        }
        sheet.rows.push_back(
            {listNames({hosts.begin(), hosts.end()}), listNames({names.begin(), names.end()}), note.first});
    }
    return sheet;
}

Cell figureCell(const FigureKind& kind, const Figure* figure)
{
    if (figure == nullptr || !figure->value)
        return {std::string("-"),
                figure != nullptr && figure->grade == Grade::Fail ? std::optional(Grade::Fail) : std::nullopt};
    return {formatFigure(kind, *figure->value) +
                (figure->limit ? compose("\u00a0(%1)", formatFigure(kind, *figure->limit)) : ""),
            figure->grade == Grade::Pass ? std::nullopt : std::optional(figure->grade)};
}

// The columns are those figures that any of the parts has.
Sheet figuresSheet(const Phrase& title, const PartPointers& parts, bool rates)
{
    Sheet sheet{title, {phrase("Part"), phrase("Result")}};
    std::vector<FigureKind> kinds;
    for (const FigureKind& kind : figureKinds()) {
        if (kind.isRate == rates && std::ranges::any_of(parts, [&](const PartRecord* part) {
                return part->figure(kind.test) != nullptr && part->figure(kind.test)->value;
            })) {
            kinds.push_back(kind);
            sheet.header.push_back(*kind.unit == '\0' ? phrase(kind.title)
                                                      : phrase("%1, %2", phrase(kind.title), kind.unit));
        }
    }
    for (const PartRecord* part : kinds.empty() ? PartPointers() : parts) {
        std::vector<Cell>& row = sheet.rows.emplace_back(std::vector<Cell>{part->name(), partGradeCell(part->grade)});
        for (const FigureKind& kind : kinds)
            row.push_back(figureCell(kind, part->figure(kind.test)));
    }
    sheet.note = phrase("The least that passes is in brackets.");
    return sheet;
}

Sheet identitiesSheet(const Phrase& title, const PartPointers& parts)
{
    Sheet sheet{title,
                {phrase("Part"), phrase("Kind"), phrase("Serial"), phrase("UUID or GUID"), phrase("Part number"),
                 phrase("Firmware"), phrase("Error counters, before → after")}};
    for (const PartRecord* part : parts)
        sheet.rows.push_back(
            {part->name(), part->description, std::string(part->identity.serial), std::string(part->identity.id),
             std::string(part->identity.model), std::string(part->identity.firmware),
             !part->countersBefore
                 ? Cell(std::string())
                 : Cell(compose("%1 → %2", describeCounters(part->countersBefore),
                                describeCounters(part->countersAfter)),
                        part->countersAfter && part->countersAfter != part->countersBefore ? std::optional(Grade::Warn)
                                                                                           : std::nullopt)});
    sheet.note = phrase("What is empty could not be read; the serials of hosts and adapters need root.");
    sheet.background = true;
    return sheet;
}

void addPartTables(const RunState& run, const std::vector<PartRecord>& parts, std::size_t mostRows,
                   std::vector<Sheet>& sheets)
{
    const auto add = [&](PartPointers own, const auto& make) {
        const std::size_t all = own.size();
        if (all > rowsBeforeFolding)
            std::ranges::stable_sort(own, std::greater(), &PartRecord::grade);
        own.resize(std::min(all, mostRows));
        Sheet& sheet = sheets.emplace_back(make(own));
        sheet.folded = all > rowsBeforeFolding;
        sheet.background = sheet.background || (sheet.folded && run.start.kind == run_kind::accept);
        if (own.size() < all)
            sheet.note = phrase("%1 These are %2 of %3; the record has them all.", sheet.note, own.size(), all);
    };
    std::map<PartKind, PartPointers> byKind;
    PartPointers every;
    for (const PartRecord& part : parts)
        byKind[part.kind].push_back(every.emplace_back(&part));
    add(byKind[PartKind::Host],
        [](const PartPointers& own) { return figuresSheet(phrase("Speed of each host"), own, true); });
    add(byKind[PartKind::Gpu],
        [](const PartPointers& own) { return figuresSheet(phrase("Speed of each GPU"), own, true); });
    add(byKind[PartKind::Gpu],
        [](const PartPointers& own) { return figuresSheet(phrase("Health of each GPU"), own, false); });
    add(byKind[PartKind::Port],
        [](const PartPointers& own) { return figuresSheet(phrase("Speed of each port"), own, true); });
    add(every, [](const PartPointers& own) { return identitiesSheet(phrase("Serials and firmware"), own); });
}

} // namespace

std::vector<Sheet> recordSheets(const RunState& run, std::size_t mostRows)
{
    if (run.start.kind != run_kind::accept && run.backend != "gpu")
        return {};
    std::vector<Sheet> sheets;
    if (run.status == RunStatus::Running)
        return {stagesSheet(run)};
    const std::vector<PartRecord> parts = partsOf(run);
    sheets = {faultsSheet(parts, mostRows), stagesSheet(run), notTestedSheet(parts)};
    std::vector<Ticket> tickets = ticketsOf(run, parts);
    const bool many = tickets.size() > 4;
    tickets.resize(std::min(tickets.size(), mostRows));
    for (const Ticket& ticket : tickets)
        sheets.push_back({.title = ticket.title, .verbatim = ticket.text, .background = true, .folded = many});
    const Strings drains = drainCommands(run, parts);
    sheets.push_back({.title = phrase("To drain the failed hosts"),
                      .note = phrase("Ringside has not run these. Use the lines for your scheduler."),
                      .verbatim = join(drains, "\n"),
                      .folded = drains.size() > 12});
    addPartTables(run, parts, mostRows, sheets);
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty() && sheet.verbatim.empty(); });
    return sheets;
}

Phrase describePlannedStages(const RunState& run)
{
    double seconds = 0;
    Phrase stages;
    for (const PlannedStage& planned : run.plannedStages) {
        if (!planned.whyNot.empty() || std::ranges::count(run.stages, planned.stage, &StageEnded::stage) > 0)
            continue;
        seconds += planned.seconds;
        stages = stages.empty() ? titleOfStage(planned.stage) : phrase("%1; %2", stages, titleOfStage(planned.stage));
    }
    return stages.empty() ? Phrase()
                          : phrase("About %1 to go, and more for each fault. %2.", formatDuration(seconds), stages);
}

std::vector<Sheet> historySheets(const PartHistory& history)
{
    Sheet changes{phrase("Changes"), {phrase("What")}};
    for (const Phrase& change : history.changes)
        changes.rows.push_back({Cell(change, Grade::Warn)});
    Sheet runs{phrase("Runs"),
               {phrase("When"), phrase("Run"), phrase("Task"), phrase("Part"), phrase("Serial"), phrase("Result"),
                phrase("Detail")}};
    for (const Sighting& one : history.sightings) {
        Strings figures{one.part.cause.empty() ? "" : std::string(lookUp(titleOf(one.part.cause)))};
        std::erase(figures, "");
        for (const FigureKind& kind : figureKinds())
            if (const Figure* figure = one.part.figure(kind.test); figure != nullptr && figure->value && kind.isRate)
                figures.push_back(
                    compose("%1 %2 %3", lookUp(kind.title), formatFigure(kind, *figure->value), kind.unit));
        runs.rows.push_back({formatLocalTime(one.unixSeconds, "%Y-%m-%d %H:%M"), one.run, std::string(one.kind),
                             one.part.name(), std::string(one.part.identity.serial), partGradeCell(one.part.grade),
                             join(figures, "; ")});
    }
    return changes.rows.empty() ? std::vector{runs} : std::vector{changes, runs};
}

} // namespace ringside
