#include "core/config/job_script.h"

#include "core/base/files.h"
#include "core/base/shell_words.h"
#include "core/config/shell_expansion.h"
#include "core/protocol/collective.h"

#include <algorithm>
#include <set>

namespace ringside {
namespace {

using ShellValues = std::map<std::string, std::string>;

// What Slurm would give the script, as far as its own lines decide.
ShellValues slurmVariables(const Strings& directives)
{
    const std::multimap<std::string, const char*> names{{"--nodes", "SLURM_JOB_NUM_NODES"},
                                                        {"--nodes", "SLURM_NNODES"},
                                                        {"-N", "SLURM_JOB_NUM_NODES"},
                                                        {"-N", "SLURM_NNODES"},
                                                        {"--ntasks", "SLURM_NTASKS"},
                                                        {"-n", "SLURM_NTASKS"},
                                                        {"--ntasks-per-node", "SLURM_NTASKS_PER_NODE"},
                                                        {"--gpus-per-node", "SLURM_GPUS_PER_NODE"},
                                                        {"--cpus-per-task", "SLURM_CPUS_PER_TASK"}};
    const Strings words = splitWords(join(directives, " "), " =");
    ShellValues values;
    for (std::size_t i = 0; i + 1 < words.size(); ++i)
        for (auto [name, end] = names.equal_range(words[i]); name != end; ++name)
            values[name->second] = words[i + 1];
    return values;
}

class ScriptWalker {
public:
    ScriptWalker(JobScript& script, ShellValues values, int depth)
        : m_script(script), m_values(std::move(values)), m_depth(depth)
    {
    }

    Status walk(const std::string& text)
    {
        ShellReader reader(text, m_values);
        int others = 0;
        for (bool conditional = false; !reader.done();) {
            const Result<Strings> words = reader.nextCommand();
            if (!m_script.words.empty()) { // what follows may be pasted output, which is no shell text
                others +=
                    words && words->size() > 2 && runsBenchmark(*words) && !words->front().starts_with('.') ? 1 : 0;
                continue;
            }
            const Strings command = withoutKeywords(RS_TRY(words));
            RS_TRY(follow(command, conditional));
            if (!command.empty() && command.front() == ":") // as in : ${NAME:=value}
                m_values.insert(reader.defaultsTaken.begin(), reader.defaultsTaken.end());
            m_defaults.merge(reader.defaultsTaken);
            reader.defaultsTaken.clear();
            if (reader.separator() == ";;")
                leaveBranch();
            conditional = reader.separator() == "||" || (reader.separator() == "&&" && !command.empty() &&
                                                         has(std::array{"[", "[[", "test"}, command.front()));
        }
        if (others != 0)
            m_script.notes.push_back(phrase("only the first test was read; more follow it: %1", others));
        for (const auto& [name, value] : m_defaults)
            if (!value.empty() && !contains(value, "$") &&
                contains(join(m_script.words, " ") + join(m_script.exported, " "), value))
                m_script.notes.push_back(
                    phrase("$%1 has no value here, so the script's default was taken: %2", name, excerpt(value)));
        return success;
    }

private:
    static bool runsBenchmark(const Strings& words)
    {
        return !words.empty() && std::ranges::any_of(words, isBenchmarkProgram) &&
               !has(std::array{"echo",  "printf",  "[",    "[[",   "test",  "ls",    "ldd",     "cp",
                               "scp",   "mv",      "rm",   "make", "chmod", "which", "command", "for",
                               "pkill", "killall", "grep", "cd",   "mkdir", "sbcast"},
                    words.front());
    }

    // What a branch assigned is unknown after it.
    void leaveBranch()
    {
        if (!m_branches.empty())
            for (const std::string& name : std::exchange(m_branches.back(), {}))
                m_values[name] = "$" + name;
    }

    Strings withoutKeywords(Strings words)
    {
        while (!words.empty() && has(std::array{"if", "then", "elif", "else", "fi", "case", "esac", "do", "{", "!",
                                                "time", "exec", "eval"},
                                     words.front())) {
            const std::string keyword = words.front();
            words.erase(words.begin());
            if (keyword == "if" || keyword == "case")
                m_branches.emplace_back();
            else if (has(std::array{"elif", "else", "fi", "esac"}, keyword))
                leaveBranch();
            if ((keyword == "fi" || keyword == "esac") && !m_branches.empty())
                m_branches.pop_back();
            if (keyword == "eval")
                words = splitWords(join(words, " "));
        }
        return words;
    }

    Status assign(const std::string& word, bool conditional)
    {
        const std::size_t equals = word.find('=');
        const bool appending = word[equals - 1] == '+';
        const std::string name = word.substr(0, equals - (appending ? 1 : 0));
        std::string& value = m_values[name];
        value = conditional ? "$" + name : (appending ? value : "") + word.substr(equals + 1);
        if (!m_branches.empty())
            m_branches.back().insert(name);
        m_bytes += value.size();
        return m_bytes > maxTextFileBytes * 4 ? Status(fail("the script's variables grow too long")) : success;
    }

