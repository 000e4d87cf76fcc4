#include "agent/services/supervisor.h"

#include "agent/host/facts.h"
#include "core/base/files.h"
#include "core/base/line_splitter.h"

#include "agent/host/own_program.h"
#include "agent/services/service.h"
#include <csignal>
#include <list>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace ringside {
namespace {

// Past this backlog log lines are dropped and counted, because blocking a rank would change its times.
constexpr std::size_t maxLogBacklog = 64 * mebibyte;
// Past this one the ranks must wait: results are never dropped.
constexpr std::size_t maxBacklog = 96 * mebibyte;
bool concerns(const auto& order, const ServiceId& child)
{
    if (child.service != order.goesTo)
        return false;
    if constexpr (requires { order.rank; })
        return child.rank == order.rank;
    else if constexpr (requires { order.world; })
        return has(order.world.ranks, child.rank);
    else if constexpr (requires { order.ranks; })
        return has(order.ranks, child.rank);
    else
        return true;
}

struct Child {
    ServiceId id;
    pid_t pid = 0;
    Fd control;
    Fd output;
    std::string orders;
    LineSplitter messages{maxMessageBytes};
    LineSplitter lines{maxLogLineBytes};
    std::uint64_t droppedLines = 0;
    bool stopped = false;
    bool ordered = false;

    [[nodiscard]] bool is(Service service) const { return id.service == service; }
};

class Supervisor {
public:
    Supervisor()
    {
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP})
            sigaddset(&signals, signal);
        sigprocmask(SIG_BLOCK, &signals, nullptr);
        m_signals.reset(signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
        setNonBlocking(STDIN_FILENO);
        setNonBlocking(STDOUT_FILENO);
        m_outbox = compose("\n%1%2\n", agentGreeting, protocolVersion);
    }

    void run()
    {
        while (turn()) {
        }
        obey(Kill{});
        // A rank that is stuck in the driver may take its time to die; it will, without a parent.
        for (const auto start = Clock::now(); !m_children.empty() && secondsSince(start) < 2; reap())
            std::this_thread::sleep_for(Milliseconds(2));
    }

private:
    bool turn()
    {
        const bool listening = backlog() < maxBacklog;
        std::vector<pollfd> waits{
            {STDIN_FILENO, POLLIN, 0}, {m_signals.get(), POLLIN, 0}, {backlog() == 0 ? -1 : STDOUT_FILENO, POLLOUT, 0}};
        for (const Child& child : m_children) {
            const int events = (listening ? POLLIN : 0) | (child.orders.empty() ? 0 : POLLOUT);
            waits.push_back({events == 0 ? -1 : child.control.get(), static_cast<short>(events), 0});
            waits.push_back({child.is(Service::Spare) ? -1 : child.output.get(), POLLIN, 0});
        }
        poll(waits.data(), waits.size(), static_cast<int>(heartbeatInterval.count()));

        if (!hearDesk() || !hearSignals())
            return false;
        for (Child& child : m_children) {
            if (child.control && !writeSome(child.control.get(), child.orders))
                child.orders.clear();
            if (!child.is(Service::Spare)) // what it prints belongs to the rank that it will be
                relayOutput(child);
            if (listening)
                relayMessages(child);
        }
        if (Clock::now() - m_lastHeartbeat >= heartbeatInterval)
            heartbeat();
        return flush() && Clock::now() - m_lastHeard < m_patience;
    }

    [[nodiscard]] std::size_t backlog() const { return m_outbox.size() - m_sent; }
    void send(const AgentMessage& message) { m_outbox += encode(message); }

    bool flush()
    {
        const ssize_t count = backlog() == 0 ? 0 : write(STDOUT_FILENO, m_outbox.data() + m_sent, backlog());
        if (count < 0)
            return errno == EAGAIN || errno == EINTR;
        m_sent += static_cast<std::size_t>(count);
        if (m_sent >= backlog()) // so that a long backlog is not moved for every write
            m_outbox.erase(0, std::exchange(m_sent, 0));
        return true;
    }

