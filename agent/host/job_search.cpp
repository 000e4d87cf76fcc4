#include "agent/host/job_search.h"

#include "agent/host/connections.h"
#include "agent/host/sysfs.h"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ringside {
namespace {

struct Candidate {
    JobProcess process;
    Variables environment;
    bool talks = false; // it has the threads of NCCL or Gloo
    int likeness = 0;   // to a rank, among those with its number
};

std::string firstOf(const Variables& environment, std::initializer_list<const char*> names)
{
    for (const char* name : names)
        if (const auto found = environment.find(name); found != environment.end())
            return found->second;
    return {};
}

int numberIn(const Variables& environment, std::initializer_list<const char*> names, int fallback)
{
    const std::int64_t number = parseInteger(firstOf(environment, names)).value_or(-1);
    return number >= 0 && number < 1 << 17 ? static_cast<int>(number) : fallback;
}

// Under `srun torchrun`, Slurm's numbers are the node's, so the innermost launcher decides.
JobProcess identityIn(const Variables& environment)
{
    JobProcess own;
    const auto text = [&](std::initializer_list<const char*> names) { return excerpt(firstOf(environment, names)); };
    const auto take = [&](const char* rank, std::initializer_list<const char*> ranks, const char* localRanks,
                          const std::string& key) {
        if (own.number >= 0 || numberIn(environment, {rank}, -1) < 0 || numberIn(environment, ranks, 0) == 0)
            return;
        std::tie(own.number, own.ranks, own.localRanks, own.key) =
            std::tuple(numberIn(environment, {rank}, -1), numberIn(environment, ranks, 0),
                       numberIn(environment, {localRanks}, 0), key);
    };
    own.slurmJob = text({"SLURM_JOB_ID"});
    own.storePort = numberIn(environment, {"MASTER_PORT"}, 0);
    const std::string step = own.slurmJob.empty() ? "" : compose("slurm-%1.%2", own.slurmJob, text({"SLURM_STEP_ID"}));
    take("RANK", {"WORLD_SIZE"}, "LOCAL_WORLD_SIZE",
         own.storePort != 0 ? std::to_string(own.storePort)
         : step.empty()     ? "torch"
                            : step);
    if (own.number >= 0)
        own.meetingHost = text({"MASTER_ADDR"});
    const std::string mpi =
        compose("mpi-%1", text({"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid", "PMI_JOBID", "PMI_KVSNAME"}));
    take("OMPI_COMM_WORLD_RANK", {"OMPI_COMM_WORLD_SIZE"}, "OMPI_COMM_WORLD_LOCAL_SIZE", mpi);
    take("PMIX_RANK", {"PMIX_SIZE", "SLURM_STEP_NUM_TASKS"}, "", step.empty() ? mpi : step);
    take("PMI_RANK", {"PMI_SIZE"}, "MPI_LOCALNRANKS", step.empty() ? mpi : step);
    if (environment.contains("SLURM_STEP_ID")) // the batch script has a number too
        take("SLURM_PROCID", {"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"}, "", step);

    const int local =
        numberIn(environment, {"LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"}, -1);
    const Strings visible = splitWords(text({"CUDA_VISIBLE_DEVICES"}), ",");
    const auto place = visible.size() == 1 ? 0 : static_cast<std::size_t>(local);
    own.gpu = visible.empty()          ? local
              : place < visible.size() ? static_cast<int>(parseInteger(visible[place]).value_or(-1) % 256)
                                       : -1;
    own.timing = text({"TORCH_NCCL_ENABLE_TIMING", "NCCL_ENABLE_TIMING"}) == "1";
    return own;
}

bool hasThread(const Path& process, std::initializer_list<const char*> names)
{
    return std::ranges::any_of(listFolder(process / "task"), [&](const Path& thread) {
        const std::string own = attribute(thread / "comm");
        return std::ranges::any_of(names, [&](const char* name) { return own.starts_with(name); });
    });
}

class RankSearch {
public:
    explicit RankSearch(Path proc) : m_proc(std::move(proc)), m_network(networkOf(m_proc / "self")) {}

