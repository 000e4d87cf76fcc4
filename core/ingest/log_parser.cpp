#include "core/ingest/log_parser.h"

#include "core/base/phrase.h"

namespace ringside {
namespace {

constexpr std::size_t maxJobs = 1000;
constexpr std::uint64_t maxRows = 100000;
constexpr std::size_t maxProcesses = 32768;

// The launcher's last words, or the program's.
bool endsJob(std::string_view text)
{
    return text.starts_with("Primary job") || text.starts_with("mpirun detected") ||
           text.starts_with("mpirun noticed") || text.starts_with("Test NCCL failure") ||
           text.starts_with("Test CUDA failure") || text.starts_with("^C");
}

} // namespace

std::size_t LogParser::addSource(std::string name, std::string host, int rank, std::uint64_t firstLine)
{
    m_sources.emplace_back(Source{std::move(name), std::move(host), rank}).number = firstLine;
    return m_sources.size() - 1;
}

void LogParser::feed(std::size_t source, std::string_view bytes)
{
    Source& from = m_sources.at(source);
    from.decorated = from.decorated || bytes.find('\x1b') != std::string_view::npos ||
                     bytes.find('\r') != std::string_view::npos || contains(bytes, "<std") ||
                     contains(bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 3)), "<");
    from.lines.feed(bytes, [&](std::string_view line, bool complete) { takeLine(from, line, complete); });
}

void LogParser::feed(std::size_t source, const ScannedPiece& piece)
{
    feed(source, piece.head);
    Source& from = m_sources.at(source);
    for (const auto& [whole, scanned] : piece.lines) {
        from.decorated = from.decorated || (scanned.text.empty() && !whole.empty());
        takeLine(from, whole, true, scanned.text.empty() ? nullptr : &scanned);
    }
    feed(source, piece.tail);
}

void LogParser::endSource(std::size_t source)
{
    Source& from = m_sources.at(source);
    from.lines.finish([&](std::string_view line, bool complete) { takeLine(from, line, complete); });
    if (!from.wrapped.empty())
        takeLine(from, "", true);
}

bool LogParser::feedJson(std::size_t source, std::string text)
{
    maybeStartJob(m_sources.at(source), true);
    return readNcclTestsJson(std::move(text), m_sources[source].name, m_job, m_rowSink);
}

void LogParser::finish()
{
    for (std::size_t source = 0; source < m_sources.size(); ++source)
        endSource(source);
    endJob();
}

bool LogParser::takeOwnLine(Source& source, std::string_view line)
{
    OwnLine own = readOwnLine(line);
    if (const auto* rank = std::get_if<Part>(&own))
        std::tie(source.host, source.rank, source.wrapWidth) = std::tuple(rank->host, rank->rank, 0);
    if (const auto* rank = std::get_if<Part>(&own); rank != nullptr && rank->rank >= 0)
        m_job.placedRanks[rank->rank] = rank->host;
    if (const auto* placed = std::get_if<PlacedAddress>(&own);
        placed != nullptr && m_job.placedAddresses.size() < maxProcesses)
        m_job.placedAddresses[placed->address] = placed->host;
    source.closed = line == echoesLine || std::holds_alternative<RunStatus>(own);
    const bool known = source.closed || own.index() != 0;
    m_listener.onOwnLine(std::move(own));
    return known;
}

void LogParser::takeLine(Source& source, std::string_view line, bool complete, const ScannedLine* scanned)
{
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    const std::uint64_t number = source.number;
    source.number += complete ? 1 : 0;
    if (source.closed || (line.starts_with(ownLineStart) && takeOwnLine(source, line)))
        return;
    if (source.wrapWidth == 0)
        return scanned != nullptr ? readSegment(source, *scanned, number) : readLine(source, line, number);
    // A line that happened to fill the width exactly is not continued by one with a prefix of its own.
    if (!source.wrapped.empty() && (parseLogLine(line).pid >= 0 || line.starts_with('#') || line.starts_with("---")))
        readLine(source, std::exchange(source.wrapped, {}), number - std::exchange(source.wrappedLines, 0));
    source.wrapped += line;
    if (line.size() == source.wrapWidth && source.wrapped.size() < 8192)
        ++source.wrappedLines;
    else
        readLine(source, std::exchange(source.wrapped, {}), number - std::exchange(source.wrappedLines, 0));
}

