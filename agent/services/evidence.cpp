// The services that gather what a stuck job can tell: RAS, dumps through its pipe, stacks, and the kernel's Xid lines.

#include "agent/host/job_search.h"
#include "agent/host/ras_client.h"
#include "agent/host/sysfs.h"
#include "agent/services/service.h"

#include <fcntl.h>
#include <list>
#include <sys/stat.h>
#include <unistd.h>

namespace ringside {
namespace {

Path processPath(int pid)
{
    return Path("/proc") / std::to_string(pid);
}

Status sendFile(const std::string& name, std::string_view bytes)
{
    for (std::size_t at = 0; at < bytes.size(); at += mebibyte)
        RS_TRY(reply(EvidencePart{name, toHex(bytes.substr(at, mebibyte))}));
    return success;
}

// In a container, RAS knows the process by another number.
std::string ownPidOf(int pid)
{
    for (const std::string& line : splitWords(attribute(processPath(pid) / "status"), "\n"))
        if (line.starts_with("NSpid:"))
            return splitWords(line).back();
    return std::to_string(pid);
}

bool isSuspendedNow(int pid)
{
    const Strings stat = statOf(processPath(pid));
    return !stat.empty() && lower(stat.front()) == "t";
}

// A dump that was asked for. PyTorch does not answer, so its file has to change.
class PendingDump {
public:
    explicit PendingDump(const JobProcess& rank) : m_rank(rank.number)
    {
        const Path process = processPath(rank.pid);
        const auto pipe = dumpPipeOf(process);
        if (!pipe || isSuspendedNow(rank.pid))
            return;
        Variables environment = environmentOf(process);
        const std::string cache =
            environment["XDG_CACHE_HOME"].empty() ? environment["HOME"] + "/.cache" : environment["XDG_CACHE_HOME"];
        for (const std::string& prefix :
             {environment["TORCH_FR_DUMP_TEMP_FILE"], environment["TORCH_NCCL_DEBUG_INFO_TEMP_FILE"],
              cache + "/torch/comm_lib_trace_rank_", environment["HOME"] + "/.cache/torch/comm_lib_trace_rank_",
              environment["HOME"] + "/.cache/torch/nccl_trace_rank_", std::string("/tmp/nccl_trace_rank_")}) {
            const std::string name =
                prefix + (environment["TORCH_FR_DUMP_DYNAMIC_FILE_NAME"] == "1" ? "" : std::to_string(pipe->second));
            if (const Path path = process / (name.starts_with('/') ? "root" + name : "cwd/" + name); !prefix.empty())
                m_files[path] = changeOf(path);
        }
        if (const Fd trigger(open(pipe->first.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
            !trigger || !writeAll(trigger.get(), "1"))
            m_files.clear();
    }

    // True when there is nothing more to wait for.
    bool sendIfWritten()
    {
        for (auto& [path, seen] : m_files) {
            if (changeOf(path) == seen)
                continue;
            // It is whole when it ends as a pickle does, and has stopped growing.
            const std::string bytes = readFile(path, 256 * mebibyte).valueOr("");
            if (std::exchange(m_size, bytes.size()) == bytes.size() && bytes.ends_with('.'))
                return static_cast<bool>(sendFile(dumpName(m_rank), bytes));
        }
        return m_files.empty();
    }

private:
    static std::filesystem::file_time_type changeOf(const Path& path)
    {
        std::error_code missing;
        return std::filesystem::last_write_time(path, missing);
    }

    int m_rank;
    std::map<Path, std::filesystem::file_time_type> m_files;
    std::size_t m_size = 0;
};

class PendingStack {
public:
    PendingStack(const JobProcess& rank, bool pause, std::string& problem) : m_rank(rank.number), m_problem(&problem)
    {
        // It is often installed beside the job's Python.
        Variables environment = currentEnvironment();
        const Strings words = splitWords(rank.command);
        if (!words.empty() && words.front().starts_with('/') && ownsProcess(rank.pid))
            environment["PATH"] += ":" + Path(words.front()).parent_path().string();
        auto ends = socketPair();
        if (!ends || (pause && isSuspendedNow(rank.pid)))
            return;
        const int output = ends->second.get();
        if (startChild({{"py-spy", "dump", pause ? "--native" : "--nonblocking", "--pid", std::to_string(rank.pid)},
                        environment,
                        {-1, output, output},
                        true}))
            setNonBlocking((m_output = std::move(ends->first)).get());
        else
            problem = "py-spy is not installed";
    }

    bool sendIfWritten()
    {
        if (!m_output || (readSome(m_output.get(), m_text) && m_text.size() < mebibyte))
            return !m_output;
        if (contains(m_text, "\nThread "))
            return static_cast<bool>(sendFile(stackName(m_rank), m_text.substr(m_text.find("\nThread ") + 1)));
        *m_problem = excerpt(m_text.substr(0, m_text.find('\n')), 200);
        return true;
    }

private:
    // Root must not run a program from another user's folder.
    static bool ownsProcess(int pid)
    {
        struct stat facts {};
        return stat(processPath(pid).c_str(), &facts) == 0 && facts.st_uid == geteuid();
    }

    int m_rank;
    std::string* m_problem;
    Fd m_output;
    std::string m_text;
};

// Those since the job began.
std::optional<std::string> xidLines(const JobProcess& rank)
{
    constexpr std::size_t startTimeField = 19;
    const Fd log(open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    const Strings stat = statOf(processPath(rank.pid));
    if (!log || stat.size() <= startTimeField)
        return std::nullopt;
    const double sinceUs =
        parseReal(stat[startTimeField]).value_or(0) / static_cast<double>(sysconf(_SC_CLK_TCK)) * 1e6;
    std::string lines;
    std::string record(8 * kibibyte, '\0');
    for (ssize_t count = 0;
         (count = read(log.get(), record.data(), record.size())) > 0 || (count < 0 && errno == EPIPE);) {
        const std::string_view text(record.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        const std::vector<std::string_view> fields = split(text.substr(0, text.find(';')), ',');
        if (contains(text, "Xid") && fields.size() > 2 && parseReal(fields[2]) >= sinceUs &&
            lines.size() < 64 * kibibyte)
            lines.append(split(text.substr(text.find(';') + 1), '\n').front()).append("\n");
    }
    return lines;
}

} // namespace

// Jobs share the port, and the kernel chooses which process answers. A suspended one never does.
Status serve(const AskRas& order, Orders&)
{
    const Path process = processPath(order.pids.at(0));
    const auto [host, port] = rasAddressIn(environmentOf(process));
    for (const auto start = Clock::now(); secondsSince(start) < 1; std::this_thread::sleep_for(Milliseconds(50))) {
        const std::string report = askRas(process, host, port, {"SET FORMAT json"}, "VERBOSE STATUS");
        const bool json = contains(report, "\"communicators\"");
        const auto isListed = [&](int pid) { return contains(report, compose("\"pid\": %1,", ownPidOf(pid))); };
        if (json ? std::ranges::any_of(order.pids, isListed) : !report.empty()) {
            RS_TRY(sendFile(json ? "ras.json" : "ras.txt", report + "\n"));
            break;
        }
    }
    return reply(RasAsked{});
}

Status serve(const GatherEvidence& order, Orders&)
{
    // PyTorch looks at its pipe once a second, and for its first dump it imports what resolves the stacks.
    const double patienceSeconds = order.pause ? 12 : 7;
    Gathered gathered{unixSecondsNow()};
    std::list<PendingDump> dumps;
    std::list<PendingStack> stacks;
    for (const JobProcess& rank : order.processes) {
        dumps.emplace_back(rank);
        if (contains(lower(rank.command), "python") || rank.torch)
            stacks.emplace_back(rank, order.pause, gathered.stackProblem);
    }
    const std::optional<std::string> xids = xidLines(order.processes.at(0));
    gathered.kernelLogRead = xids.has_value();
    RS_TRY(sendFile(kernelLogName, xids.value_or("")));
    for (const auto start = Clock::now();
         secondsSince(start) < patienceSeconds && !(dumps.empty() && stacks.empty());) {
        std::this_thread::sleep_for(Milliseconds(20));
        dumps.remove_if([](PendingDump& dump) { return dump.sendIfWritten(); });
        stacks.remove_if([](PendingStack& stack) { return stack.sendIfWritten(); });
    }
    return reply(gathered);
}

} // namespace ringside