    void heartbeat()
    {
        Heartbeat message;
        for (const Child& child : m_children)
            if (child.stopped && child.is(Service::Rank))
                message.stoppedRanks.push_back(child.id.rank);
        send(message);
        m_lastHeartbeat = Clock::now();
    }

    bool hearDesk()
    {
        std::string bytes;
        const bool open = readSome(STDIN_FILENO, bytes);
        if (!bytes.empty())
            m_lastHeard = Clock::now();
        m_fromDesk.feed(bytes, [&](std::string_view line, bool) {
            if (const auto message = decodeDeskMessage(line))
                std::visit([&](const auto& order) { this->obey(order, std::string(line) + '\n'); }, *message);
            else
                send(Trouble{-1, true, "", "the agent got a " + message.error().text()});
        });
        return open;
    }

    bool hearSignals()
    {
        signalfd_siginfo info{};
        while (read(m_signals.get(), &info, sizeof info) > 0) {
            if (info.ssi_signo != SIGCHLD)
                return false;
            reap();
        }
        return true;
    }

    void obey(const Ping& ping, const std::string&) { m_patience = Milliseconds(ping.patienceMs); }

    void obey(const Kill& order, const std::string& = {})
    {
        for (Child& child : m_children) {
            if (!child.is(order.service.value_or(child.id.service)) ||
                (order.sparesGpuLoad && child.is(Service::GpuTests)) ||
                !(order.ranks.empty() || has(order.ranks, child.id.rank)))
                continue;
            child.ordered = true;
            kill(-child.pid, child.is(Service::Programs) ? SIGTERM : SIGKILL); // it has children of its own to end
        }
    }

    void obey(const Spawn& spawn, const std::string& line)
    {
        const bool nccl = spawn.backend == BackendKind::Nccl;
        const auto spare = std::ranges::find_if(
            m_children, [](const Child& child) { return child.is(Service::Spare) && !child.ordered && child.control; });
        if (spare == m_children.end() || !nccl || !spawn.profiler.empty() || spawn.variables != m_spares.variables ||
            spawn.ncclLibrary != m_spares.ncclLibrary)
            return launch({Spawn::starts, spawn.rank}, nccl ? withOwnRasPort(spawn.variables) : spawn.variables, line,
                          spawn.profiler);
        spare->id = {Spawn::starts, spawn.rank};
        spare->orders += line;
    }

    void obey(const StartSpares& order, const std::string& line)
    {
        m_spares = order;
        for (int count = sparesWanted(order); count > 0; --count)
            std::ignore = startWorker({StartSpares::starts}, withOwnRasPort(order.variables), line, {});
    }

    void obey(Examine order, const std::string&)
    {
        for (const Child& child : m_children)
            if (child.is(Service::Rank))
                order.processes.push_back({child.id.rank, child.pid});
        order.rasPort = m_rasPort;
        launch({Examine::starts}, {}, encode(DeskMessage(order)));
    }

    template <class Order>
    void obey(const Order& order, const std::string& line)
    {
        if constexpr (requires { order.world; }) // every rank has started
            obey(Kill{Service::Spare});
        if constexpr (requires { Order::goesTo; }) {
            for (Child& child : m_children)
                if (!child.ordered && concerns(order, child.id))
                    child.orders += line;
        } else if constexpr (requires { order.variables; }) {
            launch({Order::starts}, order.variables, line);
        } else {
            launch({Order::starts}, {}, line);
        }
    }

    // A user's own NCCL_RAS_ADDR stands, and is then not queried, since it may be shared.
    Variables withOwnRasPort(Variables variables)
    {
        constexpr const char* name = "NCCL_RAS_ADDR";
        if (variables.contains(name) || std::getenv(name) != nullptr)
            return variables;
        m_rasPort = m_rasPort != 0 ? m_rasPort : freeRasPort();
        if (m_rasPort != 0)
            variables[name] = compose("127.0.0.1:%1", m_rasPort);
        return variables;
    }

    void launch(ServiceId id, const Variables& variables, const std::string& firstOrder, const Strings& under = {})
    {
        if (const Status started = startWorker(id, variables, firstOrder, under); !started)
            send(Trouble{id.service == Service::Rank ? id.rank : -1, true, "", started.error().text()});
    }

