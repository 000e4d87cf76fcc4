#include "core/base/files.h"
#include "core/base/shell_words.h"
#include "core/config/commands.h"
#include "core/config/job_script.h"
#include "core/config/settings.h"
#include "core/config/test_flags.h"

namespace ringside {
namespace {

std::optional<Collective> collectiveOfProgram(const std::string& word)
{
    const std::string name = Path(word).filename();
    const std::size_t suffix = name.find("_perf");
    return suffix == std::string::npos || contains(word, "=") || contains(name, ".")
               ? std::nullopt
               : enumFromName<Collective>(name.substr(0, suffix));
}

bool isOsuProgram(const std::string& word)
{
    return Path(word).filename().native().starts_with("osu_") && !contains(word, "=") && !Path(word).has_extension();
}

bool isAssignment(const std::string& word)
{
    return contains(word, "=") && checkVariableName(word.substr(0, word.find('=')));
}

// Walks over words that may be "-n 4", "-n4" or "--ntasks=4".
class Words {
public:
    explicit Words(std::span<const std::string> words) : m_words(words.begin(), words.end()) {}

    [[nodiscard]] bool done() const { return m_next >= m_words.size(); }
    [[nodiscard]] bool atValue() const
    {
        return !done() && !m_words[m_next].starts_with('-') && !m_words[m_next].starts_with('$');
    }
    std::string take() { return done() ? std::string() : m_words[m_next++]; }

    std::string takeOption()
    {
        const std::string word = take();
        const bool gluedNumber = word.size() > 2 && word[0] == '-' && isLetter(word[1]) && isDigit(word[2]);
        const std::size_t end = gluedNumber ? 2 : word.starts_with("--") ? word.find('=') : std::string::npos;
        if (end != std::string::npos)
            m_words[--m_next] = word.substr(gluedNumber ? end : end + 1);
        return word.substr(0, end);
    }

private:
    Strings m_words;
    std::size_t m_next = 0;
};

class CommandImporter {
public:
    Result<ImportedCommand> run(const JobScript& script)
    {
        const Strings& words = script.words;
        const auto program = std::ranges::find_if(words, isBenchmarkProgram);
        if (program == words.end())
            return fail("there is no nccl-tests program, such as all_reduce_perf, and no OSU one in this command");
        m_imported.notes = script.notes;
        profile().sweep.collectives = {collectiveOfProgram(*program).value_or(Collective::AllReduce)};
        profile().ranks.backend = isOsuProgram(*program) ? BackendKind::Auto : BackendKind::Nccl;
        for (const std::string& assignment : script.exported)
            RS_TRY(readVariable(assignment));
        RS_TRY(readLauncher(Words(script.directives), true));
        m_batch = !script.directives.empty();
        m_nodes = m_nodes != 0 ? m_nodes : std::clamp(script.workers, 0, static_cast<int>(maxHosts));
        // The command's own count of processes wins over the job's.
        const int perHostOfJob =
            std::max(std::exchange(m_processesPerHost, 0), std::clamp(script.slotsPerWorker, 0, 256));
        const int processesOfJob = std::exchange(m_processes, 0);
        RS_TRY(readLauncher(Words({words.begin(), program}), false));
        if (m_processesPerHost == 0 && (m_processes == 0 || m_nodes == 0))
            m_processesPerHost = perHostOfJob;
        m_processes = m_processes != 0 ? m_processes : processesOfJob;
        if (!m_leftOut.empty())
            note("these have no counterpart, and were left out: %1", excerpt(join(m_leftOut, ", "), 1000));
        RS_TRY(isOsuProgram(*program) ? readOsu(*program, {program + 1, words.end()})
                                      : readTest(Words({program + 1, words.end()})));
        RS_TRY(placeRanks());
        readSplit();
        return m_imported;
    }

private:
    Profile& profile() { return m_imported.profile; }

    template <class... Arguments>
    void note(std::string_view pattern, const Arguments&... arguments)
    {
        m_imported.notes.push_back(phrase(pattern, arguments...));
    }

