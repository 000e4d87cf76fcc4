#include "core/cluster/deployment.h"

#include "core/base/resources.h"
#include "core/base/shell_words.h"
#include "core/protocol/messages.h"

#include <sys/utsname.h>

namespace ringside {
namespace {

struct AgentFile {
    Path path;
    std::string bytes;
    std::string hash;
};

std::string ownMachine()
{
    utsname system{};
    uname(&system);
    return system.machine;
}

// By `uname -m`. A package has one for each machine; a build has one, for its own.
std::map<std::string, Path> findAgents()
{
    const Path programs = executablePath().parent_path();
    std::map<std::string, Path> agents{{ownMachine(), programs / "ringside-agent"}};
    for (const Path& folder : listFolder(programs.parent_path() / "lib/ringside"))
        if (pathExists(folder / "ringside-agent"))
            agents[folder.filename()] = folder / "ringside-agent";
    if (const std::string named = environmentValue("RINGSIDE_AGENT"); !named.empty())
        agents[ownMachine()] = absolutePath(named);
    return agents;
}

// Read once, so that an upgrade under an open window cannot mix two versions.
const Result<std::map<std::string, AgentFile>>& agentFiles()
{
    static const auto files = []() -> Result<std::map<std::string, AgentFile>> {
        std::map<std::string, AgentFile> read;
        for (const auto& [machine, path] : findAgents()) {
            read[machine] = {path, RS_TRY(readFile(path, gibibyte))};
            read[machine].hash = contentHash(read[machine].bytes);
        }
        return read;
    }();
    return files;
}

// What follows the marker on its line, which is removed with everything before it.
std::optional<std::string> takeMarkedLine(std::string& incoming, std::string_view marker)
{
    const std::size_t start = incoming.find("\n" + std::string(marker));
    const std::size_t end = start == std::string::npos ? start : incoming.find('\n', start + 1);
    if (end == std::string::npos)
        return std::nullopt;
    std::string rest = incoming.substr(start + 1 + marker.size(), end - start - 1 - marker.size());
    incoming.erase(0, end + 1);
    return rest;
}

// The same, and what is before it stays.
std::optional<std::string> takeLine(std::string& incoming, std::string_view marker)
{
    const std::size_t start = incoming.find("\n" + std::string(marker));
    std::string rest = start == std::string::npos ? "" : incoming.substr(start);
    auto line = takeMarkedLine(rest, marker);
    if (line)
        incoming.replace(start, std::string::npos, rest);
    return line;
}

} // namespace

std::string_view agentBytesFor(const std::string& machine)
{
    return agentFiles() && agentFiles()->contains(machine) ? std::string_view(agentFiles()->at(machine).bytes) : "";
}

Result<AgentConnection> awaitGreeting(AgentConnection connection, Attempt& attempt)
{
    Traffic& traffic = connection.traffic;
    std::string folder;
    std::int64_t size = 1;
    for (std::int64_t arrived = 0;;) {
        const std::size_t unsent = traffic.outgoing.size();
        attempt.waker().clear();
        const bool open = connection.stream->pump(traffic, true, attempt.waker(), Milliseconds(100));
        if (traffic.outgoing.size() != unsent)
            attempt.renewDeadline();
        if (const auto version = takeMarkedLine(traffic.incoming, agentGreeting)) {
            if (parseInteger(*version) != protocolVersion)
                return fail("the agent speaks protocol %1, and this Ringside speaks %2; install them together",
                            excerpt(*version), protocolVersion);
            traffic.errors.clear(); // the login's chatter
            return connection;
        }
        // The host counts, because what has left here may sit in buffers for a long time.
        while (const auto got = takeLine(traffic.incoming, "RINGSIDE-GOT "))
            if (const std::int64_t bytes = std::min(parseInteger(trim(*got)).value_or(0), size); bytes > arrived)
                attempt.noteUploaded(static_cast<int>(100 * (arrived = bytes) / size));
        while (const auto tried = takeLine(traffic.incoming, "RINGSIDE-AT ")) {
            folder = printable(excerpt(*tried, 200));
            attempt.renewDeadline();
        }
        const auto lastWords = [&] {
            return printable(excerpt(join(splitWords(traffic.incoming + "\n" + traffic.errors, "\n"), " "), 300));
        };
        if (const auto problem = takeMarkedLine(traffic.incoming, "RINGSIDE-FAILED "))
            return fail("%1", printable(trim(*problem)));
        if (contains(traffic.incoming, "\nRINGSIDE-SETUP-FAILED") && !open) {
            traffic.incoming.erase(traffic.incoming.find("\nRINGSIDE-SETUP-FAILED"));
            return attempt.blame("setup-failed", fail("the set-up step failed: %1", lastWords()));
        }
        if (const auto machine = takeMarkedLine(traffic.incoming, "RINGSIDE-SEND ");
            machine && agentFiles()->contains(*machine)) {
            attempt.enter(HostStage::Uploading);
            traffic.outgoing += agentFiles()->at(*machine).bytes;
            std::tie(size, arrived) = std::pair(std::ssize(agentFiles()->at(*machine).bytes), 0);
        }
        keepTail(traffic.incoming);
        if (!open)
            return fail("the login ended before the agent ran: %1",
                        lastWords().empty() ? "it printed nothing" : lastWords());
        if (const Status going = attempt.check(); !going)
            return folder.empty() ? going.error() : fail("%1, in %2", going.error().message, folder);
    }
}

Result<std::string> deployScript(const Deployment& deployment, double stepSeconds)
{
    if (!agentFiles())
        return agentFiles().error();
    Strings agents;
    for (const auto& [machine, file] : *agentFiles())
        agents.push_back(compose("%1:%2:%3", machine, file.hash, file.bytes.size()));
    // The tasks of a Slurm step all get this text, and may share a home.
    return compose("{\nagents=%1 nonce=%2$SLURM_PROCID role=%3 host=%4 setup=%5 login=%6 patience=%7\n%8}\n",
                   shellQuote(join(agents, " ")), randomHex(6), shellQuote(deployment.role),
                   deployment.host.empty() ? "$SLURMD_NODENAME" : shellQuote(deployment.host),
                   shellQuote(deployment.setup), deployment.loginShell ? "yes" : "", formatFixed(stepSeconds * 0.6, 0),
                   resource("deploy.sh"));
}

Result<AgentConnection> deployAgent(std::unique_ptr<Stream> shell, const Deployment& deployment, Attempt& attempt)
{
    attempt.enter(HostStage::Starting);
    const std::string script = RS_TRY(deployScript(deployment, attempt.stepSeconds()));
    return awaitGreeting({std::move(shell), {script, {}, {}}}, attempt);
}

Result<AgentConnection> startAgentHere(Attempt& attempt)
{
    attempt.enter(HostStage::Starting);
    return awaitGreeting({RS_TRY(startLocalProgram({findAgents().at(ownMachine()), "serve"})), {}}, attempt);
}

} // namespace ringside
