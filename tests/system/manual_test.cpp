#include "tests/support/lab.h"
#include "tests/support/mpi_double.h"

namespace ringside::test {
namespace {

// The lines of a page's sh blocks that start ringside.
Strings commandsOn(const Path& page)
{
    Strings commands;
    bool inBlock = false;
    for (const std::string& line : splitWords(replaceAll(contentOf(page), "\\\n", " "), "\n")) {
        inBlock = line.starts_with("```") ? line == "```sh" : inBlock;
        if (inBlock && line.starts_with("ringside "))
            commands.push_back(line.substr(9, line.find("  #") - 9));
    }
    return commands;
}

// Eight hosts named as in the manual, a bastion that is also Slurm's login node, and doubles for what needs a GPU.
class Manual : public LabTest {
protected:
    void makeCluster()
    {
        makeLab(9);
        variables["SLURM_CONF"] = scratch / "slurm/slurm.conf";
        Strings slurm = lab->onDesk();
        slurm.insert(slurm.end(), {sourcePath("tests/tools/slurm"), scratch / "slurm", lab->sshConfig(), "4"});
        ASSERT_EQ(run(slurm, variables).status, 0);
        std::string config = "Host bastion login\n HostName 10.77.0.9\n";
        const std::string tools = buildPerf(scratch, "openmpi");
        for (int host = 1; host <= 9; ++host) {
            config += compose("Host gpu0%1\n HostName 10.77.0.%1\n", host);
            lab->configure(host, "tc qdisc add dev data0 root tbf rate 200mbit burst 64k latency 50ms");
            valueOf(writeFileAtomically(
                lab->home(host) + "/.profile",
                compose("module() { :; }\nexport PATH=%1:$PATH SLURM_CONF=%2\n", tools, variables["SLURM_CONF"])));
        }
        valueOf(writeFileAtomically(lab->sshConfig(), config + contentOf(lab->sshConfig())));
        for (const auto& [name, body] :
             Variables{{"osu_bw", "[ $OMPI_COMM_WORLD_RANK != 0 ] || sed s/MPI/MPI-CUDA/ " +
                                      sourcePath("tests/recordings/tools/osu_bw.log").string()},
                       {"nsys", "while [ \"$1\" != -o ]; do shift; done; touch \"$2.nsys-rep\"; shift 2; exec \"$@\""},
                       {"kubectl", compose("exec ssh -F %1 $(echo \"$*\" | grep -o 'gpu0.') sh", lab->sshConfig())}})
            std::filesystem::permissions(scratch.write("openmpi/" + name, "#!/bin/sh\n" + body + "\n"),
                                         std::filesystem::perms::owner_all);
        variables["PATH"] = tools + ":" + environmentValue("PATH");
        std::filesystem::copy_file(sourcePath("tests/recordings/healthy-2.log"), scratch / "job.log");
        launcher.insert(launcher.end(), {"env", "--chdir=" + scratch.path().string()});
    }

    // What a lab without GPUs must add: its config, its one shaped link, and sizes that it can move.
    [[nodiscard]] std::string fitted(const std::string& command) const
    {
        if (!has(std::array{"run", "check", "isolate", "accept", "tune", "profile", "ladder"},
                 splitWords(command).front()))
            return command;
        return compose("%1 --ssh-config %2 --backend tcp --interface data0 --setup true -b 1M -e 1M -n 2 -w 0 -c 0 "
                       "--repeats 2%3%4",
                       replaceAll(replaceAll(command, "--burn-in 2h", "--burn-in 1s"), " --backend gpu", ""),
                       lab->sshConfig(), contains(command, "--tool osu") ? " --launcher openmpi" : "",
                       contains(command, "fsdp") ? "" : " --min-busbw 0.0001"); // a workload has no plateau
    }
};

TEST_F(Manual, EveryCommandThatItShowsRuns)
{
    makeCluster();
    std::vector<Path> pages = listFolder(sourcePath("docs"));
    pages.push_back(sourcePath("README.md"));
    std::erase_if(pages, [](const Path& page) { return page.extension() != ".md"; });
    int commands = 0;
    for (const Path& page : pages) {
        for (const std::string& command : commandsOn(page)) {
            if (command.starts_with("confirm")) // it follows a run that failed
                ringside("run --hosts 'gpu01; gpu02 interface=none' --interface data0 --ssh-config " +
                         lab->sshConfig());
            const Finished done = ringside(fitted(command));
            // A busy machine may well be slower than its baseline, or than its neighbours.
            const bool judged = contains(done.out + done.err, "[regression") || contains(done.out + done.err, "[slow-");
            EXPECT_EQ(done.status, judged ? 1 : 0) << page.filename() << ": " << command << "\n"
                                                   << done.out << done.err;
            ++commands;
        }
    }
    EXPECT_GT(commands, 20);
}

TEST_F(CliTest, TheReferenceTheManPageAndTheCompletionKnowEveryCommand)
{
    const Strings commands =
        splitWords(run({"bash", "-c",
                        compose(R"(. %1; COMP_WORDS=(%2 ""); COMP_CWORD=1; _ringside; echo "${COMPREPLY[@]}")",
                                sourcePath("installer/completion.bash"), builtProgram("ringside"))})
                       .out);
    EXPECT_THAT(commands, testing::IsSupersetOf({"run", "isolate", "presets"}));
    for (const std::string& command : commands) {
        EXPECT_THAT(contentOf(sourcePath("docs/reference.md")), HasSubstr("`ringside " + command));
        EXPECT_THAT(splitWords(contentOf(sourcePath("installer/ringside.1"))), testing::Contains(command));
    }
}

} // namespace
} // namespace ringside::test
