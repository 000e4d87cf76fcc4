// An NCCL for the fake CUDA, written from NCCL's documented semantics and sharing no code with the agent. Ranks pass
// messages as files in a folder that the unique id names. It has only the calls of 2.11, and int32 and float sums.

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <thread>
#include <unistd.h>
#include <vector>

void fakeEnqueue(const std::function<void()>& work);
bool fakeIsInAGraph();

// What tells a real library's build: its banner, and a container with code for sm_80 and PTX for sm_90.
[[gnu::used, gnu::retain]] extern const std::array<char, 32> fakeBanner{"NCCL version 2.11.4+cuda12.2"};
[[gnu::used, gnu::retain, gnu::section(".nv_fatbin")]] extern const std::array<unsigned, 20> fakeImages{
    0xba55ed50, 0x00100001, 64, 0, 0x01010002, 32, 0, 0, 0, 0, 0, 80, 0x01010001, 32, 0, 0, 0, 0, 0, 90};

namespace {

struct Id {
    char folder[128]; // NOLINT(modernize-avoid-c-arrays): ncclUniqueId's layout
};

std::string setting(const char* name, const char* fallback = "")
{
    return std::getenv(name) != nullptr ? std::getenv(name) : fallback;
}

std::size_t bytesOf(std::size_t count, int type)
{
    return count * std::vector<std::size_t>{1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1}.at(static_cast<std::size_t>(type));
}

template <class T>
void add(std::string& total, const std::string& term)
{
    for (std::size_t i = 0; i < total.size() / sizeof(T); ++i)
        reinterpret_cast<T*>(total.data())[i] += reinterpret_cast<const T*>(term.data())[i];
}

struct Comm {
    std::string folder;
    int rank = 0;
    int ranks = 1;
    std::map<std::pair<int, bool>, int> numbers;

    std::string next(int peer, bool sending)
    {
        return folder + "/" + std::to_string(sending ? rank : peer) + "-" + std::to_string(sending ? peer : rank) +
               "-" + std::to_string(numbers[{peer, sending}]++);
    }

    void send(int peer, const void* data, std::size_t bytes)
    {
        const std::string path = next(peer, true);
        std::ofstream(path + ".part").write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes));
        std::filesystem::rename(path + ".part", path);
    }

    std::string receive(int peer)
    {
        const std::string path = next(peer, false);
        while (!std::filesystem::exists(path))
            std::this_thread::sleep_for(std::chrono::microseconds(50));
        std::ostringstream bytes;
        bytes << std::ifstream(path).rdbuf();
        std::filesystem::remove(path);
        return bytes.str();
    }

    // What every rank passed in, by rank.
    std::vector<std::string> share(const void* data, std::size_t bytes)
    {
        std::vector<std::string> all(static_cast<std::size_t>(ranks));
        for (int peer = 0; peer < ranks; ++peer)
            send(peer, data, bytes);
        for (int peer = 0; peer < ranks; ++peer)
            all[static_cast<std::size_t>(peer)] = receive(peer);
        return all;
    }

    std::string sum(const void* data, std::size_t count, int type)
    {
        std::string total(bytesOf(count, type), '\0');
        for (const std::string& term : share(data, total.size()))
            type == 7 ? add<float>(total, term) : add<unsigned>(total, term);
        return total;
    }

    void store(void* to, std::string bytes) const
    {
        if (setting(fakeIsInAGraph() && !setting("FAKE_NCCL_CORRUPT_IN_GRAPH").empty()
                        ? "FAKE_NCCL_CORRUPT_IN_GRAPH"
                        : "FAKE_NCCL_CORRUPT_RANK") == std::to_string(rank) &&
            bytes.size() > 64)
            bytes[40] ^= 1;
        std::memcpy(to, bytes.data(), bytes.size());
    }
};

int depth = 0;
std::vector<std::function<void()>> groupedReceives;

int enqueue(const std::function<void()>& work)
{
    fakeEnqueue(work);
    return 0;
}

void log(const char* level, const std::string& text)
{
    std::printf("double:%d:%d [0] %s %s\n", getpid(), getpid(), level, text.c_str());
}

} // namespace

