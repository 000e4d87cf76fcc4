#include "core/run/run_folder.h"
#include <fcntl.h>
#include <fstream>
#include <sys/file.h>
#include <unistd.h>

namespace ringside {

Status RunWriter::takeOver(const Path& folder, const Path& runsFolder)
{
    m_state.folder = RS_TRY(RunReader::open(folder)).folder();
    m_runsFolder = runsFolder;
    m_events.reset(::open((m_state.folder / eventsFileName).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!m_events)
        return fail("cannot write in %1: %2", m_state.folder, systemError());
    // A reader holds the lock for a moment.
    for (const auto start = Clock::now(); flock(m_events.get(), LOCK_EX | LOCK_NB) != 0;
         std::this_thread::sleep_for(Milliseconds(10)))
        if (secondsSince(start) > 1)
            return fail("%1 is still running", folder);
    return success;
}

Result<RunWriter> RunWriter::reopen(const Path& folder, const Path& runsFolder)
{
    RunWriter writer;
    RS_TRY(writer.takeOver(folder, runsFolder));
    writer.m_state = RS_TRY(loadRun(folder));
    return writer;
}

Result<RunWriter> RunWriter::resume(const Path& folder, const Path& runsFolder)
{
    RunWriter writer;
    RS_TRY(writer.takeOver(folder, runsFolder));
    RunState& state = writer.m_state;
    std::ifstream events(state.folder / eventsFileName);
    std::vector<Event> pending;
    std::uint64_t number = 0;
    off_t kept = 0;
    for (std::string line; std::getline(events, line) && !events.eof();) {
        pending.push_back(decodeEvent(line, ++number));
        if (number > 1 && !std::holds_alternative<StageEnded>(pending.back()))
            continue;
        kept = events.tellg();
        for (const Event& event : std::exchange(pending, {})) {
            state.apply(event);
            if (const auto* logged = std::get_if<Logged>(&event))
                writer.m_logSizes[logged->file] = logged->endOffset;
        }
    }
    if (ftruncate(writer.m_events.get(), kept) != 0)
        return fail("cannot write in %1: %2", state.folder, systemError());
    std::error_code ignored;
    std::filesystem::remove(state.folder / digestFileName, ignored);
    for (const Path& log : listFolder(state.folder / "logs")) {
        std::filesystem::resize_file(log, writer.m_logSizes[log.filename()], ignored);
        std::ifstream lines(log);
        writer.m_logLines[log.filename()] =
            isFolder(log) ? 0 : static_cast<std::uint64_t>(std::count(std::istreambuf_iterator(lines), {}, '\n'));
    }
    for (const StageEnded& stage : state.stages)
        writer.m_start -= Milliseconds(std::llround(stage.seconds * 1000));
    for (const Event& event : pending)
        if (std::holds_alternative<Renamed>(event))
            writer.record(event);
    return writer;
}

} // namespace ringside
