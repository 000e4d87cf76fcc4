#include "core/base/files.h"
#include "core/base/shell_words.h"
#include "core/config/commands.h"
#include "core/config/settings.h"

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

bool isBenchmark(const std::string& word)
{
    return collectiveOfProgram(word) || isOsuProgram(word);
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
    Result<ImportedCommand> run(const std::vector<Strings>& commands)
    {
        for (const Strings& words : commands) {
            const auto program = std::ranges::find_if(words, isBenchmark);
            if (program == words.end()) {
                if (has(words, "export") || std::ranges::all_of(words, isAssignment))
                    for (const std::string& word : words)
                        RS_TRY(isAssignment(word) ? readVariable(word) : success);
                continue;
            }
            profile().sweep.collectives = {collectiveOfProgram(*program).value_or(Collective::AllReduce)};
            profile().ranks.backend = isOsuProgram(*program) ? BackendKind::Auto : BackendKind::Nccl;
            RS_TRY(readLauncher(Words({words.begin(), program})));
            RS_TRY(isOsuProgram(*program) ? readOsu(*program, {program + 1, words.end()})
                                          : readTest(Words({program + 1, words.end()})));
            RS_TRY(placeRanks());
            readSplit();
            return m_imported;
        }
        return fail("there is no nccl-tests program, such as all_reduce_perf, and no OSU one in this command");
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
            note("%1 was left out: its value needs a shell to expand it", name);
        else if (contains(assignment, "="))
            return assignVariable(profile().variables, assignment);
        else if (!profile().variables.contains(spelledForNccl(name)))
            note("%1 was left out: the command passes it on without giving its value", name);
        return success;
    }

    int count(const std::string& option, const std::string& text)
    {
        const auto number = parseInteger(text);
        if (!number || *number < 1 || *number > 1000000)
            note("%1 %2 was left out: it is not a number", option, excerpt(text));
        return number && *number >= 1 && *number <= 1000000 ? static_cast<int>(*number) : 0;
    }

    // A host that is named twice gets two ranks.
    Status addHosts(const std::string& list, bool slurm)
    {
        if (contains(list, "$")) {
            note("the hosts (%1) were left out: they need a shell to expand them", excerpt(list));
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
            if (const Strings parts = splitWords(words.take(), ":");
                parts.size() > 2 && parts[0] == "ppr" && parts[2] == "node")
                m_processesPerHost = count(option, parts[1]);
        } else if (is({"H", "host", "hosts", "w", "nodelist"})) {
            return addHosts(words.take(), slurm);
        } else if (is({"hostfile", "machinefile", "f", "F", "nodefile"})) {
            profile().hostFile = words.take();
        } else if (name == "x" && !slurm) {
            return readVariable(words.take());
        } else if (is({"genv", "env"})) {
            const std::string first = words.take();
            return readVariable(contains(first, "=") ? first : first + "=" + words.take());
        } else if (name == "export") {
            for (const std::string& entry : splitWords(words.take(), ","))
                RS_TRY(entry == "ALL" || entry == "NONE" ? success : readVariable(entry));
        } else if (is({"mca", "gmca", "prtemca"})) {
            words.take();
            words.take();
        }
        return success;
    }

    Status readLauncher(Words words)
    {
        for (bool slurm = false; !words.done();) {
            const std::string word = words.takeOption();
            slurm = slurm || Path(word).filename() == "srun";
            if (word.starts_with('-')) {
                RS_TRY(readLauncherOption(word, words, slurm));
            } else if (isAssignment(word) && word.substr(0, word.find('=')) == upper(word.substr(0, word.find('=')))) {
                RS_TRY(readVariable(word));
            }
        }
        return success;
    }

    Status readTest(Words words)
    {
        while (!words.done()) {
            const std::string option = words.takeOption();
            if (option == ":")
                note("only the part before the colon was read");
            if (!option.starts_with('-'))
                break; // a redirection
            const std::string value = words.take();
            const Setting* setting = findSettingByFlag(option);
            if (has(std::array{"-g", "--ngpus", "-t", "--nthreads"}, option))
                m_gpusPerProcess = std::min(m_gpusPerProcess * std::max(count(option, value), 1), 256);
            else if (setting == nullptr || contains(value, "$"))
                note("%1 %2 was left out: Ringside has nothing like it", option, excerpt(value));
            else if (const Status status = setting->set(profile(), value); !status)
                return at(option, status.error());
        }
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
        const bool elsewhere = !profile().hostFile.empty();
        const int nodes = !hosts.empty() ? static_cast<int>(hosts.size()) : m_nodes != 0 || elsewhere ? m_nodes : 1;
        const bool even =
            std::ranges::all_of(hosts, [&](const HostSpec& host) { return host.slotCount == hosts[0].slotCount; });
        int perHost = m_processesPerHost;
        if (perHost == 0 && even && nodes != 0)
            perHost = m_processes != 0 ? (m_processes + nodes - 1) / nodes
                      : hosts.empty()  ? 1
                                       : std::max(hosts[0].slotCount, 1);
        if (m_processesPerHost == 0 && nodes > 1 && !hosts.empty() && m_processes != 0 && perHost != 0 &&
            hosts[0].slotCount > perHost)
            note("the %1 processes are spread evenly over the hosts; Open MPI would fill the first host's slots first",
                 m_processes);
        profile().ranks.perHost = std::min(std::min(perHost, 256) * m_gpusPerProcess, 256);
        for (HostSpec& host : hosts) {
            const std::int64_t slots = perHost != 0 ? 0 : std::int64_t{host.slotCount} * m_gpusPerProcess;
            if (const Status status = setHostField(host, "slots", slots != 0 ? std::to_string(slots) : ""); !status)
                return at(host.name, status.error());
        }
        if (!hosts.empty())
            profile().hostFile.clear();
        else if (!elsewhere && m_nodes > 1)
            note("the command asks for %1 nodes without naming them; add the hosts", m_nodes);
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
};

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
    // Only up to the command's own last line: the output that may follow it is not shell text.
    const std::string normal = replaceAll(normalizeText(text), "\xc2\xa0", " ");
    std::string script;
    bool found = false;
    for (std::string_view line : split(normal, '\n')) {
        if (line.starts_with("# ") && (contains(line, "_perf") || contains(line, "run ")))
            line.remove_prefix(2); // root's prompt
        if (contains(line, {"\0", 1}))
            return fail("a value cannot hold a NUL byte");
        script.append(line).append("\n");
        found = found || std::ranges::any_of(splitWords(line), isBenchmark);
        if (found && !trim(line).ends_with('\\'))
            break;
    }
    return CommandImporter().run(RS_TRY(splitShellCommands(script)));
}

} // namespace ringside