    FoundRanks run()
    {
        for (const Path& process : listFolder(m_proc))
            if (const auto pid = parseInteger(process.filename().native()))
                consider(process, static_cast<int>(*pid));
        // The shell around an agent in a Slurm step has a task's numbers.
        for (const int pid : m_parentsOfAgents)
            if (attribute(pathOf(pid) / "comm") == "sh")
                m_candidates.erase(pid);
        dropLaunchers();
        std::map<std::pair<std::string, int>, std::vector<const Candidate*>> families;
        for (const auto& [pid, candidate] : m_candidates)
            families[{jobOf(candidate), candidate.process.number >= 0 ? candidate.process.number : -pid}].push_back(
                &candidate);
        for (const auto& [rank, family] : families)
            m_found.ranks.push_back(describe(family));
        return std::move(m_found);
    }

private:
    static std::string jobOf(const Candidate& one)
    {
        return compose("%1 %2 %3", one.process.meetingHost, one.process.key, one.process.ranks);
    }

    [[nodiscard]] Path pathOf(int pid) const { return m_proc / std::to_string(pid); }

    [[nodiscard]] int parentOf(int pid) const
    {
        const auto found = m_parents.find(pid);
        return found != m_parents.end() && found->second != pid ? found->second : 0;
    }

    // A container's processes descend from this host's. Those of another network namespace that do not are of another
    // host, which shares the kernel with this one.
    [[nodiscard]] bool isOnThisHost(int pid) const
    {
        while (pid > 0) {
            if (const std::string network = networkOf(pathOf(pid));
                network == m_network || (network.empty() && geteuid() != 0))
                return true;
            const Strings stat = statOf(pathOf(pid));
            pid = stat.size() > 1 ? static_cast<int>(parseInteger(stat[1]).value_or(0)) : 0;
        }
        return false;
    }

    void consider(const Path& process, int pid)
    {
        enum Field { State, Parent, Threads = 17, VirtualSize = 20 };
        const Strings stat = statOf(process);
        if (stat.size() <= VirtualSize || stat[VirtualSize] == "0") // the kernel's own, or a zombie
            return;
        m_parents[pid] = static_cast<int>(parseInteger(stat[Parent]).value_or(0));
        if (access((process / "environ").c_str(), R_OK) != 0) {
            ++m_found.unreadable;
            return;
        }
        const std::string name = attribute(process / "comm");
        Candidate candidate{{}, environmentOf(process)};
        candidate.process = identityIn(candidate.environment);
        const std::int64_t threads = parseInteger(stat[Threads]).value_or(1);
        const bool numbered = candidate.process.ranks > 1;
        if (name.starts_with("ringside"))
            m_parentsOfAgents.insert(m_parents[pid]);
        if (name.starts_with("ringside") || (!numbered && threads < 4) || !isOnThisHost(pid))
            return;
        const bool talks = hasThread(process, {"pt_nccl_", "pt_gloo_", "gloo_tcp_loop", "NCCL"});
        // A rank that was spawned from Python is told its number later, where it does not show.
        if (!numbered && !talks)
            return;
        if (!numbered) {
            candidate.process.key =
                compose("pytorch-%1", candidate.process.slurmJob.empty() ? std::to_string(candidate.process.storePort)
                                                                         : candidate.process.slurmJob);
            std::tie(candidate.process.number, candidate.process.ranks) =
                std::pair(dumpPipeOf(process).value_or(std::pair(Path(), -1)).second, 0);
        }
        std::tie(candidate.process.pid, candidate.talks) = std::pair(pid, talks);
        // Each container has a localhost of its own.
        if (JobProcess& own = candidate.process;
            networkOf(process) != m_network && (own.meetingHost == "localhost" || own.meetingHost.starts_with("127.")))
            own.key += "-" + contentHash(networkOf(process)).substr(0, 6);
        else if (!own.meetingHost.empty() && !own.slurmJob.empty())
            own.key += "-" + own.slurmJob;
        candidate.likeness = name == "pt_data_worker" || name == "pt_elastic"
                                 ? 0
                                 : 1 + (talks ? 8 : 0) + (socketsAmong(openFilesOf(process)).empty() ? 0 : 4) +
                                       (threads > 1 ? 2 : 0) + (name.ends_with("sh") ? 0 : 1);
        m_candidates[pid] = std::move(candidate);
    }