    Status startWorker(ServiceId id, const Variables& variables, const std::string& firstOrder, Strings command)
    {
        auto [control, theirControl] = RS_TRY(socketPair());
        auto [output, theirOutput] = RS_TRY(socketPair());
        Variables environment = currentEnvironment();
        environment.erase("NCCL_COMM_ID"); // an inherited one would take over the rendezvous
        for (const auto& [name, value] : variables)
            environment[name] = value;
        command.insert(command.end(), {ownProgram(), "worker"});
        const pid_t pid = RS_TRY(
            startChild({command, environment, {-1, theirOutput.get(), theirOutput.get(), theirControl.get()}, true}));
        setNonBlocking(control.get());
        setNonBlocking(output.get());
        m_children.push_back({id, pid, std::move(control), std::move(output), firstOrder});
        return success;
    }

    void reportDroppedLines(Child& child)
    {
        if (const std::uint64_t dropped = std::exchange(child.droppedLines, 0); dropped != 0)
            appendOutputLine(
                m_outbox, child.id.rank,
                compose("RINGSIDE WARN %1 log lines were dropped: the connection could not keep up", dropped));
    }

    void relayLine(Child& child, std::string_view line)
    {
        if (!child.is(Service::Rank))
            return;
        if (backlog() > maxLogBacklog) {
            ++child.droppedLines;
            return;
        }
        reportDroppedLines(child);
        appendOutputLine(m_outbox, child.id.rank, line);
    }

    // These two say whether they read anything.
    bool relayOutput(Child& child)
    {
        std::string bytes;
        if (child.output && !readSome(child.output.get(), bytes))
            child.output.reset();
        child.lines.feed(bytes, [&](std::string_view line, bool) { relayLine(child, line); });
        return !bytes.empty();
    }

    bool relayMessages(Child& child)
    {
        std::string bytes;
        if (child.control && !readSome(child.control.get(), bytes))
            child.control.reset();
        child.messages.feed(bytes, [&](std::string_view line, bool) {
            auto message = child.is(Service::Probe) ? decodeAgentMessage(line) : Error();
            auto* facts = message ? std::get_if<HostFacts>(&*message) : nullptr;
            if (facts == nullptr) {
                m_outbox.append(line).append("\n");
            } else {
                // The probe runs with the profile's variables, so only this process knows the login's own.
                facts->inherited = relevantEnvironment();
                send(*message);
            }
        });
        return !bytes.empty();
    }

    void reap()
    {
        int status = 0;
        for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;) {
            const auto child = std::ranges::find(m_children, pid, &Child::pid);
            if (child == m_children.end())
                continue;
            child->stopped = WIFSTOPPED(status);
            if (WIFEXITED(status) || WIFSIGNALED(status)) {
                finishChild(*child, status);
                m_children.erase(child);
            }
        }
    }

    void finishChild(Child& child, int status)
    {
        kill(-child.pid, SIGKILL); // whatever it started
        for (int reads = 0; reads < 64 && relayOutput(child); ++reads) {
        }
        child.lines.finish([&](std::string_view line, bool) { relayLine(child, line); });
        reportDroppedLines(child);
        while (relayMessages(child)) {
        }
        const bool clean = WIFEXITED(status) && WEXITSTATUS(status) == 0;
        if (child.is(Service::Rank))
            send(Exited{child.id.rank, clean, child.ordered, describeExit(status)});
        else if (child.is(Service::Probe) && !clean && !child.ordered)
            send(Trouble{-1, true, "", "the probe ended with " + describeExit(status)});
        else if (!clean && !child.ordered)
            send(Died{child.id.service, describeExit(status)});
    }

    Fd m_signals;
    LineSplitter m_fromDesk{maxMessageBytes};
    std::string m_outbox;
    std::size_t m_sent = 0;
    std::list<Child> m_children;
    int m_rasPort = 0;
    StartSpares m_spares;
    Milliseconds m_patience = patienceOnABusyLink; // until the first ping
    Clock::time_point m_lastHeard = Clock::now();
    Clock::time_point m_lastHeartbeat = Clock::now();
};

} // namespace

int runSupervisor()
{
    Supervisor().run();
    return 0;
}

} // namespace ringside
