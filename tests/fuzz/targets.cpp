#include "tests/fuzz/targets.h"

#include "agent/host/connections.h"
#include "agent/host/job_search.h"
#include "agent/host/nccl_build.h"
#include "core/analyse/autopsy.h"
#include "core/analyse/checks.h"
#include "core/analyse/expectation.h"
#include "core/analyse/experiments.h"
#include "core/analyse/meters.h"
#include "core/base/posix.h"
#include "core/cluster/slurm_resources.h"
#include "core/cluster/ssh_config.h"
#include "core/cluster/step_stream.h"
#include "core/config/commands.h"
#include "core/config/documents.h"
#include "core/config/host_import.h"
#include "core/config/variations.h"
#include "core/kubernetes/manifest.h"
#include "core/kubernetes/pods.h"
#include "core/protocol/relay_frames.h"
#include "core/protocol/step_lines.h"
#include "core/report/exports.h"
#include "core/report/html_report.h"
#include "core/tasks/importer.h"
#include "core/tools/mpirun_command.h"

#include <fstream>

namespace ringside::test {
namespace {

// The input as a file, so that it takes the same way in as a user's.
class InputFile {
public:
    InputFile() { std::filesystem::create_directories(m_folder); }
    ~InputFile()
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_folder, ignored);
    }
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    static Path holding(const std::string& name, std::string_view bytes)
    {
        static const InputFile one;
        std::filesystem::create_directories((one.m_folder / name).parent_path());
        std::ofstream(one.m_folder / name, std::ios::binary) << bytes;
        return one.m_folder / name;
    }

private:
    Path m_folder = std::filesystem::temp_directory_path() / ("ringside-fuzz-" + randomHex(6));
};

template <class T>
void requireKept(const T& before, const Result<T>& after, const std::string& saved)
{
    if (!after || !(*after == before))
        throw std::logic_error(compose("%1, saved as:\n%2", after ? "changed" : after.error().text(), saved));
}

std::size_t checkHosts(const std::vector<CheckedHost>& hosts)
{
    std::size_t results = 0;
    for (const bool quick : {false, true})
        results += runChecks({hosts, !quick, gibibyte, quick}).results.size();
    return results;
}

std::size_t fuzzProtocol(std::string_view bytes)
{
    std::size_t understood = 0;
    std::vector<CheckedHost> hosts;
    for (const std::string_view line : split(bytes, '\n')) {
        if (const auto message = decodeAgentMessage(line)) {
            understood += encode(*message).size();
            if (const auto* facts = std::get_if<HostFacts>(&*message))
                hosts.push_back({compose("node%1", hosts.size()), *facts, facts->inherited,
                                 facts->gpus.empty() ? std::vector<int>() : std::vector{0}});
        }
        if (const auto message = decodeDeskMessage(line))
            understood += encode(*message).size();
    }
    std::string wire(bytes);
    std::ignore = takeFrames(wire, [&](const Frame& frame) { understood += frame.bytes.size(); });
    return understood + (hosts.empty() ? 0 : checkHosts(hosts));
}

std::size_t fuzzLog(std::string_view bytes)
{
    const Result<RunState> run = importLogs({InputFile::holding("log", bytes)}, "", nullptr);
    return run ? summaryJson(prepareReport({*run}, true).runs).size() : 0;
}

// The input is cut into the files of one job wherever it holds `@@@@`.
std::size_t fuzzDumps(std::string_view bytes)
{
    Strings files;
    while (!bytes.empty() && files.size() < 8) {
        const std::size_t end = std::min(bytes.find("@@@@"), bytes.size());
        files.push_back(InputFile::holding(compose("job/trace_%1", files.size()), bytes.substr(0, end)));
        bytes.remove_prefix(std::min(end + 4, bytes.size()));
    }
    const Result<RunState> run = importLogs(files, "", nullptr);
    return run ? reportHtml(prepareReport({*run}, false)).size() : 0;
}

std::size_t fuzzKubernetes(const Json& objects, const std::string& printed)
{
    Profile profile;
    profile.scheduler.image = "train:1";
    const std::vector<ClusterNode> nodes = readNodes(objects, gpusInUse(printed), 0);
    std::size_t understood = chooseNodes(nodes, profile).valueOr({}).size() + podsOfJob(objects, "train").size();
    for (const Json& pod : objects) {
        std::ignore = std::tuple(troubleOfPod("p", pod), whyPodWaits(pod), containerRuns(pod));
        if (const auto manifest = makeManifest("r", nodes, pod, profile))
            understood += manifest->asList().size() + manifest->ownedBy("u").size();
    }
    return understood;
}