    Status readVariable(const std::string& assignment)
    {
        const std::string name = assignment.substr(0, assignment.find('='));
        if (contains(assignment, "$") || contains(assignment, "`"))
            addOnce(m_imported.notes, phrase("%1 was left out: its value needs a shell to expand it", name));
        else if (contains(assignment, "="))
            return assignVariable(profile().variables, assignment);
        else if (!profile().variables.contains(spelledForNccl(name)))
            note("%1 was left out: the command passes it on without giving its value", name);
        return success;
    }

    int count(const std::string& option, const std::string& text)
    {
        const auto number = parseInteger(text);
        m_countUnknown = m_countUnknown || !number;
        if (!number || *number < 1 || *number > 1000000)
            note("%1 %2 was left out: it is not a number", option, excerpt(text));
        return number && *number >= 1 && *number <= 1000000 ? static_cast<int>(*number) : 0;
    }

    // A host that is named twice gets two ranks.
    Status addHosts(const std::string& list, bool slurm)
    {
        if (contains(list, "$")) {
            note("the hosts (%1) were left out: they need a shell to expand them", excerpt(list));
            m_hostsUnknown = true;
            return success;
        }
        Hosts& hosts = profile().hosts;
        for (const std::string& entry : splitWords(list, slurm ? "" : ",")) {
            for (HostSpec host : RS_TRY(parseHostLine(entry, NumberAfterColon::UsuallySlots))) {
                host.slotCount = slurm ? 0 : std::max(host.slotCount, 1);
                // A launcher knows a host by its name alone, so the port is left out.
                if (HostSpec* known = RS_TRY(m_hostIndex.findOrAppend(hosts, host, 0)))
                    known->slotCount += host.slotCount;
            }
        }
        return success;
    }

    Status readLauncherOption(const std::string& option, Words& words, bool slurm)
    {
        const std::string name = option.substr(std::min(option.find_first_not_of('-'), option.size()));
        const auto is = [&](std::initializer_list<const char*> names) { return has(names, name); };
        if (is({"np", "n", "ntasks"})) {
            m_processes = count(option, words.take());
        } else if (is({"nodes"}) || (slurm && name == "N")) {
            m_nodes = count(option, words.take());
        } else if (is({"N", "npernode", "ppn", "perhost", "ntasks-per-node"})) {
            m_processesPerHost = count(option, words.take());
        } else if (is({"map-by"})) {
            const std::string rule = words.take();
            if (const Strings parts = splitWords(rule, ":");
                parts.size() > 2 && parts[0] == "ppr" && parts[2] == "node")
                m_processesPerHost = count(option, parts[1]);
            else
                m_leftOut.push_back(compose("%1 %2", option, excerpt(rule)));
        } else if (is({"H", "host", "hosts", "w", "nodelist"})) {
            return addHosts(words.take(), slurm);
        } else if (is({"hostfile", "machinefile", "f", "F", "nodefile"})) {
            const std::string file = words.take();
            if (contains(file, "$"))
                return addHosts(file, slurm);
            profile().hostFile = file;
        } else if (name == "x" && !slurm) {
            return readVariable(words.take());
        } else if (is({"genv", "env"})) {
            const std::string first = words.take();
            return readVariable(contains(first, "=") ? first : first + "=" + words.take());
        } else if (name == "export") {
            for (const std::string& entry : splitWords(words.take(), ","))
                RS_TRY(entry == "ALL" || entry == "NONE" ? success : readVariable(entry));
        } else if (slurm && is({"p", "partition", "A", "account", "t", "time", "gpus-per-node", "gres", "jobid",
                                "container-image", "container-mounts"})) {
            readSlurmOption(name, option, words.take());
        } else {
            Strings spelled{option};
            for (int most = name.ends_with("mca") ? 2 : 1; most > 0 && words.atValue() && !takesNoValue(name); --most)
                spelled.push_back(excerpt(words.take(), 120));
            m_leftOut.push_back(join(spelled, " "));
        }
        return success;
    }

