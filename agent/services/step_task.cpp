#include "agent/services/step_task.h"

#include "agent/host/own_program.h"
#include "core/base/line_splitter.h"
#include "core/protocol/messages.h"
#include "core/protocol/step_lines.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ringside {
namespace {

// It never blocks, because a task that stops reading would hold up the input of all the others.
class StepTask {
public:
    explicit StepTask(const std::string& mark) : m_mark(mark + " ")
    {
        setNonBlocking(STDIN_FILENO);
        setNonBlocking(STDOUT_FILENO);
        appendStepPieces(m_outbox, StepKind::Node, environmentValue("SLURMD_NODENAME"));
    }

    bool turn()
    {
        const bool listening = m_outbox.size() < mebibyte;
        const int events = (listening ? POLLIN : 0) | (m_input.empty() ? 0 : POLLOUT);
        std::array<pollfd, 4> waits{{{STDIN_FILENO, POLLIN, 0},
                                     {m_outbox.empty() ? -1 : STDOUT_FILENO, POLLOUT, 0},
                                     {events == 0 ? -1 : m_data.get(), static_cast<short>(events), 0},
                                     {m_errors.get(), POLLIN, 0}}};
        poll(waits.data(), waits.size(), -1);
        std::string bytes;
        const bool open = readSome(STDIN_FILENO, bytes);
        m_orders.feed(bytes, [this](std::string_view line, bool) { obey(line); });
        if (m_data && (!writeSome(m_data.get(), m_input) || (m_inputEnded && m_input.empty()))) {
            m_input.clear();
            shutdown(m_data.get(), SHUT_WR);
        }
        pass(m_errors, StepKind::Errors);
        if (listening && m_data && !pass(m_data, StepKind::Piece))
            end();
        const ssize_t count = m_outbox.empty() ? 0 : write(STDOUT_FILENO, m_outbox.data(), m_outbox.size());
        const bool writable = count >= 0 || errno == EAGAIN || errno == EINTR;
        m_outbox.erase(0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        return open && writable && !(m_ended && m_outbox.empty());
    }

private:
    bool pass(Fd& from, StepKind kind)
    {
        std::string bytes;
        if (from && !readSome(from.get(), bytes))
            from.reset();
        if (!bytes.empty())
            appendStepPieces(m_outbox, kind, bytes);
        return static_cast<bool>(from);
    }

    void end()
    {
        appendStepPieces(m_outbox, StepKind::End, {});
        m_ended = true;
    }

    // Lines without the mark are an upload for other tasks.
    void obey(std::string_view line)
    {
        const std::size_t space = line.find(' ', m_mark.size());
        if (!line.starts_with(m_mark) || space >= line.size() - 1 ||
            !rangesHold(line.substr(m_mark.size(), space - m_mark.size()), m_task))
            return;
        const auto kind = static_cast<StepKind>(line[space + 1]);
        if (kind == StepKind::Line)
            m_input.append(line.substr(space + 2)).append(1, '\n');
        m_inputEnded = m_inputEnded || kind == StepKind::End;
        if (const Status started = kind == StepKind::Start ? startSupervisor() : success; !started) {
            appendStepPieces(m_outbox, StepKind::Errors, started.error().text());
            end();
        }
    }

    Status startSupervisor()
    {
        auto [data, theirData] = RS_TRY(socketPair());
        auto [errors, theirErrors] = RS_TRY(socketPair());
        RS_TRY(startChild(
            {{ownProgram(), "serve"}, currentEnvironment(), {theirData.get(), theirData.get(), theirErrors.get()}}));
        setNonBlocking(data.get());
        setNonBlocking(errors.get());
        m_data = std::move(data);
        m_errors = std::move(errors);
        return success;
    }

    std::string m_mark;
    std::int64_t m_task = parseInteger(environmentValue("SLURM_PROCID")).value_or(0);
    LineSplitter m_orders{2 * maxMessageBytes};
    Fd m_data;
    Fd m_errors;
    std::string m_input;
    std::string m_outbox = "\n";
    bool m_inputEnded = false;
    bool m_ended = false;
};

} // namespace

int runStepTask(const std::string& mark)
{
    for (StepTask task(mark); task.turn();) {
    }
    return 0;
}

} // namespace ringside