std::size_t fuzzScheduler(std::string_view bytes)
{
    const std::string text(bytes);
    std::size_t understood = gpusOfJob(text).size() + leavesOfNodes(text).size() + gpusInUse(text).size() +
                             listingOfNodes(text, "").nodes.size();
    std::ignore = cpusForEachGpu(text);
    for (const std::string_view line : split(bytes, '\n'))
        understood += rangesHold(splitLabel(line).second, 3) ? 1 : 0;
    const Json objects = Json::parse(text, nullptr, false);
    return understood + (objects.is_array() ? fuzzKubernetes(objects, text) : 0);
}

// What the agent reads on a host: a library, and a process's files.
std::size_t fuzzNode(std::string_view bytes)
{
    const Path process = InputFile::holding("proc/7/environ", bytes).parent_path();
    for (const char* file : {"stat", "cmdline", "cgroup", "net/tcp", "net/dev"})
        InputFile::holding(compose("proc/7/%1", file), bytes);
    std::ignore = std::tuple(bytesOfInterfaces(process), rasAddressIn(environmentOf(process)));
    return readNcclBuild(process / "environ").architectures.size() + readTcpTable(process).size() +
           findRanks(process.parent_path()).ranks.size();
}

std::size_t saveAndExport(const Profile& profile, const std::string& previous)
{
    for (const std::string& saved : {profileAsYaml(profile), profileAsYaml(profile, previous)})
        requireKept(profile, parseProfile(saved, "saved"), saved);
    std::ignore = parseVariations(profile.tuning.vary);
    return ringsideCommand(profile).size() + mpirunCommand({profile, {}}, 1).valueOr("").size();
}

std::size_t fuzzHosts(std::string_view bytes)
{
    const std::string text = normalizeText(bytes);
    std::size_t understood = jumpHostsOf(text).size();
    if (const auto hosts = importHosts(text, "hosts"); hosts && !hosts->empty()) {
        requireKept(*hosts, parseHostList(hostListAsYaml(*hosts), "saved"), hostListAsYaml(*hosts));
        understood += hostsAsLine(*hosts).size();
    }
    if (const auto preset = parsePreset(text, "preset")) {
        requireKept(*preset, parsePreset(presetAsYaml(*preset), "saved"), presetAsYaml(*preset));
        understood += preset->variables.size();
    }
    if (const auto profile = parseProfile(text, "profile"))
        understood += saveAndExport(*profile, text);
    if (const auto command = importCommand(text))
        understood += saveAndExport(command->profile, "");
    return understood;
}

std::size_t fuzzRun(std::string_view bytes)
{
    std::ignore = decodeDigest(bytes);
    const Result<RunState> run = loadRun(InputFile::holding(eventsFileName, bytes));
    if (!run)
        return 0;
    Concluded judged;
    judgeBandwidth(*run, judged);
    std::ignore = std::tuple(judgeMeters(*run), chooseExperiments(*run, {}), testKeyOf(*run),
                             smallTest(*run, run->profile()), ncclConf(*run), tunerCsv(*run));
    if (run->autopsy)
        std::ignore = std::pair(blameLinks(*run->autopsy), blameRanks(*run->autopsy));
    std::ignore = std::tuple(junitXml({*run}), prometheusText(*run), partsCsv({*run}));
    // The length chooses, since all four forms at once would take four times as long.
    const Report report = prepareReport(std::vector(1 + bytes.size() / 2 % 2, *run), bytes.size() % 2 == 0);
    return (reportHtml(report) + resultsCsv(report.runs) + summaryJson(report.runs.front())).size();
}

} // namespace

const std::map<std::string, FuzzTarget>& fuzzTargets()
{
    static const std::map<std::string, FuzzTarget> targets{
        {"protocol", fuzzProtocol},   {"log", fuzzLog},  {"hosts", fuzzHosts}, {"run", fuzzRun}, {"dumps", fuzzDumps},
        {"scheduler", fuzzScheduler}, {"node", fuzzNode}};
    return targets;
}

} // namespace ringside::test