    static bool takesNoValue(const std::string& name)
    {
        return has(std::array{"exclusive", "allow-run-as-root", "tag-output", "oversubscribe", "l", "label", "u",
                              "unbuffered", "overlap", "report-bindings", "v"},
                   name);
    }

    void readSlurmOption(const std::string& name, const std::string& option, const std::string& value)
    {
        const std::map<std::string, const char*> keys{{"p", "partition"},
                                                      {"A", "account"},
                                                      {"t", "time"},
                                                      {"gres", "gpus_per_node"},
                                                      {"container-image", "image"},
                                                      {"container-mounts", "mounts"}};
        const Setting* setting = findSetting(keys.contains(name) ? keys.at(name) : name);
        const bool gpus = setting->key == "gpus_per_node";
        if (contains(value, "$") || (name == "gres" && !value.starts_with("gpu")) ||
            !setting->set(profile(), gpus ? value.substr(value.rfind(':') + 1) : value))
            m_leftOut.push_back(compose("%1 %2", option, excerpt(value)));
    }

    Status readLauncher(Words words, bool slurm)
    {
        while (!words.done()) {
            const std::string word = words.takeOption();
            const std::string program = Path(word).filename();
            slurm = program == "srun" || program == "salloc" || (slurm && !program.starts_with("mpi"));
            m_srun = m_srun || program == "srun";
            if (word.starts_with('-')) {
                RS_TRY(readLauncherOption(word, words, slurm));
            } else if (isAssignment(word) && word.substr(0, word.find('=')) == upper(word.substr(0, word.find('=')))) {
                RS_TRY(readVariable(word));
            } else if (word.starts_with('$') && word.size() > 1 && !contains(word, "/")) {
                note("%1 was left out: its value needs a shell to expand it", excerpt(word));
            } else if (!contains(word, "$") &&
                       !has(std::array{"mpirun", "mpiexec", "srun", "salloc", "env", "sudo", "bash", "sh", "#"},
                            program) &&
                       !word.ends_with('#')) {
                m_leftOut.push_back(excerpt(word));
            }
        }
        return success;
    }

    Status readTest(Words words)
    {
        TestFlags flags;
        while (!words.done()) {
            const std::string option = words.takeOption();
            if (option == ":") {
                note("only the part before the colon was read");
                break;
            }
            if (!option.starts_with('-')) {
                note(contains(option, "$") ? translatable("%1 was left out: its value needs a shell to expand it")
                                           : translatable("%1 was left out"),
                     excerpt(option));
                continue;
            }
            const std::string value = words.take();
            const Setting* setting = findSettingByFlag(option);
            if (contains(value, "$") || contains(value, "`"))
                note("%1 was left out: its value needs a shell to expand it", compose("%1 %2", option, excerpt(value)));
            else if (findTestFlag(option) != nullptr)
                RS_TRY(flags.apply(profile(), option, value));
            else if (setting == nullptr)
                note("%1 %2 was left out: Ringside has nothing like it", option, excerpt(value));
            else if (const Status status = setting->set(profile(), value); !status)
                return at(option, status.error());
            m_gpusUnknown = m_gpusUnknown || (option == "-g" && !parseInteger(value));
        }
        for (const auto* notes : {&flags.notes, &flags.refusals})
            m_imported.notes.insert(m_imported.notes.end(), notes->begin(), notes->end());
        m_gpusPerProcess = std::max(flags.gpusPerProcess, 1);
        if (m_gpusPerProcess > 1)
            note("Ringside runs one process for each GPU; the command ran %1 GPUs in one", m_gpusPerProcess);
        return success;
    }

