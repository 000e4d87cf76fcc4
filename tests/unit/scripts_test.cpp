#include "core/config/commands.h"
#include "core/config/documents.h"
#include "core/config/host_import.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

std::string profileAndNotes(const std::string& script)
{
    const auto imported = importCommand(script);
    if (!imported)
        return imported.error().text();
    std::string text = profileAsYaml(imported->profile);
    for (const Phrase& note : imported->notes)
        text += "note: " + note.text() + "\n";
    return text;
}

std::string hostsAndNotes(const std::string& text)
{
    const auto imported = readHostList(text, "f");
    if (!imported)
        return imported.error().text();
    std::string line = hostsAsLine(imported->hosts);
    for (const Phrase& note : imported->notes)
        line += " # " + note.text();
    return line;
}

TEST(Scripts, AnSbatchScriptKeepsItsJobVariablesAndSizes)
{
    EXPECT_THAT(
        profileAndNotes("#!/bin/bash\n#SBATCH -N 4 -p big\n#SBATCH --gres=gpu:h100:8 # it's all\nmodule load "
                        "nccl\nG=4\nscratch=/s\n"
                        "OPTS=(-b 1M\n  -e 2G)\nexport NCCL_ALGO=${ALGO:-Ring}\n# srun broadcast_perf -e 1G\necho "
                        "all_reduce_perf 'starts'\n"
                        "srun -n $((SLURM_NNODES * G)) $HOME/all_gather_perf \"${OPTS[@]}\" -f 2 2>&1 | tee out\n"),
        testing::AllOf(
            HasSubstr("collective: all_gather\nranks_per_host: 4\nmin_bytes: 1M\nmax_bytes: 2G\nstep_factor: 2\n"
                      "transport: slurm\nnodes: 4\ngpus_per_node: 8\npartition: big\nenv:\n  NCCL_ALGO: Ring\nnote"),
            HasSubstr("module load nccl"), HasSubstr("$ALGO has no value here")));
}

TEST(Scripts, NoValueIsInvented)
{
    const std::string text =
        profileAndNotes("if [ $X ]; then E=1G; else E=8G; fi\nexport NCCL_IB_HCA=$(ls /sys | head -1)\n"
                        "for n in 5 50; do mpirun -np $NP -N $PER all_reduce_perf -e $E -n $n; done");
    EXPECT_THAT(text, testing::AllOf(Not(HasSubstr("max_bytes")), Not(HasSubstr("ranks_per_host")),
                                     Not(HasSubstr("env:")), HasSubstr("-e $E was left out"),
                                     HasSubstr("NCCL_IB_HCA was left out"), HasSubstr("for each $n of 5 50")));
}

TEST(Scripts, TheCommandMayBeInsideAShellOrAManifest)
{
    EXPECT_THAT(profileAndNotes("mpirun -N 2 bash -lc 'export NCCL_A=1; exec reduce_perf -e 1G'"),
                HasSubstr("collective: reduce\nranks_per_host: 2\nmax_bytes: 1G\nenv:\n  NCCL_A"));
    EXPECT_THAT(profileAndNotes("apiVersion: v2\nkind: MPIJob\nspec:\n  slotsPerWorker: 4\n  c:\n  - image: tests:1\n  "
                                "  env: [{name: TOP, value: 4G}]\n"
                                "    command: [sh, -c]\n    args: ['mpirun alltoall_perf -e $(TOP)']\n"),
                testing::AllOf(HasSubstr("ranks_per_host: 4\nmax_bytes: 4G"), HasSubstr("the image tests:1")));
    EXPECT_EQ(valueOf(importCommand("# site\nNCCL_ALGO=allreduce:ring;tree\nNCCL_IB_HCA==mlx5_0\n")).profile.variables,
              (Variables{{"NCCL_ALGO", "allreduce:ring;tree"}, {"NCCL_IB_HCA", "=mlx5_0"}}));
}

TEST(Scripts, VariablesThatGrowWithoutBoundAreRefused)
{
    EXPECT_THAT(profileAndNotes("A=xx\n" + join(Strings(60, "A=$A$A"), "\n")), HasSubstr("longer than 1 MiB"));
    EXPECT_THAT(profileAndNotes("A=" + join(Strings(99, "${B:-"), "")), HasSubstr("too deeply"));
}

TEST(HostListings, SchedulersListingsGiveTheirUsableNodes)
{
    EXPECT_EQ(
        hostsAndNotes(
            "PARTITION AVAIL NODES STATE NODELIST\nall* up 2 idle g[1-2]\nall* up 1 down* g3\nall* up 1 drain g4\n"),
        "g[1-2,4] # left out, as down or not ready: g3 # kept, though busy or drained: g4");
    EXPECT_EQ(hostsAndNotes("SlurmctldHost=head\nNodeName=DEFAULT CPUs=8\nNodeName=g[1-2] "
                            "NodeAddr=10.0.0.[1-2]\nPartitionName=p Nodes=g[1-2] State=DOWN\n"),
              "g1 address=10.0.0.1; g2 address=10.0.0.2");
    EXPECT_EQ(hostsAndNotes("NodeName=g1 Arch=x86_64\n   State=IDLE\n\nNodeName=g2\n   State=DOWN+NOT_RESPONDING\n"),
              "g1 # left out, as down or not ready: g2");
    EXPECT_EQ(hostsAndNotes("NAME STATUS ROLES AGE VERSION\nhead Ready control-plane 9d v1\ng1 Ready <none> 9d v1\n"),
              "g1 # left out, as the control plane: head");
    EXPECT_EQ(hostsAndNotes("127.0.0.1 localhost\n::1 ip6-localhost\n10.0.0.1 g1\n"), "g1 address=10.0.0.1");
    EXPECT_THAT(hostsAndNotes("host,gpus\ng1,8\ng2,8\n"), testing::StartsWith("g[1-2] slots=8 # "));
}

TEST(HostListings, KeysAndJumpHostsAreKept)
{
    const std::string kept = "g1 user=ops jump=me@gate:2200 key=~/k.pem";
    EXPECT_EQ(hostsAndNotes("all:\n  vars:\n    ansible_user: root\n    ansible_ssh_private_key_file: ~/k.pem\n  "
                            "children:\n    gpu:\n      vars:\n"
                            "        ansible_user: ops\n        ansible_ssh_common_args: -o ProxyCommand=\"ssh -W "
                            "%h:%p -p 2200 me@gate\"\n      hosts:\n        g1:\n"),
              replaceAll(kept, "~/k.pem", "'~/k.pem'"));
    const Hosts hosts =
        valueOf(importHosts("Host g1\n User ops\n ProxyJump me@gate:2200\n IdentityFile ~/k.pem\n", "f"));
    EXPECT_EQ(hosts, valueOf(parseHostLine(kept)));
    EXPECT_EQ(valueOf(parseHostList(hostListAsYaml(hosts), "")), hosts);
    EXPECT_THAT(errorOf(parseHostLine("g1 jump=-oProxyCommand=x")), HasSubstr("is not a host name"));
}

} // namespace
} // namespace ringside::test