void LogParser::readLine(Source& source, std::string_view line, std::uint64_t number)
{
    if (!source.decorated)
        return line.empty() ? void() : readSegment(source, scanLine(line), number);
    std::string plain;
    if (line.find('\x1b') != std::string_view::npos)
        line = plain = withoutColour(line);
    while (!line.empty()) {
        const std::size_t end = endOfSegment(line);
        readSegment(source, scanLine(line.substr(0, end)), number);
        line.remove_prefix(end + (line.substr(end).starts_with('\r') ? 1 : 0));
    }
}

void LogParser::readSegment(Source& source, const ScannedLine& scanned, std::uint64_t number)
{
    std::string_view text = scanned.text;
    if (!scanned.line.prefixed())
        return readOutput(source, scanned.output, {source.name, number, text}, true, scanned.shape);
    if (!scanned.mayHoldPrefix)
        return readPrefixed(source, scanned, {source.name, number, text});
    for (LogLine line = scanned.line; line.prefixed();) {
        // Pasting glues lines together, so the message may hold the next prefix.
        const LogLine next = mayHoldPrefix(line.message) ? parseLogLine(line.message) : LogLine();
        const bool glued = next.prefixed() && (next.pid >= 0 || next.level == LogLevel::Warn);
        const std::size_t cut = glued ? line.message.size() - next.before.size() : 0;
        const std::string_view rest = text.substr(text.size() - cut);
        for (std::string_view* view : {&text, &line.body, &line.message})
            view->remove_suffix(cut);
        readPrefixed(source, {text, line, tagText(line.before), false, kindOfMessage(trim(line.message))},
                     {source.name, number, text});
        text = rest;
        line = glued ? parseLogLine(text) : LogLine();
    }
}

// Output that has no newline yet runs into the host name, as in "float sum -1node1:723:723". So does another rank's
// line, which may be cut inside its own name: "nonode1:723:723", and later "de2:8:8".
std::string_view LogParser::ownHost(const LogLine& line, bool afterOutput) const
{
    const auto [first, end] = m_processesByPid.equal_range(line.pid);
    const auto hostAt = [&](const auto& entry) -> const std::string& {
        return m_job.processes[static_cast<std::size_t>(entry.second)].host;
    };
    if (findProcess(line.host, line.pid) >= 0)
        return line.host;
    const auto isListed = [&](std::string_view host) {
        return m_job.listedProcesses.contains(compose("%1:%2", host, line.pid));
    };
    // Containers share process numbers, so without a list of them one name may well end in another.
    const bool stranger = !m_job.listedProcesses.empty() && !isListed(line.host);
    for (auto known = first; known != end; ++known) {
        const std::string& host = hostAt(*known);
        const std::string_view extra = line.host.substr(0, line.host.size() - std::min(line.host.size(), host.size()));
        if (!host.empty() && ((line.host.ends_with(host) &&
                               (afterOutput || stranger || (extra.size() > 1 && host.starts_with(extra)))) ||
                              (host.ends_with(line.host) && (stranger || line.pid > 1000))))
            return host;
    }
    for (std::string_view host = line.host; !host.empty() && (afterOutput || stranger); host.remove_prefix(1))
        if (isListed(host) ||
            (afterOutput && std::ranges::find(m_job.processes, host, &ProcessFacts::host) != m_job.processes.end()))
            return host;
    return line.host.substr(afterOutput && line.host.starts_with("-1") ? 2 : 0);
}

void LogParser::learnTask(const Tags& tags, int process)
{
    if (tags.task < 0 || m_processesByTask.size() >= maxProcesses)
        return;
    const bool another = process >= 0 && m_processesByTask.try_emplace(tags.task, process).first->second != process;
    m_tasksAreRanks = m_tasksAreRanks && !another && (tags.rank < 0 || tags.rank == tags.task);
}

int LogParser::findProcess(std::string_view host, std::int64_t pid) const
{
    for (auto [known, end] = m_processesByPid.equal_range(pid); known != end; ++known)
        if (m_job.processes[static_cast<std::size_t>(known->second)].host == host)
            return known->second;
    return -1;
}