    Status readOsu(const Path& program, Strings arguments)
    {
        profile().tool.kind = Tool::Osu;
        profile().tool.tests = program.filename();
        profile().tool.path = program.is_absolute() ? program.parent_path().string() : "";
        const std::optional<std::string> accelerator = dropAccelerator(arguments);
        Strings letters;
        Strings others;
        for (Words words(arguments); !words.done();) {
            const std::string word = words.takeOption();
            const std::map<std::string, const char*> keys{
                {"-i", "iterations"}, {"--iterations", "iterations"}, {"-x", "warmup"}, {"--warmup", "warmup"}};
            if (word.starts_with('>') || word.starts_with("2>"))
                break;
            if (has(std::array{"H", "D", "M", "MH", "MD"}, word)) {
                letters.push_back(word == "M" ? "MH" : word);
            } else if (word == "-m" || word == "--message-size") {
                const std::string range = words.take();
                const std::size_t colon = range.find(':');
                RS_TRY(findSetting("min_bytes")
                           ->set(profile(), colon == std::string::npos || colon == 0 || range.starts_with("0:")
                                                ? "1"
                                                : range.substr(0, colon)));
                RS_TRY(findSetting("max_bytes")->set(profile(), range.ends_with(':') ? "4M" : range.substr(colon + 1)));
                profile().sweep.stepFactor = 2;
            } else if (keys.contains(word)) {
                RS_TRY(findSetting(keys.at(word))->set(profile(), words.take()));
            } else {
                others.push_back(word);
            }
        }
        const bool pair = has(std::array{"osu_bw", "osu_bibw", "osu_latency"}, profile().tool.tests);
        if (accelerator && pair && !letters.empty())
            note("--accelerator was left out: the buffer letters imply it, and with both and a managed buffer OSU 5.8 "
                 "crashes");
        else if (accelerator && pair)
            note(
                "--accelerator became the buffer letters: without letters OSU measures host memory under a CUDA title");
        profile().tool.buffers =
            letters.empty() && accelerator ? (*accelerator == "managed" ? "MD" : "D") : join(letters, " ");
        profile().tool.arguments = shellJoin(others);
        return findSetting("buffers")->set(profile(), std::string(profile().tool.buffers));
    }

    Status placeRanks()
    {
        Hosts& hosts = profile().hosts;
        const bool elsewhere = !profile().hostFile.empty() || m_hostsUnknown || m_batch || (m_srun && m_processes == 0);
        if (m_nodes == 0 && m_processesPerHost != 0)
            m_nodes = (m_processes + m_processesPerHost - 1) / m_processesPerHost;
        const int nodes = !hosts.empty() ? static_cast<int>(hosts.size()) : m_nodes != 0 || elsewhere ? m_nodes : 1;
        const bool even =
            std::ranges::all_of(hosts, [&](const HostSpec& host) { return host.slotCount == hosts[0].slotCount; });
        int perHost = m_processesPerHost;
        if (perHost == 0 && even && nodes != 0 && (m_processes != 0 || !m_countUnknown))
            perHost = m_processes != 0 ? (m_processes + nodes - 1) / nodes
                      : hosts.empty()  ? 1
                                       : std::max(hosts[0].slotCount, 1);
        if (m_processesPerHost == 0 && nodes > 1 && !hosts.empty() && m_processes != 0 && perHost != 0 &&
            hosts[0].slotCount > perHost)
            note("the %1 processes are spread evenly over the hosts; Open MPI would fill the first host's slots first",
                 m_processes);
        if (perHost == 0 && m_processes != 0 && hosts.empty())
            note("the command starts %1 processes, and does not say how many on a host; there will be one for each GPU",
                 m_processes);
        profile().ranks.perHost = m_gpusUnknown ? 0 : std::min(std::min(perHost, 256) * m_gpusPerProcess, 256);
        for (HostSpec& host : hosts) {
            const std::int64_t slots = perHost != 0 ? 0 : std::int64_t{host.slotCount} * m_gpusPerProcess;
            if (const Status status = setHostField(host, "slots", slots != 0 ? std::to_string(slots) : ""); !status)
                return at(host.name, status.error());
        }
        if (!hosts.empty())
            profile().hostFile.clear();
        if (profile().scheduler.image.empty() && !profile().slurm.mounts.empty())
            note("%1 was left out", "--container-mounts " + std::exchange(profile().slurm.mounts, {}));
        if (m_batch || profile().slurm != SlurmSettings() || profile().scheduler != SchedulerSettings() ||
            (m_srun && hosts.empty() && profile().hostFile.empty())) {
            profile().access.transport = "slurm";
            profile().scheduler.nodes = hosts.empty() ? m_nodes : 0;
            if (profile().variables.erase("CUDA_VISIBLE_DEVICES") != 0)
                note("%1 was left out", "CUDA_VISIBLE_DEVICES");
        } else if (hosts.empty() && profile().hostFile.empty() && m_nodes > 1) {
            note("the command asks for %1 nodes without naming them; add the hosts", m_nodes);
        }
        return success;
    }