    Status follow(const Strings& words, bool conditional)
    {
        if (words.empty())
            return success;
        const std::string& first = words.front();
        const bool exporting = first == "export" || (first == "declare" && has(words, "-x"));
        if (exporting || has(std::array{"local", "declare", "readonly"}, first) ||
            std::ranges::all_of(words, isShellAssignment)) {
            for (const std::string& word : words) {
                RS_TRY(isShellAssignment(word) ? assign(word, conditional) : success);

                if ((exporting && &word != &first && !word.starts_with('-')) || word.starts_with("NCCL_"))
                    noteExport(word.substr(0, word.find_first_of("+=")), exporting);
            }
        } else if (first == "unset") {
            for (const std::string& name : words) {
                m_values.erase(name);
                m_exported.erase(name);
            }
        } else if (first == "for" && words.size() > 3 && words[2] == "in") {
            m_values[words[1]] = contains(words[3], "{") ? "$" + words[1] : words[3];
            m_loops[words[1]] = join({words.begin() + 3, words.end()}, " ");
        } else if (has(std::array{"module", "ml", "source", ".", "conda", "spack"}, first) && !has(words, "purge") &&
                   !has(words, "list")) {
            m_setup.push_back(join(words, " "));
        } else {
            return start(words);
        }
        return success;
    }

    void noteExport(const std::string& name, bool exporting) { (exporting ? m_exported : m_unexported).insert(name); }

    Status start(const Strings& words)
    {
        const auto inner = std::ranges::adjacent_find(words, [](const std::string& option, const std::string& text) {
            return option.starts_with('-') && option.ends_with('c') && option.size() < 6 && contains(text, " ") &&
                   (contains(text, "_perf") || contains(text, "osu_") || contains(text, "$"));
        });
        if (inner != words.end() && m_depth < 4) {
            ScriptWalker nested(m_script, m_values, m_depth + 1);
            RS_TRY(nested.walk(inner[1]));
            if (!m_script.words.empty())
                m_script.words.insert(m_script.words.begin(), words.begin(), inner - (inner != words.begin() ? 1 : 0));
        } else if (runsBenchmark(words)) {
            m_script.words = words;
        }
        if (!m_script.words.empty())
            describeSurroundings();
        return success;
    }

    void describeSurroundings()
    {
        Strings exported;
        for (const std::string& name : m_exported)
            exported.push_back(compose("%1=%2", name, m_values.contains(name) ? m_values.at(name) : "$" + name));
        m_script.exported.insert(m_script.exported.begin(), exported.begin(), exported.end());
        const std::string command = join(m_script.words, " ");
        for (const std::string& name : m_unexported)
            if (!m_exported.contains(name) && m_values.contains(name) && !contains(command, m_values.at(name)))
                m_script.notes.push_back(phrase("%1 was left out: the script sets it without exporting it", name));
        for (const auto& [name, list] : m_loops)
            if (m_values.contains(name) && list != m_values.at(name) &&
                contains(command + join(exported, " "), m_values.at(name)))
                m_script.notes.push_back(
                    phrase("the script repeats the test for each $%1 of %2; the first was taken", name, excerpt(list)));
        if (!m_setup.empty())
            m_script.notes.push_back(
                phrase("these steps were left out, and --setup can run them: %1", excerpt(join(m_setup, "; "), 300)));
    }

    JobScript& m_script;
    ShellValues m_values;
    int m_depth;
    std::size_t m_bytes = 0;
    std::set<std::string> m_exported;
    std::set<std::string> m_unexported;
    std::vector<std::set<std::string>> m_branches;
    ShellValues m_loops;
    ShellValues m_defaults;
    Strings m_setup;
};

} // namespace

bool isBenchmarkProgram(const std::string& word)
{
    const std::string name = Path(word).filename();
    if (contains(word, "=") || contains(name, ".") || contains(word, " "))
        return false;
    return name.starts_with("osu_") ||
           (contains(name, "_perf") && enumFromName<Collective>(name.substr(0, name.find("_perf"))));
}

Result<JobScript> readJobScript(const std::string& text)
{
    JobScript script;
    std::string prompted; // with root's prompt taken off, which otherwise reads as a comment
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("#SBATCH"))
            for (const Strings& words : RS_TRY(splitShellCommands(line.substr(7))))
                script.directives.insert(script.directives.end(), words.begin(), words.end());
        if (line.starts_with("#PBS") || line.starts_with("#BSUB"))
            addOnce(script.notes, phrase("%1 was left out", line.substr(0, line.find(' '))));
        prompted
            .append(line.substr(line.starts_with("# ") && (contains(line, "_perf") || contains(line, "run ")) ? 2 : 0))
            .append("\n");
    }
    RS_TRY(ScriptWalker(script, slurmVariables(script.directives), 0).walk(text));
    if (script.words.empty() && !text.starts_with("#!") && (contains(text, "_perf") || contains(text, "osu_")))
        RS_TRY(ScriptWalker(script, {}, 0).walk(prompted));
    return script;
}

} // namespace ringside
