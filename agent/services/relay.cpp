#include "agent/services/relay.h"

#include "core/base/files.h"
#include "core/protocol/messages.h"
#include "core/protocol/relay_frames.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ringside {
namespace {

// The one signal that ends a granted salloc. After SIGTERM it can spin for ever, if its command ends at the same time.
constexpr int endingSignal = SIGHUP;

class Relay {
public:
    Relay()
    {
        signal(endingSignal, SIG_DFL); // or the programs would inherit what nohup did
        setNonBlocking(STDIN_FILENO);
        setNonBlocking(STDOUT_FILENO);
    }

    ~Relay()
    {
        for (const auto& [channel, program] : m_programs)
            kill(-program.pid, endingSignal);
    }

    bool turn()
    {
        constexpr std::size_t mostWaiting = 4 * mebibyte;
        const bool listening = m_outbox.size() < mostWaiting;
        std::vector<pollfd> waits{{STDIN_FILENO, POLLIN, 0}, {m_outbox.empty() ? -1 : STDOUT_FILENO, POLLOUT, 0}};
        for (const auto& [channel, program] : m_programs) {
            const int events = (listening ? POLLIN : 0) | (program.input.empty() ? 0 : POLLOUT);
            waits.push_back({events == 0 ? -1 : program.data.get(), static_cast<short>(events), 0});
            waits.push_back({program.errors.get(), POLLIN, 0});
        }
        poll(waits.data(), waits.size(), static_cast<int>(heartbeatInterval.count()));
        auto wait = waits.begin() + 2;
        for (auto entry = m_programs.begin(); entry != m_programs.end(); wait += 2)
            entry = (wait[0].revents | wait[1].revents) != 0 && !serve(entry->first, entry->second, listening)
                        ? m_programs.erase(entry)
                        : std::next(entry);
        while (waitpid(-1, nullptr, WNOHANG) > 0) {
        }

        const std::size_t had = m_inbox.size();
        const bool open = readSome(STDIN_FILENO, m_inbox);
        m_lastHeard = m_inbox.size() != had ? Clock::now() : m_lastHeard;
        const Status understood = takeFrames(m_inbox, [this](const Frame& frame) { obey(frame); });
        const ssize_t count = m_outbox.empty() ? 0 : write(STDOUT_FILENO, m_outbox.data(), m_outbox.size());
        const bool writable = count >= 0 || errno == EAGAIN || errno == EINTR;
        m_outbox.erase(0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        return open && understood && writable && Clock::now() - m_lastHeard < m_patience;
    }

private:
    struct Program {
        pid_t pid = 0;
        Fd data;
        Fd errors;
        std::string input;
        bool inputEnded = false;
    };

    // False once its output has ended.
    bool serve(std::int64_t channel, Program& program, bool listening)
    {
        feed(program);
        std::string bytes;
        if (program.errors && !readSome(program.errors.get(), bytes))
            program.errors.reset();
        if (!bytes.empty())
            appendFrame(m_outbox, {FrameKind::Errors, channel, bytes});
        bytes.clear();
        const bool open = !listening || readSome(program.data.get(), bytes);
        if (!bytes.empty() || !open)
            appendFrame(m_outbox, {open ? FrameKind::Data : FrameKind::Ended, channel, bytes});
        return open;
    }

    static void feed(Program& program)
    {
        if (!writeSome(program.data.get(), program.input))
            program.input.clear();
        if (program.inputEnded && program.input.empty())
            shutdown(program.data.get(), SHUT_WR);
    }

    Status start(const Frame& frame)
    {
        const std::vector<std::string_view> words = split(frame.bytes, '\0');
        auto [data, theirData] = RS_TRY(socketPair());
        auto [errors, theirErrors] = RS_TRY(socketPair());
        if (words.size() < 2)
            return fail("no program is named");
        const pid_t pid = RS_TRY(startChild({{words.begin(), words.end() - 1},
                                             currentEnvironment(),
                                             {theirData.get(), theirData.get(), theirErrors.get()}}));
        setNonBlocking(data.get());
        setNonBlocking(errors.get());
        m_programs[frame.channel] = {pid, std::move(data), std::move(errors)};
        return success;
    }

    void obey(const Frame& frame)
    {
        const auto program = m_programs.find(frame.channel);
        if (frame.kind == FrameKind::Ping) {
            m_patience = Milliseconds(parseInteger(frame.bytes).value_or(defaultPatience.count()));
            appendFrame(m_outbox, {});
        } else if (frame.kind == FrameKind::Start) {
            if (const Status started = start(frame); !started) {
                appendFrame(m_outbox, {FrameKind::Errors, frame.channel, started.error().text()});
                appendFrame(m_outbox, {FrameKind::Ended, frame.channel, {}});
            }
        } else if (program != m_programs.end() && frame.kind == FrameKind::Kill) {
            kill(-program->second.pid, endingSignal);
        } else if (program != m_programs.end()) {
            program->second.input += frame.bytes;
            program->second.inputEnded = program->second.inputEnded || frame.kind == FrameKind::EndInput;
            feed(program->second);
        }
    }

    std::map<std::int64_t, Program> m_programs;
    std::string m_inbox;
    std::string m_outbox = compose("\n%1%2\n", agentGreeting, protocolVersion);
    Milliseconds m_patience = defaultPatience;
    Clock::time_point m_lastHeard = Clock::now();
};

} // namespace

int runRelay()
{
    for (Relay relay; relay.turn();) {
    }
    return 0;
}

} // namespace ringside
