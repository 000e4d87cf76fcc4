

#include "agent/host/process_tree.h"
#include "agent/services/launched_rank.h"
#include "core/base/files.h"

#include "agent/host/own_program.h"
#include "agent/services/service.h"
#include <csignal>
#include <fcntl.h>
#include <list>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ringside {
namespace {

constexpr const char* requestsVariable = "RINGSIDE_REQUESTS";

class ProgramService {
public:
    // `pending` holds orders that were read with the first.
    explicit ProgramService(std::string pending) : m_orders(std::move(pending))
    {
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, SIGCHLD);
        sigaddset(&signals, SIGTERM);
        sigprocmask(SIG_BLOCK, &signals, nullptr);
        m_signals.reset(signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        fcntl(controlFd, F_SETFD, FD_CLOEXEC);
    }

    ~ProgramService()
    {
        endDescendants();
        for (LaunchedRank& rank : m_ranks)
            rank.close(m_outbox);
        std::error_code ignored;
        for (const Path& folder : m_folders)
            std::filesystem::remove_all(folder, ignored);
        std::ignore = writeAll(controlFd, m_outbox);
    }

    Status open(const OpenScratch& order)
    {
        const Path own = RS_TRY(makeFolder(scratch::hostFolder(order.prefix, order.host)));
        m_requests = RS_TRY(openFifo(own / scratch::requests));
        if (symlink(ownProgram().c_str(), (own / scratch::remoteShell).c_str()) != 0)
            return fail("cannot write in %1: %2", own, systemError());
        for (const int rank : order.ranks) {
            const Path folder = RS_TRY(makeFolder(scratch::rankFolder(order.prefix, rank)));
            m_ranks.emplace_back(rank, folder, RS_TRY(openFifo(folder / scratch::rankOutput)));
        }
        return success;
    }

    bool turn()
    {
        for (std::size_t end = 0; (end = m_orders.find('\n')) != std::string::npos; m_orders.erase(0, end + 1))
            if (const auto order = decodeDeskMessage(std::string_view(m_orders).substr(0, end));
                order && std::holds_alternative<Exec>(*order))
                obey(std::get<Exec>(*order));
        if (!writeAll(controlFd, std::exchange(m_outbox, {})))
            return false;
        std::vector<pollfd> waits{{controlFd, POLLIN, 0}, {m_signals.get(), POLLIN, 0}, {m_requests.get(), POLLIN, 0}};
        for (const LaunchedRank& rank : m_ranks)
            waits.push_back({rank.fd(), POLLIN, 0});
        for (const Command& command : m_commands)
            waits.push_back({command.output.get(), POLLIN, 0});
        poll(waits.data(), waits.size(), 250);

        bool going = waits[0].revents == 0 || readSome(controlFd, m_orders);
        for (signalfd_siginfo info{}; read(m_signals.get(), &info, sizeof info) > 0;)
            going = going && info.ssi_signo != SIGTERM;
        std::string requests;
        readSome(m_requests.get(), requests);
        m_requestLines.feed(requests, [&](std::string_view line, bool) { m_outbox.append(line).append("\n"); });
        for (LaunchedRank& rank : m_ranks)
            rank.relay(m_outbox);
        for (Command& command : m_commands)
            relay(command);
        reap();
        return going;
    }

private:
    struct Command {
        int id = 0;
        pid_t pid = 0;
        Fd output;
        LineSplitter lines{maxLogLineBytes};
    };

    Result<Path> makeFolder(const Path& folder)
    {
        if (mkdir(folder.c_str(), 0700) != 0)
            return fail("cannot create %1: %2", folder, systemError());
        return m_folders.emplace_back(folder);
    }

    // Open for writing too, so that it never reads as ended.
    static Result<Fd> openFifo(const Path& path)
    {
        Fd fifo(mkfifo(path.c_str(), 0600) == 0 ? ::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1);
        return fifo ? Result<Fd>(std::move(fifo)) : fail("cannot create %1: %2", path, systemError());
    }

