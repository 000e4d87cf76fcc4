#include "core/base/threads.h"
#include "core/base/units.h"
#include "core/ingest/reader.h"

#include <condition_variable>
#include <future>

namespace ringside {
namespace {

// The width at which a terminal cut the lines, if the longest ones are all alike and run on without a prefix.
std::size_t wrapWidthOf(std::string_view start)
{
    auto lines = split(start.substr(0, 64 * kibibyte), '\n');
    std::size_t width = 0;
    for (std::string_view& line : lines) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        width = std::max(width, line.size());
    }
    int continued = 0;
    int notContinued = 0;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        if (lines[i].size() != width || lines[i + 1].empty())
            continue;
        const bool logLine = parseLogLine(lines[i]).prefixed();
        const Strings next = splitWords(lines[i + 1]);
        const bool row = next.size() >= 8 && parseInteger(next[0]) && parseInteger(next[1]);
        if (logLine || lines[i].starts_with('#'))
            ++(row || parseLogLine(lines[i + 1]).prefixed() || lines[i + 1].starts_with('#') ? notContinued
                                                                                             : continued);
    }
    return width >= 40 && width <= 250 && continued >= 3 && continued > 2 * notContinued ? width : 0;
}

// Lets threads through one after another, in the order of their numbers.
class Turns {
public:
    // False once the work has been given up.
    bool take(std::size_t number, const auto& work)
    {
        // Waking a thread that sleeps takes a good part of a turn.
        for (const auto start = Clock::now(); m_next != number && Clock::now() - start < Milliseconds(1);)
            std::this_thread::yield();
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_next == number || m_givenUp; });
        if (m_givenUp)
            return false;
        work();
        ++m_next;
        lock.unlock();
        m_changed.notify_all();
        return true;
    }

    void giveUp()
    {
        const std::scoped_lock lock(m_mutex);
        m_givenUp = true;
        m_changed.notify_all();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::atomic<std::size_t> m_next = 0;
    bool m_givenUp = false;
};

Status readLines(const InputText& text, LogParser& parser)
{
    parser.setWrapWidth(text.source, wrapWidthOf(text.start));
    std::mutex reading;
    std::size_t piecesRead = 0;
    bool ended = false;
    Turns parsing;
    // Each thread parses the pieces that it has scanned, since moving them to another core costs more than the scan.
    const auto work = [&] {
        for (ScannedPiece piece;;) {
            std::unique_lock lock(reading);
            piece.bytes = ended ? "" : text.next();
            if (ended = piece.bytes.empty(); ended)
                return Status(success);
            const std::size_t number = piecesRead++;
            lock.unlock();
            piece.scan();
            if (!parsing.take(number, [&] { parser.feed(text.source, piece); }))
                return Status(success);
        }
    };
    const auto guarded = [&] {
        Status status = catching(work);
        if (!status)
            parsing.giveUp();
        return status;
    };
    if (text.start.size() < 64 * kibibyte) // not worth a thread
        return guarded();
    auto second = std::async(std::launch::async | std::launch::deferred, guarded);
    const Status first = guarded();
    return first ? second.get() : first;
}

} // namespace

Reader makeLogReader()
{
    return {[](std::string_view) { return true; }, readLines};
}

} // namespace ringside
