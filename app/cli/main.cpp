#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/threads.h"
#include "core/cluster/cluster.h"
#include "core/config/settings.h"
#include "core/diagnose/causes.h"
#include "core/report/exports.h"

#include "core/config/test_flags.h"
#include "core/tasks/task.h"
#include <CLI/CLI.hpp>
#include <sstream>

namespace ringside {
namespace {

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "ringside " RINGSIDE_VERSION);
        m_app.footer("Exit status: 0 passed; 1 failed or stalled; 2 bad usage or input; 3 hosts not reached or "
                     "started; 130 cancelled.");
        m_app.require_subcommand(0, 1);
        addTestCommands();
        addHistoryCommands();
        addCompareCommands();
        addLibraryCommands();
    }

    Result<int> run(int argc, char** argv)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& done) {
            std::ostringstream text;
            const int status = m_app.exit(done, text);
            print(text.str());
            return status;
        } catch (const CLI::ExtrasError&) {
            return explainExtra();
        } catch (const CLI::ParseError& error) {
            return fail("%1", error.what());
        }
        if (m_chosen)
            return m_chosen();
        print(m_app.help(), stderr);
        return exit_status::badInput;
    }

private:
    CLI::App& command(const std::string& name, const std::string& help, std::function<Result<int>()> action,
                      CLI::App* parent = nullptr)
    {
        return *(parent != nullptr ? parent : &m_app)
                    ->add_subcommand(name, help)
                    ->callback([this, action = std::move(action)] {
                        if (!m_chosen) // an inner command is called back first
                            m_chosen = action;
                    });
    }

    CLI::App& withTestOptions(CLI::App& app)
    {
        app.add_option("profile", m_test.profile, "A YAML profile, a saved profile's name, or a run folder to repeat");
        for (const Setting& setting : allSettings()) {
            const std::string fallback = setting.get(Profile());
            if (setting.isFlag()) {
                app.add_flag(setting.flags, m_test.settings[setting.key], setting.help);
                continue;
            }
            app.add_option(setting.flags, m_test.settings[setting.key],
                           setting.help + (fallback.empty() ? "" : " [" + fallback + "]"))
                ->option_text(setting.valueName)
                ->allow_extra_args(false)
                ->expected(1)
                ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        }
        app.add_option("-x,--env", m_test.variables, "Sets a variable for every rank")
            ->option_text("NAME=VALUE")
            ->allow_extra_args(false);
        for (const TestFlag& flag : otherTestFlags())
            app.add_option(flag.letter == "-x" ? flag.word : flag.letter + "," + flag.word,
                           m_test.testFlags[flag.letter], flag.help)
                ->option_text("N")
                ->group("Other flags of nccl-tests");
        app.add_option(
               "--from-command", m_test.command,
               "Starts from a line, script or MPIJob that runs nccl-tests, or an nccl.conf; the text, its file, or -")
            ->option_text("TEXT");
        app.add_flag("--accept-new-host-keys", m_test.acceptNewKeys,
                     "Trusts unknown host keys without asking; a changed key is still refused");
        app.add_flag("--print-manifest", m_test.printManifest,
                     "Kubernetes: prints what the run would make, and makes nothing");
        addTrustFlag(app);
        addJsonFlag(app);
        return app;
    }

    void addTrustFlag(CLI::App& app)
    {
        app.add_flag("--trust-profile", m_test.trustProfile, "Runs the commands in the profile without asking");
    }

    void addJsonFlag(CLI::App& app)
    {
        app.add_flag("--json", m_test.json, "Prints one JSON object, and progress on stderr");
    }

    void addOutOption(CLI::App& app)
    {
        app.add_option("--out", m_test.out, "The run folder to create")->option_text("DIR");
    }

    void addPageOptions(CLI::App& app)
    {
        app.add_flag("--anonymize,--anonymise", m_report.anonymous, "Replaces host names, addresses and user names");
        app.add_option("--language", m_report.language, "Of the HTML: system, en or zh_CN")->option_text("NAME");
    }

    void addTuningOutputs(CLI::App& app)
    {
        app.add_option("--save-preset", m_report.tuning.preset, "Keeps the best variables as a preset")
            ->option_text("NAME");
        app.add_option("--nccl-conf", m_report.tuning.ncclConf, "Writes them as an nccl.conf")->option_text("FILE");
        app.add_option("--tuner-csv", m_report.tuning.tunerCsv, "Writes the best by size, for NCCL's example tuner")
            ->option_text("FILE");
    }

    void addCompareCommands()
    {
        CLI::App& compare = command("compare", "Holds a run against its baseline or another run; a regression exits 1",
                                    [this] { return compareCommand(m_report); });
        compare.add_option("runs", m_report.runs, "BEFORE AFTER, or one run that has a baseline [last]");
        compare.add_option("--html", m_report.html, "Writes a report of both")->option_text("FILE");
        compare.add_flag("--json", m_report.json, "Prints one JSON object");
        addPageOptions(compare);
        CLI::App& pin = command("pin", "Makes a run the baseline for its hosts and sweep",
                                [this] { return pinCommand(m_run.empty() ? "last" : m_run, m_replace); });
        pin.add_option("run", m_run, "The run [last]");
        pin.add_flag("--remove", m_replace, "Removes the baseline of that run's test");
    }

    void addTestCommands()
    {
        for (const TaskKind kind : allOf<TaskKind>()) {
            CLI::App& app = withTestOptions(command(nameOf(kind), taskOf(kind).help, [this, kind] {
                return (m_resume + m_retest).empty() ? runTask(m_test, kind, m_report.tuning)
                                                     : acceptAgain(m_resume, m_retest, m_test);
            }));
            addOutOption(app);
            if (kind == TaskKind::Tune)
                addTuningOutputs(app);
            if (kind == TaskKind::Accept) {
                app.add_option("--resume", m_resume, "Goes on with an acceptance that was stopped")->option_text("RUN");
                app.add_option("--retest", m_retest,
                               "Tests its failed hosts, or those of --hosts, again into its record")
                    ->option_text("RUN");
            }
        }
        CLI::App& confirm = command("confirm", "Reruns a failed test small, with one thing changed at a time", [this] {
            return confirmRun(m_run.empty() ? "last" : m_run, m_words, m_text, m_test);
        });
        confirm.add_option("run", m_run, "The failed run [last]");
        confirm.add_option("--experiment", m_words, "Tries only this, such as interface, p2p-off or tcp-control")
            ->option_text("NAME")
            ->allow_extra_args(false);
        confirm.add_option("--save-preset", m_text, "Keeps the settings that worked as a preset")->option_text("NAME");
        addOutOption(confirm);
        addTrustFlag(confirm);
        addJsonFlag(confirm);
        withTestOptions(
            command("probe", "Lists each host's GPUs, driver, NCCL and NICs", [this] { return probeCommand(m_test); }));
        withTestOptions(command("env", "Shows each host's variables and where they come from",
                                [this] { return showEnvironment(m_test); }));
        CLI::App& profile = withTestOptions(command("profile", "Prints or saves a profile, or its command line",
                                                    [this] { return printProfile(m_test, m_form, m_file); }));
        profile.add_option("--as", m_form, "What to print")->check(CLI::IsMember({"yaml", "ringside", "mpirun"}));
        profile.add_option("--save", m_file, "Writes the profile to this file")->option_text("FILE");
    }

    void addHistoryCommands()
    {
        constexpr const char* runHelp = "A run folder, a name from 'ringside history', or 'last'";
        CLI::App& explain = command("explain", "Reads any log and names the cause",
                                    [this] { return explainLogs(m_words, m_file, m_text, m_test.json, m_network); });
        explain.add_option("files", m_words, "Logs, folders or archives (tar, zip, gz, xz, zstd); - is stdin")
            ->required();
        explain.add_option("--out", m_file, "Saves the result as a run in this folder")->option_text("DIR");
        explain.add_option("--name", m_text, "What to call the run")->option_text("TEXT");
        explain.add_option("--nic-gbps", m_network.nicGbps, "The rate of one NIC, for the expected band")
            ->option_text("GBIT/S")
            ->check(CLI::Range(0.0, 100000.0));
        explain.add_option("--nics", m_network.nics, "How many NICs the job could use on each host")
            ->option_text("N")
            ->check(CLI::Range(0, 256));
        addJsonFlag(explain);
        command("causes", "Lists the causes that Ringside can name, as Markdown",
                [this]() -> Result<int> {
                    if (m_classify)
                        return classifyLines();
                    print(causesAsMarkdown());
                    return exit_status::passed;
                })
            .add_flag("--classify", m_classify,
                      "Says of each line of stdin whether it is a cause, a consequence or harmless");

        CLI::App& show =
            command("show", "Prints a saved run, finished or not", [this] { return showRun(m_run, m_test.json); });
        show.add_option("run", m_run, runHelp)->required();
        addJsonFlag(show);

        CLI::App& report =
            command("report", "Exports runs as HTML, CSV or JSON", [this] { return writeReport(m_report); });
        report.add_option("runs", m_report.runs, runHelp)->required();
        report.add_option("--html", m_report.html, "One page that works offline")->option_text("FILE");
        report.add_option("--csv", m_report.csv, "One row for each result")->option_text("FILE");
        report.add_option("--json-file", m_report.jsonFile, "What --json prints")->option_text("FILE");
        report.add_option("--parts-csv", m_report.partsCsv, "One row for each host, GPU and port")->option_text("FILE");
        report.add_option("--junit", m_report.junit, "JUnit XML, with a case for each gate and part")
            ->option_text("FILE");
        report.add_option("--prometheus", m_report.prometheus, "A text file for the node exporter")
            ->option_text("FILE");
        report.add_flag("--json", m_report.json, "Prints JSON");
        addPageOptions(report);
        addTuningOutputs(report);

        CLI::App& history = command("history", "Lists, renames or deletes saved runs", [this] {
            return m_text.empty() ? listHistory(m_words, m_test.json) : showPartHistory(m_text, m_test.json);
        });
        history.add_option("words", m_words, "Lists only runs with all these words");
        history
            .add_option("--part,--host,--serial", m_text, "What that host, part (node2:gpu5) or serial number has done")
            ->option_text("NAME");
        addJsonFlag(history);
        CLI::App& rename = command(
            "rename", "Names a run", [this] { return renameSavedRun(m_run, m_text); }, &history);
        rename.add_option("run", m_run, runHelp)->required();
        rename.add_option("name", m_text)->required();
        command(
            "delete", "Deletes runs", [this] { return deleteSavedRuns(m_words); }, &history)
            .add_option("runs", m_words)
            ->required();
    }

    void addLibraryCommands()
    {
        CLI::App& hosts = command("hosts", "Lists and edits saved host lists",
                                  [this] { return editHostLists(m_words, m_file, m_replace); });
        hosts.add_option("words", m_words,
                         "list | show NAME | save NAME HOSTS | add NAME HOSTS | remove NAME HOSTS | delete NAME");
        hosts.add_option("--hostfile", m_file, "Takes HOSTS from a hostfile, inventory, ssh_config or CSV")
            ->option_text("FILE");
        hosts.add_flag("--replace", m_replace, "With save: replaces a list of that name");
        hosts.footer("Example: ringside hosts add rack1 gpu07 interface=ens1 gpus=0-3");

        CLI::App& presets =
            command("presets", "Lists and edits presets", [this] { return editPresets(m_words, m_text, m_interface); });
        presets.add_option("words", m_words,
                           "list | show NAME | set NAME VARIABLE=VALUE.. | unset NAME VARIABLE.. | delete NAME");
        presets.add_option("--description", m_text, "With set: what the preset is for")->option_text("TEXT");
        presets.add_flag("--interface", m_interface, "With set: lists it among the interface presets");
    }

    [[nodiscard]] Error explainExtra() const
    {
        const CLI::App* app = m_app.get_subcommands().empty() ? &m_app : m_app.get_subcommands().front();
        const Strings extra = m_app.remaining(true);
        const std::string word = extra.empty() ? "" : extra.front();
        Strings known;
        for (const CLI::Option* option : app->get_options())
            for (const std::string& name : option->get_lnames())
                known.push_back("--" + name);

        if (word.starts_with("--"))
            return fail("unknown option '%1'; did you mean '%2'?", excerpt(word),
                        nearest(word.substr(0, word.find('=')), known));
        if (app != &m_app || word.starts_with('-'))
            return fail("unexpected '%1'; --help lists the options", excerpt(word));
        known.clear();
        for (const CLI::App* subcommand : m_app.get_subcommands([](const CLI::App*) { return true; }))
            known.push_back(subcommand->get_name());
        return fail("unknown command '%1'; did you mean '%2'?", excerpt(word), nearest(word, known));
    }

    CLI::App m_app{"Runs NCCL tests on SSH hosts and explains what went wrong.", "ringside"};
    std::function<Result<int>()> m_chosen;
    TestOptions m_test;
    ReportOptions m_report;
    Strings m_words;
    std::string m_run;
    std::string m_resume;
    std::string m_retest;
    std::string m_file;
    std::string m_text;
    std::string m_form = "yaml";
    bool m_interface = false;
    bool m_replace = false;
    bool m_classify = false;
    NetworkHint m_network;
};

} // namespace
} // namespace ringside

int main(int argc, char** argv)
{
    using namespace ringside;
    prepareProcessForTransports();
    const Result<int> status = catching([&]() -> Result<int> {
        const int own = RS_TRY(CommandLine().run(argc, argv));
        RS_TRY(outputHealth());
        return own;
    });
    if (status)
        return *status;
    print("ringside: " + printable(status.error().text()) + "\n", stderr);
    if (has(Strings(argv, argv + argc), "--json"))
        print(errorJson(status.error()));
    return exit_status::badInput;
}