    void readSplit()
    {
        for (const char* name : {"NCCL_TESTS_SPLIT", "NCCL_TESTS_SPLIT_MASK"}) {
            const auto entry = profile().variables.extract(name);
            if (!entry)
                continue;
            const std::string rule = upper(replaceAll(entry.mapped(), " ", ""));
            const int ranks = profile().ranks.perHost;
            const auto is = [&](std::initializer_list<const char*> forms, int number) {
                return std::ranges::any_of(forms,
                                           [&](const char* form) { return rule == form + std::to_string(number); });
            };
            if (is({"MOD", "%"}, ranks) || is({"AND", "AND0X", "&", "&0X", "0X", ""}, ranks - 1))
                profile().ranks.split = Split::Rail;
            else if (is({"DIV", "/"}, ranks))
                profile().ranks.split = Split::Node;
            else if (!is({"0X", "", "OR0X", "AND0X"}, 0))
                note("%1=%2 was left out: Ringside splits by rail or by node", name, excerpt(entry.mapped()));
        }
    }

    ImportedCommand m_imported;
    HostIndex m_hostIndex;
    int m_processes = 0;
    int m_processesPerHost = 0;
    int m_nodes = 0;
    int m_gpusPerProcess = 1;
    Strings m_leftOut;
    bool m_batch = false;
    bool m_srun = false;
    bool m_countUnknown = false;
    bool m_hostsUnknown = false;
    bool m_gpusUnknown = false;
};

// Its values are not shell words: all that follows the equals sign counts.
std::optional<Variables> readNcclConf(const std::string& text)
{
    Variables variables;
    for (std::string line : splitWords(text, "\n")) {
        if (line.starts_with("export "))
            line = replaceAll(replaceAll(line.substr(7), "\"", ""), "'", "");
        if (!line.starts_with('#') &&
            (contains(line, "_perf") || contains(line, "$") || !assignVariable(variables, line)))
            return std::nullopt;
    }
    const bool ofNccl =
        std::ranges::any_of(variables, [](const auto& variable) { return variable.first.starts_with("NCCL_"); });
    return ofNccl ? std::optional(variables) : std::nullopt;
}

} // namespace

std::optional<std::string> dropAccelerator(Strings& arguments)
{
    const auto option = std::ranges::find_if(
        arguments, [](const std::string& word) { return word.starts_with("-d") || word.starts_with("--acc"); });
    if (option == arguments.end())
        return std::nullopt;
    const bool glued =
        contains(*option, "=") || (option->size() > 2 && option->starts_with("-d")) || option + 1 == arguments.end();
    std::string value = !glued ? option[1] : option->substr(contains(*option, "=") ? option->find('=') + 1 : 2);
    arguments.erase(option, option + (glued ? 1 : 2));
    return value;
}

Result<ImportedCommand> importCommand(std::string_view text)
{
    const std::string normal = replaceAll(normalizeText(text), "\xc2\xa0", " ");
    if (contains(normal, {"\0", 1}))
        return fail("a value cannot hold a NUL byte");
    const bool manifest = contains(normal, "apiVersion:") && contains(normal, "kind:") && !normal.starts_with("#!");
    const auto script = manifest ? readJobManifest(normal) : readJobScript(normal);
    if (const auto variables = !script || script->words.empty() ? readNcclConf(normal) : std::nullopt)
        return ImportedCommand{{.variables = *variables}, {}};
    return CommandImporter().run(RS_TRY(script));
}

} // namespace ringside