int LogParser::processOf(Source& source, std::string_view host, std::int64_t pid)
{
    if (source.rank >= 0) { // a live run's file, which is one process whatever its lines say
        host = source.host;
        pid = source.rank;
    }
    if (const auto last = static_cast<std::size_t>(source.process);
        last < m_job.processes.size() && m_job.processes[last].pid == pid && m_job.processes[last].host == host)
        return source.process;
    if (const int known = findProcess(host, pid); known >= 0)
        return known;
    if (m_job.processes.size() >= maxProcesses)
        return static_cast<int>(maxProcesses) - 1;
    ProcessFacts& process = m_job.processes.emplace_back();
    process.host = host.substr(0, 255);
    process.pid = pid;
    return m_processesByPid.emplace(pid, m_job.processes.size() - 1)->second;
}

Speaker LogParser::speakerOf(const Source& source, int process, const Tags& tags) const
{
    Speaker speaker{source.rank >= 0 || !source.host.empty() ? std::string_view(source.host) : tags.host, process,
                    source.rank >= 0                   ? source.rank
                    : tags.rank < 0 && m_tasksAreRanks ? tags.task
                                                       : tags.rank};
    if (const auto known = m_processesByTask.find(tags.task); speaker.host.empty() && known != m_processesByTask.end())
        speaker.host = m_job.processes[static_cast<std::size_t>(known->second)].host;
    if (process >= 0) {
        const ProcessFacts& facts = m_job.processes[static_cast<std::size_t>(process)];
        speaker.host = facts.host.empty() ? speaker.host : facts.host;
        speaker.rank = facts.ranks.size() == 1 && source.rank < 0 ? facts.ranks.front() : speaker.rank;
    } else if (const auto known = m_job.ranks.find(speaker.rank); speaker.host.empty() && known != m_job.ranks.end()) {
        speaker.host = known->second.host;
    }
    return speaker;
}

void LogParser::readPrefixed(Source& source, const ScannedLine& scanned, const LinePlace& place)
{
    const LogLine& line = scanned.line;
    if (line.body.starts_with(diagnosticsMark)) // whoever prints it, it is about the ranks that it names
        return m_listener.onText(line.body, place, {}, false, scanned.shape);
    Tags tags = scanned.output.tags;
    const bool afterOutput = !trim(tags.rest).empty();
    const auto last = static_cast<std::size_t>(source.process);
    const bool sameProcess = last < m_job.processes.size() && m_job.processes[last].pid == line.pid &&
                             m_job.processes[last].host == line.host;
    if (source.rank < 0 && !sameProcess) {
        // A process that a finished test did not list, in another file, is of another run.
        if (m_job.concluded && !m_job.banners.empty() && m_job.banners.back().source != source.name && line.pid >= 0 &&
            !m_job.listedProcesses.contains(compose("%1:%2", line.host, line.pid)))
            separateJobs();
        // A process that is known by this very name is the usual case.
        if (const int known = afterOutput ? -1 : findProcess(line.host, line.pid); known >= 0) {
            source.process = known;
        } else {
            const std::string host(ownHost(line, afterOutput));
            const std::string_view before =
                place.text.substr(0, line.before.size() + line.host.size() - std::min(host.size(), line.host.size()));
            const TaggedText output = before.data() == line.before.data() && before.size() == line.before.size()
                                          ? scanned.output
                                          : tagText(before);
            if (tags = output.tags; !trim(tags.rest).empty())
                readOutput(source, output, place, false);
            source.process = processOf(source, host, line.pid);
        }
        learnTask(tags, source.process);
    } else if (afterOutput || source.rank >= 0) {
        if (afterOutput)
            readOutput(source, scanned.output, place, false);
        source.process = processOf(source, line.host, line.pid);
    }
    source.warning.clear();
    m_job.endsInLogLine = true;
    if (m_lineWatcher)
        m_lineWatcher(line);
    if (m_job.tool.empty())
        m_job.tool =
            contains(line.body.substr(0, line.body.size() - line.message.size()), "NVSHMEM") ? "nvshmem" : "nccl";

    ProcessFacts& process = m_job.processes[static_cast<std::size_t>(source.process)];
    if (line.level == LogLevel::Trace ||
        (line.level < LogLevel::Warn && m_messages.read(scanned.kind, trim(line.message), place, process, m_job)))
        return;
    if (line.level == LogLevel::Warn) {
        NcclMessageReader::readVersion(line.message, place, process);
        source.warning = line.body.substr(0, 1024);
        source.warningLine = place.number;
    }
    m_listener.onText(line.body, place, speakerOf(source, source.process, tags), false, scanned.shape);
}

