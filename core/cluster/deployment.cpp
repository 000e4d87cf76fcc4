#include "core/cluster/deployment.h"

#include "core/base/resources.h"
#include "core/base/shell_words.h"
#include "core/protocol/messages.h"

#include <openssl/sha.h>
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

std::string digestOf(const std::string& machine)
{
    static const auto digests = [] {
        std::map<std::string, std::string> all;
        for (const auto& [name, file] : *agentFiles()) {
            std::string digest(SHA256_DIGEST_LENGTH, '\0');
            SHA256(reinterpret_cast<const unsigned char*>(file.bytes.data()), file.bytes.size(),
                   reinterpret_cast<unsigned char*>(digest.data()));
            all[name] = toHex(digest);
        }
        return all;
    }();
    return digests.at(machine);
}

// These go to other hosts' shells, so only numbers pass.
Strings endpointsIn(const std::string& offer)
{
    Strings endpoints = splitWords(offer.substr(0, 200));
    std::erase_if(endpoints, [](const std::string& word) {
        const auto parts = split(word, '/');
        return parts.size() != 2 || !parseInteger(parts[1]) ||
               parts[0].find_first_not_of(contains(parts[0], ":") ? "0123456789abcdef:" : "0123456789.") !=
                   std::string_view::npos;
    });
    return endpoints;
}

// The desk's side of one host's fetching the agent from a peer, and of its passing it on.
class Sharing {
public:
    void turn(UploadPlan::Place& place, AgentConnection& connection, Attempt& attempt)
    {
        Traffic& traffic = connection.traffic;
        if (const auto machine = takeLine(traffic.incoming, "RINGSIDE-WANT ");
            machine && agentFiles()->contains(*machine)) {
            attempt.enter(HostStage::Uploading);
            m_wanted = *machine;
        }
        if (const auto peer = takeLine(traffic.incoming, "RINGSIDE-REFUSED "))
            connection.refusedPeer = printable(excerpt(*peer));
        if (const auto offer = takeLine(traffic.incoming, "RINGSIDE-OFFERS ")) {
            place.noteOffer(endpointsIn(*offer));
            m_offering = true;
        }
        if (m_offering || !m_wanted.empty()) // it waits for others, which have deadlines of their own
            attempt.renewDeadline();
        if (const auto supply = m_wanted.empty() ? std::nullopt : place.supply(m_wanted))
            traffic.outgoing += compose("%1 %2 %3\n", supply->offers ? "offer" : "keep",
                                        digestOf(std::exchange(m_wanted, {})), join(supply->peers, " "));
        if (m_offering && place.endOffer()) {
            traffic.outgoing += "\n";
            m_offering = false;
        }
    }

private:
    std::string m_wanted;
    bool m_offering = false;
};

} // namespace

std::string_view agentBytesFor(const std::string& machine)
{
    return agentFiles() && agentFiles()->contains(machine) ? std::string_view(agentFiles()->at(machine).bytes) : "";
}

Result<AgentConnection> awaitGreeting(AgentConnection connection, Attempt& attempt, UploadPlan::Place* place)
{
    Traffic& traffic = connection.traffic;
    std::string folder;
    std::int64_t size = 1;
    Sharing sharing;
    for (std::int64_t arrived = 0;;) {
        const std::size_t unsent = traffic.outgoing.size();
        attempt.waker().clear();
        const bool open = connection.stream->pump(traffic, true, attempt.waker(), Milliseconds(100));
        if (traffic.outgoing.size() != unsent)
            attempt.renewDeadline();
        if (place != nullptr)
            sharing.turn(*place, connection, attempt);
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
    return compose("{\nagents=%1 nonce=%2$SLURM_PROCID role=%3 host=%4 setup=%5 login=%6 patience=%7 token=%8\n%9}\n",
                   shellQuote(join(agents, " ")), randomHex(6), shellQuote(deployment.role),
                   deployment.host.empty() ? "$SLURMD_NODENAME" : shellQuote(deployment.host),
                   shellQuote(deployment.setup), deployment.loginShell ? "yes" : "", formatFixed(stepSeconds * 0.6, 0),
                   deployment.place != nullptr ? deployment.place->token() : "", resource("deploy.sh"));
}

Result<AgentConnection> deployAgent(std::unique_ptr<Stream> shell, const Deployment& deployment, Attempt& attempt)
{
    attempt.enter(HostStage::Starting);
    const std::string script = RS_TRY(deployScript(deployment, attempt.stepSeconds()));
    return awaitGreeting({std::move(shell), {script, {}, {}}}, attempt, deployment.place);
}

Result<AgentConnection> startAgentHere(Attempt& attempt)
{
    attempt.enter(HostStage::Starting);
    return awaitGreeting({RS_TRY(startLocalProgram({findAgents().at(ownMachine()), "serve"})), {}}, attempt);
}

} // namespace ringside
