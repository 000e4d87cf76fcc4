// The service that looks at the ranks of other people's jobs. It only reads.

#include "agent/host/connections.h"
#include "agent/host/job_search.h"
#include "agent/host/nvml.h"
#include "agent/host/sysfs.h"
#include "agent/services/service.h"

#include <sys/resource.h>
#include <unistd.h>

namespace ringside {
namespace {

// NVML hangs with a sick GPU, just when a look is wanted, so a thread of its own asks it.
class GpuSampler {
public:
    explicit GpuSampler(const std::map<std::string, int>& gpus)
    {
        std::thread([gpus, shared = m_shared] {
            for (const auto nvml = gpus.empty() ? std::nullopt : Nvml::start(); nvml;
                 std::this_thread::sleep_for(Milliseconds(1000))) {
                std::vector<GpuReading> readings;
                std::map<int, std::vector<int>> used;
                for (const auto& [busId, gpu] : gpus) {
                    readings.emplace_back(nvml->read(busId)).gpu = gpu;
                    for (const int pid : nvml->processesOn(busId))
                        used[pid].push_back(gpu);
                }
                const std::scoped_lock guard(shared->lock);
                std::tie(shared->readings, shared->gpusOfProcesses, shared->taken) =
                    std::tuple(readings, used, Clock::now());
            }
        }).detach();
    }

    [[nodiscard]] std::vector<GpuReading> latest() const
    {
        const std::scoped_lock guard(m_shared->lock);
        return secondsSince(m_shared->taken) < 3 ? m_shared->readings : std::vector<GpuReading>();
    }

    // A container or a cgroup numbers its GPUs anew, so the launcher's number only chooses among those in use.
    [[nodiscard]] int gpuOf(const JobProcess& rank) const
    {
        const std::scoped_lock guard(m_shared->lock);
        const auto found = m_shared->gpusOfProcesses.find(rank.pid);
        if (found == m_shared->gpusOfProcesses.end()) // in a container, NVML gives the host's process numbers
            return attribute("/proc/2/comm") != "kthreadd" ? rank.gpu : -1;
        return found->second.size() == 1 ? found->second.front() : has(found->second, rank.gpu) ? rank.gpu : -1;
    }

private:
    struct Shared {
        std::map<int, std::vector<int>> gpusOfProcesses;
        std::mutex lock;
        std::vector<GpuReading> readings;
        Clock::time_point taken;
    };
    std::shared_ptr<Shared> m_shared = std::make_shared<Shared>();
};

double ticksAsSeconds(const std::string& ticks)
{
    return parseReal(ticks).value_or(0) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

void addInputAndOutput(const Path& process, ProcessLook& look)
{
    const Strings words = splitWords(attribute(process / "io"), " :\n");
    for (std::size_t i = 0; i + 1 < words.size(); i += 2)
        if (words[i].ends_with("char") || words[i].starts_with("sysc"))
            (words[i].ends_with("char") ? look.ioBytes : look.ioCalls) +=
                static_cast<std::uint64_t>(parseInteger(words[i + 1]).value_or(0));
}

std::optional<ProcessLook> lookAt(const FoundRank& rank, std::map<std::string, TcpTable>& tables)
{
    enum Field { State, UserTime = 11, SystemTime, StartTime = 19 };
    const std::string pid = std::to_string(rank.process.pid);
    const Path process = Path("/proc") / pid;
    const Strings stat = statOf(process / "task" / pid);
    if (stat.size() <= StartTime || stat[State] == "Z")
        return std::nullopt;
    const std::string waitingIn = attribute(process / "wchan");
    ProcessLook look{rank.process, leadingNumber(attribute("/proc/uptime")) - ticksAsSeconds(stat[StartTime]),
                     stat[State], waitingIn == "0" ? "" : waitingIn,
                     ticksAsSeconds(stat[UserTime]) + ticksAsSeconds(stat[SystemTime])};
    for (const int member : rank.family)
        addInputAndOutput(Path("/proc") / std::to_string(member), look);
    look.interfaceBytes = bytesOfInterfaces(process);
    const auto [table, unread] = tables.try_emplace(networkOf(process));
    if (unread)
        addByteCounts(process, table->second = readTcpTable(process));
    for (const std::uint64_t inode : socketsAmong(openFilesOf(process))) {
        if (const auto found = table->second.find(inode); found != table->second.end() && found->second.peerPort != 0)
            look.connections.push_back(found->second);
        else if (found != table->second.end())
            look.ras = look.ras || found->second.port == rank.rasPort;
    }
    return look;
}

} // namespace

Status serve(const OpenLooks& order, Orders& orders)
{
    setpriority(PRIO_PROCESS, 0, 5);
    const GpuSampler gpus(order.meters.gpus);
    FoundRanks found;
    for (const auto start = Clock::now();;) {
        const DeskMessage next = RS_TRY(orders.next());
        if (const auto* look = std::get_if<TakeLook>(&next); look != nullptr && look->search)
            found = findRanks("/proc");
        Looked looked{contentHash(attribute("/proc/sys/kernel/random/boot_id")),
                      {},
                      found.unreadable,
                      {secondsSince(start), gpus.latest(), readNics("/", order.meters)}};
        std::map<std::string, TcpTable> tables;
        for (const FoundRank& rank : found.ranks)
            if (auto look = lookAt(rank, tables))
                looked.processes.emplace_back(std::move(*look)).process.gpu = gpus.gpuOf(rank.process);
        RS_TRY(reply(looked));
    }
}

} // namespace ringside