// A wrap may fall between words or inside one, so both joins are tried.
void LogParser::continueWarning(Source& source, std::string_view text, const LinePlace& place)
{
    if (source.warning.empty() || place.number > source.warningLine + 2)
        return;
    const std::string glued = source.warning + std::string(text.substr(0, 512));
    source.warning = std::string(trim(source.warning)) + " " + std::string(text.substr(0, 512));
    for (const std::string_view joined : {std::string_view(source.warning), std::string_view(glued)})
        m_listener.onText(joined, {source.name, source.warningLine, joined}, speakerOf(source, source.process, {}),
                          true, 0);
}

bool LogParser::readTables(std::string_view content, const TaggedText& output, const LinePlace& place)
{
    const Tags& tags = output.tags;
    m_words.clear();
    std::span<const std::string_view> words = output.words ? *output.words : appendTableWords(content, m_words);
    if (words.empty())
        return false;
    std::string untagged; // MPICH tags each piece of a row
    if (tags.task >= 0 && contains(content, "[")) {
        untagged = replaceAll(content.substr(0, longestTableLine), compose("[%1]", tags.task), " ");
        words = appendTableWords(trim(untagged), m_words);
    }
    Tables& tables = m_tables[m_tables.size() < 64 || m_tables.contains(tags.task) ? tags.task : -1];
    return tables.ncclTests.read(words, place, m_job, m_rowSink) || tables.plain.read(words, place, m_job, m_rowSink);
}

void LogParser::noteHeading(std::string_view content, bool banner, const LinePlace& place)
{
    if (banner && m_hints.empty()) {
        for (std::size_t back = 1; back <= std::min(m_headingsSeen, m_headings.size()); ++back)
            m_hints.push_back(m_headings.at((m_headingsSeen - back) % m_headings.size()));
        m_hints.push_back(place.source);
        m_headingsSeen = 0;
    } else if (!banner && content.size() < 200 && (m_job.concluded || m_job.banners.empty()) &&
               !content.starts_with("# Collective test concluded")) {
        m_headings.at(m_headingsSeen++ % m_headings.size()) = content;
    }
}

void LogParser::readOutput(Source& source, const TaggedText& output, const LinePlace& place, bool whole,
                           std::uint64_t shape)
{
    const Tags& tags = output.tags;
    const std::string_view content = trim(tags.rest);
    if (content.empty())
        return source.warning.clear();
    const bool command = source.rank < 0 && output.command;
    const bool banner = output.banner;
    if (command || banner)
        maybeStartJob(source, command);
    noteHeading(content, banner, place);
    learnTask(tags, -1);
    if (command || (m_job.command && m_job.command.value.ends_with('\\')))
        m_job.command = {excerpt(m_job.command.value + " " + std::string(content), 8192),
                         command ? place.quote() : m_job.command.quote};
    m_jobEnding = m_jobEnding || endsJob(content);
    m_job.endsInLogLine = false;

    const Speaker speaker = speakerOf(source, source.rank >= 0 ? processOf(source, "", -1) : -1, tags);
    const std::string host(speaker.host.empty() ? m_output.promptHost() : speaker.host);
    if (const std::string value = m_attachments.withHeadings(tags.rest); !value.empty())
        return m_listener.onText(value, place, {host}, false, 0);
    if (m_attachments.read(content, host, place, m_job, m_rowSink) || readTables(content, output, place))
        return;
    m_reports.read(content, host, tags.rank >= 0 ? tags.rank : source.rank, place, m_job);
    m_output.read(content, place, m_job);
    if (contains(content, "NCCL version ")) {
        // Before 2.22 this line has no prefix, and comes from the process that spoke last.
        const int process = content.starts_with("NCCL version") && source.process >= 0 &&
                                    !m_job.processes[static_cast<std::size_t>(source.process)].version
                                ? source.process
                                : processOf(source, tags.host, -2 - static_cast<std::int64_t>(place.number % 64));
        NcclMessageReader::readVersion(content, place, m_job.processes[static_cast<std::size_t>(process)]);
    }
    if (whole)
        continueWarning(source, content, place);
    // With its tags: what looks like one may be the start of a message.
    m_listener.onText(output.text, place, speakerOf(source, speaker.process, tags), false, shape);
}