    void send(const AgentMessage& message) { m_outbox += encode(message); }

    Status start(const Exec& order)
    {
        for (const RankCommand& command : order.prepare)
            for (LaunchedRank& rank : m_ranks)
                RS_TRY(rank.prepare(command));
        for (const LaunchedRank& rank : m_ranks)
            RS_TRY(order.sendReports ? rank.sendReports(controlFd) : success);
        if (order.arguments.empty()) {
            send(Ran{order.id, true, ""});
            return success;
        }
        Variables environment = currentEnvironment();
        std::erase_if(environment, [&](const auto& variable) {
            return variable.first != "SLURM_CONF" && variable.first != "SLURM_CONF_SERVER" &&
                   std::ranges::any_of(order.unset,
                                       [&](const std::string& prefix) { return variable.first.starts_with(prefix); });
        });
        for (const auto& [name, value] : order.variables)
            environment[name] = value;
        environment[requestsVariable] = m_folders.front() / scratch::requests;
        auto [output, theirs] = RS_TRY(socketPair());
        const pid_t pid = RS_TRY(startChild({order.arguments, environment, {-1, theirs.get(), theirs.get()}}));
        setNonBlocking(output.get());
        m_commands.push_back({order.id, pid, std::move(output)});
        return success;
    }

    void obey(const Exec& order)
    {
        if (const Status started = start(order); !started)
            send(Ran{order.id, false, started.error().text()});
    }

    bool relay(Command& command)
    {
        std::string bytes;
        if (command.output && !readSome(command.output.get(), bytes))
            command.output.reset();
        Printed printed{command.id, ""};
        const auto keepLine = [&](std::string_view line, bool) { printed.lines.append(line).append("\n"); };
        command.lines.feed(bytes, keepLine);
        if (!command.output)
            command.lines.finish(keepLine);
        if (!printed.lines.empty())
            send(printed);
        return !bytes.empty();
    }

    void reap()
    {
        int status = 0;
        for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
            const auto command = std::ranges::find(m_commands, pid, &Command::pid);
            if (command == m_commands.end())
                continue;
            for (int reads = 0; reads < 64 && relay(*command); ++reads) {
            }
            send(Ran{command->id, WIFEXITED(status) && WEXITSTATUS(status) == 0, describeExit(status)});
            command->pid = 0; // a daemon that it left may still print
        }
        std::erase_if(m_commands, [](const Command& command) { return command.pid == 0 && !command.output; });
    }

    std::string m_orders;
    std::string m_outbox;
    Fd m_signals;
    Fd m_requests;
    LineSplitter m_requestLines{maxMessageBytes};
    std::vector<Path> m_folders;
    std::list<LaunchedRank> m_ranks;
    std::list<Command> m_commands;
};

} // namespace

// Runs the desk's programs until SIGTERM or the supervisor's end, then kills all that descend from them, however they
// detached, and removes the folders.
Status serve(const OpenScratch& order, Orders& orders)
{
    ProgramService service(orders.unread());
    if (const Status opened = service.open(order); !opened)
        return reply(Trouble{-1, true, "", opened.error().text()});
    while (service.turn()) {
    }
    return success;
}

int askForRemoteShell(const Strings& arguments)
{
    const auto target = std::ranges::find_if(arguments, [](const std::string& word) { return !word.starts_with('-'); });
    const Fd requests(open(environmentValue(requestsVariable).c_str(), O_WRONLY | O_CLOEXEC));
    if (target == arguments.end() || !requests ||
        lockf(requests.get(), F_LOCK, 0) != 0) // a long line is not written in one piece
        return 1;
    return writeAll(requests.get(),
                    encode(AgentMessage(RemoteShell{*target, join({target + 1, arguments.end()}, " ")})))
               ? 0
               : 1;
}

} // namespace ringside