// NOLINTBEGIN(readability-named-parameter)
extern "C" {

int ncclGetVersion(int* version)
{
    *version = std::stoi(setting("FAKE_NCCL_VERSION", "21104"));
    return 0;
}

const char* ncclGetErrorString(int)
{
    return "unhandled system error (run with NCCL_DEBUG=INFO for details)";
}

int ncclGetUniqueId(Id* id)
{
    std::snprintf(id->folder, sizeof id->folder, "%s/XXXXXX", setting("FAKE_NCCL_FOLDER", "/tmp").c_str());
    return mkdtemp(id->folder) != nullptr ? 0 : 2;
}

int ncclCommInitRank(Comm** comm, int ranks, Id id, int rank)
{
    if (rank == 0 && !setting(setting("FAKE_NCCL_AGENT_DIES_WITH").c_str()).empty())
        kill(getppid(), SIGKILL);
    if (setting("FAKE_NCCL_FAILING_RANK") == std::to_string(rank) &&
        setting(setting("FAKE_NCCL_CURE").c_str()).empty()) {
        log("misc/file.cc:1 NCCL WARN", setting("FAKE_NCCL_WARNING"));
        return 2;
    }
    std::filesystem::create_directories(id.folder); // on a machine of its own, the rank then waits for ever
    *comm = new Comm{id.folder, rank, ranks, {}};
    (*comm)->share(&rank, sizeof rank);
    const std::string own = std::to_string(rank);
    const std::string next = std::to_string((rank + 1) % ranks);
    log("NCCL INFO",
        "comm 0x1 rank " + own + " nranks " + std::to_string(ranks) + " cudaDev 0 busId 0 - Init COMPLETE");
    log("NCCL INFO", "Ring 00 : 0 -> " + own + " -> " + next);
    log("NCCL INFO", "Channel 00 : " + own + "[0] -> " + next + "[0] via SHM/direct/direct");
    for (int line = std::stoi(setting("FAKE_NCCL_LOG_LINES", "0")); line > 0; --line)
        log("NCCL INFO", "line " + std::to_string(line) + " of a flood");
    return 0;
}

int ncclCommDestroy(Comm* comm)
{
    delete comm;
    return 0;
}
int ncclCommGetAsyncError(Comm*, int* state)
{
    return *state = 0;
}
int ncclGroupStart()
{
    ++depth;
    return 0;
}

int ncclGroupEnd()
{
    if (--depth == 0) {
        for (const auto& receive : groupedReceives)
            fakeEnqueue(receive);
        groupedReceives.clear();
    }
    return 0;
}

int ncclSend(const void* from, std::size_t count, int type, int peer, Comm* comm, void*)
{
    return enqueue([=] { comm->send(peer, from, bytesOf(count, type)); });
}

int ncclRecv(void* to, std::size_t, int, int peer, Comm* comm, void*)
{
    groupedReceives.emplace_back([=] { comm->store(to, comm->receive(peer)); });
    return depth > 0 ? 0 : 5;
}

int ncclAllReduce(const void* from, void* to, std::size_t count, int type, int, Comm* comm, void*)
{
    if (!setting("FAKE_NCCL_NO_ALL_REDUCE").empty())
        return 5;
    if (!setting("FAKE_TELL_CALLS").empty())
        std::printf("ncclAllReduce of %zu\n", bytesOf(count, type));
    return enqueue([=] { comm->store(to, comm->sum(from, count, type)); });
}

int ncclReduce(const void* from, void* to, std::size_t count, int type, int, int root, Comm* comm, void*)
{
    return enqueue([=] {
        if (const std::string total = comm->sum(from, count, type); comm->rank == root)
            comm->store(to, total);
    });
}

int ncclReduceScatter(const void* from, void* to, std::size_t count, int type, int, Comm* comm, void*)
{
    const std::size_t block = bytesOf(count, type);
    return enqueue([=] {
        comm->store(to, comm->sum(from, count * static_cast<unsigned>(comm->ranks), type)
                            .substr(block * static_cast<unsigned>(comm->rank), block));
    });
}

int ncclBroadcast(const void* from, void* to, std::size_t count, int type, int root, Comm* comm, void*)
{
    return enqueue(
        [=] { comm->store(to, comm->share(from, bytesOf(count, type)).at(static_cast<std::size_t>(root))); });
}

int ncclAllGather(const void* from, void* to, std::size_t count, int type, Comm* comm, void*)
{
    return enqueue([=] {
        std::string all;
        for (const std::string& block : comm->share(from, bytesOf(count, type)))
            all += block;
        comm->store(to, all);
    });
}
}
// NOLINTEND(readability-named-parameter)