// A banner that repeats before anything has come of the last one is another process of the same launch.
void LogParser::maybeStartJob(const Source& source, bool command)
{
    const bool begun = !m_job.processes.empty() || !m_job.banners.empty() || m_job.command;
    const bool elsewhere = !m_job.banners.empty() && m_job.banners.back().source != source.name;
    if (!(m_job.concluded || m_job.rows != 0 || m_jobEnding || elsewhere || (command && begun)))
        return;
    m_job.amongWholeRuns = !m_job.banners.empty() && m_job.banners.back().source == source.name && m_job.rows != 0;
    separateJobs();
}

void LogParser::separateJobs()
{
    if (m_jobs + 1 < maxJobs)
        endJob();
    else
        m_job.overflowed = true;
}

std::string LogParser::algorithmFor(const Row& row) const
{
    const std::uint64_t perRank = row.sizeBytes / static_cast<std::uint64_t>(std::max(row.ranks.value_or(1), 1));
    const bool divided = row.collective == "all_gather" || row.collective == "reduce_scatter";
    for (const auto& key : {std::pair(row.collective, divided ? perRank : row.sizeBytes), {"", row.sizeBytes}})
        if (const auto found = m_job.algorithms.find(key); found != m_job.algorithms.end())
            return found->second;
    return {};
}

void LogParser::addRow(const Row& row)
{
    ++m_job.rows;
    m_job.largestMeasured = std::max(m_job.largestMeasured, row.sizeBytes);
    if (m_rowWatcher)
        m_rowWatcher(row);
    if (m_rowsKept++ < maxRows)
        m_rows.push_back(row);
    else
        ++m_rowsLeftOut;
    m_job.onlyCheckRows = m_rowsKept >= maxRows;
}

void LogParser::endJob()
{
    if (m_job.collective.empty() && m_job.algorithms.size() > 1 &&
        m_job.algorithms.begin()->first.first == m_job.algorithms.rbegin()->first.first)
        m_job.collective = m_job.algorithms.begin()->first.first;
    if (m_hints.empty() && !m_job.tableHeaders.empty())
        m_hints = {m_job.tableHeaders.front().source};
    const int ranks = m_job.worldSize - static_cast<int>(m_job.otherGroups.size());
    if (m_job.collective.empty() && !m_rows.empty())
        m_job.collective = collectiveByHints(m_hints, m_rows, ranks);
    if (!m_job.banners.empty() && m_job.concluded)
        m_sourcesWithWholeRuns.insert(m_job.banners.back().source);
    m_job.amongWholeRuns = m_job.amongWholeRuns ||
                           (!m_job.banners.empty() && m_sourcesWithWholeRuns.contains(m_job.banners.back().source));
    std::map<std::tuple<std::string, std::uint64_t, bool>, std::uint64_t> repeats;
    for (Row& row : m_rows) {
        if (row.collective.empty()) {
            row.collective = m_job.collective.empty() ? "unknown" : m_job.collective;
            row.ranks = ranks > 0 ? std::optional(ranks) : std::nullopt;
            row.algorithm = algorithmFor(row);
        }
        if (row.sizeBytes != 0)
            row.cycle = repeats[{compose("%1 %2 %3 %4", row.collective, row.type, row.reduction, row.root.value_or(-1)),
                                 row.sizeBytes, row.inPlace}]++;
    }
    if (m_job.traces)
        m_job.traces->completeGroups();
    m_listener.onJobEnd(m_job, std::exchange(m_rows, {}));
    ++m_jobs;
    m_job = {};
    m_jobEnding = false;
    m_messages = {};
    m_reports = {};
    m_attachments = {};
    m_hints.clear();
    m_processesByTask.clear();
    m_tasksAreRanks = true;
    m_tables.clear();
    m_processesByPid.clear();
    for (Source& source : m_sources) {
        source.process = -1;
        source.warning.clear();
    }
}

} // namespace ringside
