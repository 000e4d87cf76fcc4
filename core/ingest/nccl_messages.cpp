#include "core/ingest/nccl_messages.h"

#include "core/base/phrase.h"

namespace ringside {
namespace {

constexpr std::size_t maxConnections = 200000;
constexpr std::string_view closedLocally = "[Service thread] Connection closed by localRank";

// Searches here start with a rare letter where they can, because each false start costs a call.

void restate(Stated& fact, std::string_view value, const LinePlace& place)
{
    if (fact.value != value)
        fact = place.stating(value);
}

// Rank numbers mean something only in the largest communicator, where the process's own are known.
RankFacts* ownRank(int rank, const ProcessFacts& process, JobFacts& job)
{
    if (!isRank(rank) || (!process.ranks.empty() && !has(process.ranks, rank)))
        return nullptr;
    RankFacts& facts = job.ranks[rank];
    facts.rank = rank;
    if (facts.host.empty())
        facts.host = process.host;
    return &facts;
}

// "00/0 : 7[7] -> 8[0] [send] via NET/IB/3(6)/GDRDMA"
void readConnection(Scanner scanner, const LinePlace& place, ProcessFacts& process, JobFacts& job)
{
    const int from = scanner.numberAfter(":");
    const int to = scanner.numberAfter("->");
    const bool receiving = contains(scanner.rest(), "[receive]");
    if (!scanner.seek("via ") || !isRank(from) || !isRank(to))
        return;
    const std::string_view path = scanner.rest();
    job.lastConnection.line = place.number;
    if (job.lastConnection.source != place.source)
        job.lastConnection.source = place.source;
    job.lastConnection.text = trim(place.text).substr(0, 300);
    if (Scanner device(path); device.take("NET/Socket/"))
        if (const auto index = device.number<std::size_t>();
            index && *index < 64 && !process.socketsUsed.contains(*index))
            process.socketsUsed[*index] = place.quote();
    if (Scanner device(path); path.starts_with("NET/IB") && device.take("NET/") && device.seek("/"))
        process.hcasUsed |= 1ULL << std::min(device.number<unsigned>().value_or(63), 63U);
    if (job.connections.size() >= maxConnections || job.connections.contains({from, to}) ||
        ownRank(receiving ? to : from, process, job) == nullptr)
        return;
    const auto parts = split(path, '/');
    const bool shared = path.starts_with("SHM") || contains(path, "shared memory");
    job.connections[{from, to}] = {
        from, to, shared ? "SHM" : excerpt(parts.size() > 1 ? compose("%1/%2", parts[0], parts[1]) : path, 40),
        contains(path, "GDRDMA")};
}

// "00/04 :    0   1   2   3", from rank 0 alone and cut short when long.
void readRingOrder(Scanner scanner, JobFacts& job)
{
    std::vector<int> order;
    scanner.seek(":");
    for (auto rank = scanner.number(); rank && isRank(*rank); rank = scanner.number())
        order.push_back(*rank);
    if (order.empty() || std::ssize(order) < std::min(job.worldSize, 20))
        return; // cut off, or a smaller communicator's
    if (std::ssize(order) == job.worldSize || (job.worldSize == 0 && order.size() < 20))
        order.push_back(order.front());
    for (std::size_t i = 0; i + 1 < order.size(); ++i) {
        RankFacts& facts = job.ranks[order[i]];
        facts.rank = order[i];
        facts.ringNext = facts.ringNext < 0 ? order[i + 1] : facts.ringNext;
    }
}

// "00 : 3 -> 0 -> 1"
void readRingNeighbours(Scanner scanner, const ProcessFacts& process, JobFacts& job)
{
    RankFacts* facts = ownRank(scanner.numberAfter("->"), process, job);
    if (const int next = scanner.numberAfter("->"); facts != nullptr && facts->ringNext < 0 && isRank(next))
        facts->ringNext = next;
}

// "[0] 1/-1/-1->0->-1", or in 2.4 with the parent first: "[0] -1->0->1/-1/-1".
void readTrees(Scanner scanner, const ProcessFacts& process, JobFacts& job)
{
    if (!scanner.take("[0]"))
        return;
    const std::string_view tree = scanner.word();
    const bool parentFirst = tree.find("->") < tree.find('/');
    Scanner parts(tree);
    const int first = parts.number().value_or(-1);
    RankFacts* facts = ownRank(parts.numberAfter("->"), process, job);
    if (facts != nullptr && facts->treeParent < 0)
        facts->treeParent = parentFirst ? first : parts.numberAfter("->");
}

void readCommunicator(std::string_view message, const LinePlace& place, ProcessFacts& process, JobFacts& job)
{
    Scanner scanner(message);
    const int rank = scanner.numberAfter("rank ");
    const int size = scanner.numberAfter("anks "); // nranks or nRanks
    const bool complete = contains(message, "Init COMPLETE");
    const bool starting = contains(message, "Init START");
    if (message.ends_with("Destroy COMPLETE"))
        job.hostsShuttingDown.insert(process.host);
    process.initsStarted += starting ? 1 : 0;
    process.initsCompleted += complete ? 1 : 0;
    if ((complete || starting) && process.initsStarted + process.initsCompleted < 64)
        process.lastInit = place.quote();
    if (!isRank(rank) || !isRank(size) || size < job.worldSize)
        return;
    if (std::exchange(job.worldSize, size) != size &&
        std::ranges::any_of(job.processes, [](const ProcessFacts& other) { return !other.ranks.empty(); })) {
        for (ProcessFacts& other : job.processes) // what was known belonged to a smaller communicator
            other.ranks.clear();
        std::erase_if(job.ranks, [](const auto& entry) { return entry.second.gpu.empty(); });
        job.connections.clear();
    }
    addOnce(process.ranks, rank);
    RankFacts& facts = job.ranks[rank];
    facts.rank = rank;
    facts.host = process.host.empty() ? facts.host : process.host;
    facts.initComplete = facts.initComplete || complete;
    job.nodes = std::max(job.nodes, scanner.numberAfter("nNodes "));
    facts.device = std::max(facts.device, scanner.numberAfter("cudaDev "));
    if (facts.busId.empty() && scanner.seek("busId "))
        facts.busId = scanner.word().substr(0, 20);
}

// "rank 0 nranks 16 total 1.50 (kernels 0.20, bootstrap 0.30, ..)"
void readInitTimings(Scanner scanner, const ProcessFacts& process, JobFacts& job)
{
    RankFacts* facts = ownRank(scanner.numberAfter("rank "), process, job);
    if (facts == nullptr || !facts->initPhases.empty() || scanner.numberAfter("nranks ") < job.worldSize ||
        !scanner.seek("("))
        return;
    facts->initComplete = true;
    do {
        const std::string_view name = scanner.word();
        if (const auto seconds = scanner.number<double>(); seconds >= 0 && seconds < 1e9)
            facts->initPhases.push_back({excerpt(name, 20), seconds.value_or(0)});
    } while (scanner.take(",") && facts->initPhases.size() < 16);
}

// "[0]eth0:10.0.0.1<0> [1]eth1:fe80::1%eth1<0>", with or without the numbers.
std::vector<NetDevice> readInterfaces(std::string_view list)
{
    std::vector<NetDevice> devices;
    for (const std::string& word : splitWords(list)) {
        const std::size_t start = word.starts_with('[') ? word.find(']') + 1 : 0;
        const std::size_t colon = word.find(':', start);
        if (colon != std::string::npos && devices.size() < 64)
            devices.push_back({word.substr(start, colon - start),
                               word.substr(colon + 1, word.find_first_of("<%", colon) - colon - 1)});
    }
    return devices;
}

// "[0]mlx5_0:1/IB [1]={[1] mlx5_1:1/RoCE, [2] mlx5_2:1/RoCE} [RO]; OOB eth0:.."
std::vector<NetDevice> readAdapters(std::string_view list)
{
    std::vector<NetDevice> devices;
    for (const std::string& word : splitWords(list.substr(0, list.find("OOB")), " ,;{}]"))
        if (const std::size_t slash = word.find('/'); slash != std::string::npos && devices.size() < 64)
            devices.push_back({word.substr(0, word.find(':')), word.substr(slash + 1)});
    return devices;
}

void readNetwork(std::string_view message, const LinePlace& place, ProcessFacts& process)
{
    Scanner scanner(message);
    const std::string_view part = scanner.word();
    if (part.starts_with("NET/Plugin") && scanner.seek("Loaded net plugin"))
        process.plugin = place.stating(scanner.rest());
    scanner.take(":");
    // A process says these again for every communicator.
    if (!scanner.take("Using") ||
        scanner.rest() == (part.starts_with("NET/Socket") ? process.socketList : process.bootstrap).value)
        return;
    const bool old = scanner.take("interface"); // before 2.4
    if (part.starts_with("Bootstrap") || (old && part == "NET" && !process.bootstrap)) {
        process.bootstrap = place.stating(scanner.rest());
        process.bootstrapInterfaces = readInterfaces(scanner.rest());
    } else if (part.starts_with("NET/Socket") && contains(scanner.rest(), "<")) {
        process.socketList = place.stating(scanner.rest());
        process.sockets = readInterfaces(scanner.rest());
    } else if (part.starts_with("NET/IB") && contains(scanner.rest(), "/") && scanner.rest() != process.hcaList.value) {
        if (auto adapters = readAdapters(scanner.rest()); !adapters.empty()) {
            process.hcaList = place.stating(scanner.rest());
            process.hcas = std::move(adapters);
        }
    }
}

void readVariable(std::string_view message, const LinePlace& place, ProcessFacts& process)
{
    Scanner scanner(message);
    const std::string name(scanner.word());
    if (!scanner.take("set by environment to") && !scanner.take("set to"))
        return;
    std::string_view value = scanner.rest();
    value.remove_suffix(value.ends_with('.') ? 1 : 0);
    if (process.variables.size() < 200 && name.size() < 80 && !process.variables.contains(name))
        process.variables[name] = place.stating(value);
}

std::string collectiveNamed(std::string_view name)
{
    std::string words;
    for (const char c : name)
        if (c < 'A' || c > 'Z')
            words += c;
        else
            words.append(words.empty() ? 0 : 1, '_').push_back(static_cast<char>(c - 'A' + 'a'));
    return words;
}

// "AllReduce: 1024 Bytes -> Algo RING proto LL", or before 2.24 "1024 Bytes -> Algo 1 proto 0".
void readAlgorithm(std::string_view message, JobFacts& job)
{
    const auto named = [](std::string_view word, std::initializer_list<const char*> names) {
        const auto index = static_cast<std::size_t>(parseInteger(word).value_or(-1));
        return index < names.size() ? names.begin()[index] : excerpt(word, 40);
    };
    Scanner scanner(message);
    const std::string_view function = isDigit(message.front()) ? "" : message.substr(0, message.find_first_of(": "));
    if (!function.empty())
        scanner.seek(":");
    const auto bytes = scanner.number<std::uint64_t>();
    if (!bytes || job.algorithms.size() > 4096)
        return;
    std::string& choice = job.algorithms[{collectiveNamed(function), *bytes}];
    if (!choice.empty())
        return;
    if (scanner.seek("Kernel")) {
        choice = excerpt(scanner.word(), 40);
    } else if (scanner.seek("Algo")) {
        choice = named(scanner.word(), {"TREE", "RING", "COLLNET_DIRECT", "COLLNET_CHAIN", "NVLS", "NVLS_TREE", "PAT"});
        if (scanner.take("proto"))
            choice += "/" + named(scanner.word(), {"LL", "LL128", "SIMPLE"});
    }
}

// The drawing between "=== System" and a line of equals signs.
void readTopology(std::string_view message, const LinePlace& place, ProcessFacts& process)
{
    if (message.starts_with("===")) {
        process.inTopology = message.starts_with("=== System") && process.topology.empty();
    } else if (process.inTopology && process.topology.size() < 16384) {
        const std::string_view line = place.text.substr(0, place.text.rfind(message));
        const std::size_t indent = line.size() - std::min(line.find_last_not_of(' ') + 2, line.size());
        process.topology.append(indent, ' ').append(message).append("\n");
    }
}

} // namespace

void NcclMessageReader::readVersion(std::string_view text, const LinePlace& place, ProcessFacts& process)
{
    Scanner scanner(text);
    if (process.version || !scanner.seek("NCCL version"))
        return;
    scanner.take(":");
    if (const std::string_view version = scanner.word();
        !version.empty() && isDigit(version.front()) && contains(version, "."))
        process.version = place.stating(version.substr(0, version.find_first_of(",\\\"')")));
}

// "AllReduce: opCount 1f sendbuff 0x.. recvbuff 0x.. count 262144 datatype 7 op 0 root 0 comm 0x.. [nranks=16]"
void NcclMessageReader::readCall(std::string_view message, const LinePlace& place, const ProcessFacts& process,
                                 JobFacts& job)
{
    constexpr std::size_t mostCompared = 4096;
    Scanner scanner(message);
    const std::string_view function = scanner.word();
    scanner.word();
    const auto number = static_cast<std::uint64_t>(parseInteger(scanner.word(), 16).value_or(0));
    // Number 0 repeats on one node, and with a second communicator equal numbers are different calls.
    if (number == 0 || number > mostCompared || process.initsCompleted > 1 || function == "Send:" ||
        function == "Recv:" || job.disagreements.size() >= 4 || !scanner.seek(" count "))
        return;
    const std::string_view shape = scanner.rest().substr(0, scanner.rest().find(" comm "));
    CallFacts& first = m_firstCalls[number];
    const bool same = first.description.starts_with(function) && first.description.ends_with(shape);
    if (same || first.grouped)
        return;
    const CallFacts call{compose("%1 count %2", function, shape), process.host, process.pid, place.quote()};
    if (first.description.empty())
        first = call;
    else if (call.host == first.host && call.pid == first.pid)
        first.grouped = true;
    else
        job.disagreements.emplace_back(first, call);
}

MessageKind kindOfMessage(std::string_view message)
{
    using enum MessageKind;
    const auto startsWithAny = [&](const auto&... starts) { return (Scanner(message).take(starts) || ...); };
    if (startsWithAny("Channel ", "Ring ", "CollNet "))
        return contains(message, "via ") ? Connection : Ring;
    if (contains(message.substr(0, 32), "opCount "))
        return Call;
    if (contains(message.substr(0, 56), "Bytes -> "))
        return Algorithm;
    if (message.empty() || (message.size() > 4 && startsWithAny("NET/") && isDigit(message[4])) ||
        startsWithAny("Tree ", "GPU/", "Pattern ", "Connected ", "New proxy", "threadThresholds", "Setting affinity"))
        return Routine;
    return startsWithAny("Trees")                                                   ? Trees
           : startsWithAny("+", "CPU/", "===")                                      ? Topology
           : startsWithAny("Init timings")                                          ? InitTimings
           : startsWithAny("NET", "Bootstrap")                                      ? Network
           : startsWithAny("Using network", "Using internal Network")               ? NetworkChosen
           : startsWithAny("cudaDriverVersion")                                     ? CudaDriver
           : startsWithAny("NCCL_")                                                 ? Variable
           : startsWithAny("NCCL version")                                          ? Version
           : startsWithAny(closedLocally)                                           ? ClosedLocally
           : contains(message.substr(0, 58), "comm ") && contains(message, "rank ") ? Communicator
                                                                                    : Other;
}

bool NcclMessageReader::read(MessageKind kind, std::string_view message, const LinePlace& place, ProcessFacts& process,
                             JobFacts& job)
{
    const auto after = [&](std::string_view words) {
        Scanner scanner(message);
        scanner.seek(words);
        return scanner;
    };
    switch (kind) {
    case MessageKind::Connection:
        readConnection(after(" "), place, process, job);
        break;
    case MessageKind::Ring:
        if (after(" ").number() == 0)
            contains(message, "->") ? readRingNeighbours(after(" "), process, job) : readRingOrder(after(" "), job);
        break;
    case MessageKind::Call:
        readCall(message, place, process, job);
        break;
    case MessageKind::Algorithm:
        readAlgorithm(message, job);
        break;
    case MessageKind::Trees:
        readTrees(after("Trees"), process, job);
        break;
    case MessageKind::Topology:
        readTopology(message, place, process);
        break;
    case MessageKind::InitTimings:
        readInitTimings(Scanner(message), process, job);
        break;
    case MessageKind::Network:
        readNetwork(message, place, process);
        break;
    case MessageKind::NetworkChosen:
        restate(process.network, after("work").rest(), place);
        break;
    case MessageKind::CudaDriver:
        restate(process.cudaDriver, after("Version").word(), place);
        break;
    case MessageKind::Variable:
        readVariable(message, place, process);
        break;
    case MessageKind::Version:
        readVersion(message, place, process);
        break;
    case MessageKind::Communicator:
        if (contains(message.substr(0, 60), "comm 0x"))
            readCommunicator(message, place, process, job);
        break;
    case MessageKind::ClosedLocally:
        if (auto& closed = job.closedLocally[process.host]; closed.size() < 4)
            closed[after(closedLocally).number().value_or(-1)].try_emplace(process.pid, place.quote());
        break;
    case MessageKind::Routine:
    case MessageKind::Other:
        break;
    }
    return kind <= MessageKind::Topology;
}

} // namespace ringside
