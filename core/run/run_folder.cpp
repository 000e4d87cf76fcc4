#include "core/run/run_folder.h"

#include "core/run/history.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ringside {
namespace {

bool isLocked(int fd)
{
    if (flock(fd, LOCK_SH | LOCK_NB) != 0)
        return errno == EWOULDBLOCK;
    flock(fd, LOCK_UN);
    return false;
}

Status makeRunFolder(const Path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder.parent_path(), error);
    // Private, because a profile's variables may hold secrets.
    if (mkdir(folder.c_str(), 0700) != 0 && !(errno == EEXIST && isFolder(folder)))
        return fail("cannot create the run folder %1: %2", folder, error ? error.message() : systemError());
    if (!listFolder(folder).empty())
        return fail("%1 is not empty; name a new folder, so that nothing is overwritten", folder);
    if (mkdir((folder / "logs").c_str(), 0700) != 0)
        return fail("cannot write in %1: %2", folder, systemError());
    return success;
}

} // namespace

Result<RunWriter> RunWriter::create(const Path& folder, const Path& runsFolder, Started start)
{
    // The milliseconds keep the runs of one second in order.
    const auto now =
        std::chrono::duration_cast<Milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
    start.unixSeconds = now / 1000;
    start.order = runsFolder.empty() ? now : takeNextOrder(runsFolder, now);
    const Path inHistory = runsFolder / compose("%1%2-%3", formatLocalTime(start.unixSeconds, "%Y%m%d-%H%M%S"),
                                                std::to_string(1000 + now % 1000).substr(1), randomHex(2));
    RunWriter writer;
    const Path named = folder.empty() ? inHistory : absolutePath(folder);
    const Path own = named.has_filename() ? named : named.parent_path();
    writer.m_state.folder = own;
    writer.m_runsFolder = runsFolder;
    writer.m_state.rowLimit = start.kind == run_kind::test ? liveRowLimit : 0;
    RS_TRY(makeRunFolder(own));
    writer.m_events.reset(
        ::open((own / eventsFileName).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600));
    if (!writer.m_events)
        return fail("cannot write in %1: %2", own, systemError());
    flock(writer.m_events.get(), LOCK_EX);
    if (!start.profileYaml.empty()) {
        const Fd copy(::open((own / profileFileName).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
        writer.note(writeAll(copy.get(), start.profileYaml), own / profileFileName);
    }
    writer.record(start);
    RS_TRY(writer.health());
    if (!folder.empty() && !runsFolder.empty()) { // the run does not depend on its place in the history
        std::error_code ignored;
        std::filesystem::create_directories(runsFolder, ignored);
        std::filesystem::create_directory_symlink(own, inHistory, ignored);
    }
    return writer;
}

void RunWriter::note(const Status& status, const Path& path)
{
    if (m_health && !status)
        m_health = fail("cannot write %1: %2", path, status.error().message);
}

void RunWriter::record(const Event& event)
{
    // After a failed write, a newline keeps the torn record from taking this one with it.
    note(writeAll(m_events.get(), (m_health ? "" : "\n") + encodeEvent(event)), m_state.folder / eventsFileName);
    m_state.apply(event);
    if (std::holds_alternative<Concluded>(event))
        saveDigest(m_state);
    if (m_observer)
        m_observer(event, m_state);
}

void RunWriter::appendLog(const LogFile& file, std::string_view lines)
{
    auto& [rank, unwritten] = m_unwritten[file.name];
    rank = file.rank;
    unwritten += lines;
    m_logLines[file.name] += static_cast<std::uint64_t>(std::ranges::count(lines, '\n'));
}

// Opened each time: thousands of ranks would run out of descriptors.
void RunWriter::appendTo(const Path& path, std::string_view bytes)
{
    const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    note(file ? writeAll(file.get(), bytes) : fail("%1", systemError()), path);
}

void RunWriter::appendReport(const std::string& name, std::string_view bytes)
{
    mkdir((m_state.folder / "profiles").c_str(), 0700);
    appendTo(m_state.folder / "profiles" / Path(name).filename(), bytes);
}

void RunWriter::appendRecords(const std::string& name, std::string_view bytes)
{
    mkdir((m_state.folder / "logs/records").c_str(), 0700);
    appendTo(m_state.folder / "logs/records" / Path(name).filename(), bytes);
}

void RunWriter::flushLogs()
{
    for (const auto& [name, content] : std::exchange(m_unwritten, {})) {
        appendTo(m_state.logPath(name), content.second);
        record(Logged{name, content.first, m_logSizes[name] += content.second.size(), std::round(elapsed() * 100) / 100,
                      contains(content.second, " WARN ") ? std::optional(true) : std::nullopt});
    }
}

Result<RunReader> RunReader::open(const Path& path)
{
    RunReader reader;
    reader.m_folder = path.filename() == eventsFileName ? absolutePath(path).parent_path() : absolutePath(path);
    if (!pathExists(reader.m_folder))
        return fail("there is no run at %1", path);
    reader.m_events.reset(::open((reader.m_folder / eventsFileName).c_str(), O_RDONLY | O_CLOEXEC));
    if (!reader.m_events)
        return fail("%1 is not a run folder: %2: %3", path, eventsFileName, systemError());

    std::vector<Event> first;
    while (first.empty() && !reader.m_caughtUp)
        first = reader.readMore();
    const auto* started = first.empty() ? nullptr : std::get_if<Started>(&first.front());
    if (const auto* unread = first.empty() ? nullptr : std::get_if<Unread>(&first.front());
        unread != nullptr && unread->newer)
        return fail("%1 was saved by a newer Ringside, which is needed to open it", path);
    if (started == nullptr)
        return fail("%1:1: the run's first record is missing or damaged", reader.m_folder / eventsFileName);
    if (started->format > runFormat)
        return fail("%1 has run format %2 and needs a newer Ringside", path, started->format);
    reader.m_readAhead = std::move(first);
    reader.m_exhausted = reader.m_caughtUp = false;
    return reader;
}

std::vector<Event> RunReader::readMore()
{
    std::vector<Event> events = std::exchange(m_readAhead, {});
    const auto take = [&](std::string_view line, bool) {
        ++m_lineNumber;
        if (!trim(line).empty())
            events.push_back(decodeEvent(line.starts_with("\xef\xbb\xbf") ? line.substr(3) : line, m_lineNumber));
    };
    const bool abandoned = !isLocked(m_events.get()); // asked first, so that no last record is missed
    std::string bytes;
    m_caughtUp = false;
    while (bytes.size() < mebibyte && !m_caughtUp)
        m_caughtUp = !readSome(m_events.get(), bytes);
    m_lines.feed(bytes, take);
    m_exhausted = abandoned && m_caughtUp;
    if (m_exhausted)
        m_lines.finish(take);
    return events;
}

Result<RunState> loadRun(const Path& path)
{
    RunReader reader = RS_TRY(RunReader::open(path));
    RunState state;
    state.folder = reader.folder();
    while (!reader.caughtUp())
        for (const Event& event : reader.readMore())
            state.apply(event);
    if (reader.exhausted() && state.status == RunStatus::Running)
        state.markInterrupted();
    return state;
}

bool isRunFolder(const Path& path)
{
    return pathExists(path / eventsFileName) || path.filename() == eventsFileName;
}

bool isBeingWritten(const Path& folder)
{
    const Fd events(open((folder / eventsFileName).c_str(), O_RDONLY | O_CLOEXEC));
    return events && isLocked(events.get());
}

} // namespace ringside