    // A task that starts ranks of its own is their launcher. But a rank may set the variables itself, for its helpers.
    void dropLaunchers()
    {
        std::set<std::string> launchers;
        for (const auto& [pid, candidate] : m_candidates)
            for (int above = parentOf(pid), depth = 0; above > 0 && depth < 64; above = parentOf(above), ++depth)
                if (const auto other = m_candidates.find(above);
                    other != m_candidates.end() && jobOf(other->second) != jobOf(candidate))
                    launchers.insert(jobOf(other->second.talks && !candidate.talks ? candidate : other->second));
        std::erase_if(m_candidates, [&](const auto& entry) { return launchers.contains(jobOf(entry.second)); });
    }

    [[nodiscard]] FoundRank describe(const std::vector<const Candidate*>& family) const
    {
        const auto standing = [&](const Candidate* one) {
            const auto parent = m_candidates.find(parentOf(one->process.pid));
            return std::pair(one->likeness, parent == m_candidates.end() || parent->second.likeness < one->likeness);
        };
        const Candidate& rank = *std::ranges::max(family, std::less(), standing);
        FoundRank found{rank.process, {}, rasAddressIn(rank.environment).second};
        for (const Candidate* member : family)
            found.family.push_back(member->process.pid);
        JobProcess& own = found.process;
        const Path process = pathOf(own.pid);
        const std::string maps = readFile(process / "maps", 64 * mebibyte).valueOr("");
        own.torch = contains(maps, "libtorch");
        own.nccl = hasThread(process, {"pt_nccl_"}) || (contains(maps, "libnccl") && contains(maps, "/dev/nvidia"));
        own.rdma = contains(maps, "/dev/infiniband/uverbs");
        own.dumpPipe = dumpPipeOf(process).has_value();
        own.command = excerpt(trim(replaceAll(attribute(process / "cmdline"), {"\0", 1}, " ")), 200);
        if (struct stat facts{}; stat(process.c_str(), &facts) == 0)
            own.user =
                getpwuid(facts.st_uid) != nullptr ? getpwuid(facts.st_uid)->pw_name : std::to_string(facts.st_uid);
        return found;
    }

    Path m_proc;
    std::string m_network;
    std::map<int, int> m_parents;
    std::set<int> m_parentsOfAgents;
    std::map<int, Candidate> m_candidates;
    FoundRanks m_found;
};

} // namespace

FoundRanks findRanks(const Path& proc)
{
    return RankSearch(proc).run();
}

Variables environmentOf(const Path& process)
{
    Variables variables;
    const std::string block = readFile(process / "environ").valueOr("");
    for (const std::string_view entry : split(block, '\0'))
        if (const std::size_t equals = entry.find('='); equals != std::string_view::npos)
            variables.try_emplace(std::string(entry.substr(0, equals)), entry.substr(equals + 1));
    return variables;
}

Strings statOf(const Path& process)
{
    const std::string line = attribute(process / "stat");
    const std::size_t nameEnd = line.rfind(") "); // the name may hold anything
    return nameEnd == std::string::npos ? Strings() : splitWords(std::string_view(line).substr(nameEnd + 2));
}

std::optional<std::pair<Path, int>> dumpPipeOf(const Path& process)
{
    // Another program's pipe must never be written to.
    const std::string prefix = Path(firstOf(environmentOf(process), {"TORCH_NCCL_DEBUG_INFO_PIPE_FILE"})).filename();
    for (const auto& [descriptor, file] : openFilesOf(process)) {
        const Path path = replaceAll(file, " (deleted)", "");
        const std::string stem = path.stem();
        std::error_code gone;
        if (path.extension() != ".pipe" || !std::filesystem::is_fifo(descriptor, gone) ||
            !(prefix.empty() ? hasThread(process, {"pt_nccl_heartbt"}) : stem.starts_with(prefix)))
            continue;
        if (const auto rank =
                parseInteger(stem.substr(prefix.empty() ? stem.find_last_not_of("0123456789") + 1 : prefix.size()));
            rank >= 0 && rank < 1 << 17)
            return std::pair(descriptor, static_cast<int>(rank.value_or(0)));
    }
    return std::nullopt;
}

std::pair<std::string, int> rasAddressIn(const Variables& environment)
{
    const std::string address = firstOf(environment, {"NCCL_RAS_ADDR"});
    const std::size_t colon = address.rfind(':');
    if (colon == std::string::npos)
        return {"localhost", 28028};
    return {address.substr(0, colon), static_cast<int>(parseInteger(address.substr(colon + 1)).value_or(0) % 65536)};
}

} // namespace ringside
