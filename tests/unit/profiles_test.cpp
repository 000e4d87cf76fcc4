#include "core/base/shell_words.h"
#include "core/config/catalogue.h"
#include "core/config/commands.h"
#include "core/config/environment.h"
#include "core/config/library.h"
#include "core/config/network_choice.h"
#include "core/config/node.h"
#include "core/config/settings.h"
#include "core/config/trust.h"
#include "core/tools/mpirun_command.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

Profile profileOf(const std::string& yaml)
{
    return valueOf(parseProfile(yaml, "p.yaml"));
}

TEST(Profiles, AwkwardTextSurvivesSaving)
{
    for (const char* text : {"$(id); \"x\"", "<script>alert(1)</script>", "=1+1", "a: b # c", "null", "~", "- x",
                             "line\nbreak\\", "[1]", "é 中", "'"}) {
        Profile profile = profileOf("hosts: a\n");
        profile.name = text;
        profile.variables["NOTE"] = profile.hosts[0].variables["NOTE"] = text;
        EXPECT_EQ(profileOf(profileAsYaml(profile)), profile) << text;
    }
}

TEST(Profiles, FilesAsPeopleSaveThemEqualCleanOnes)
{
    const Profile clean = profileOf(
        "format: 1\nhosts: gpu[1-2]\ncollective: all_reduce,sendrecv\nmin_bytes: 8K\nenv:\n  NCCL_ALGO: Ring\n");
    EXPECT_EQ(profileOf("\xef\xbb\xbf# mine\r\n\r\nHosts : GPU1; gpu2  \r\nCollectives: [AllReduce, "
                        "SENDRECV]\r\nMin-Bytes: 8 KiB # small\r\nvariables: [NCCL_ALGO=Ring]\r\n"),
              clean);
}

TEST(Profiles, ErrorsGiveTheLineAndTheNearestKey)
{
    for (const auto& [yaml, message] : std::map<std::string, std::string>{
             {"name: a\nmax_byts: 1G\n", "p.yaml:2: unknown key 'max_byts'; did you mean 'max_bytes'?"},
             {"hosts:\n  - name: a\n    usr: b\n", "p.yaml:3: unknown key 'usr'; did you mean 'user'?"},
             {"\n\niterations: many\n", "p.yaml:3: iterations: 'many' is not a whole number"},
             {"iters: 1\niterations: 2\n", "p.yaml:2: iterations is given twice"},
             {"hosts: a\nhost_list: b\n", "p.yaml:2: hosts, host_list or hostfile is given twice"},
             {"hosts:\n", "p.yaml:1: 'hosts' has no value"},
             {"name: [a\n", "this is not valid YAML"},
             {"later_key: 1\nformat: 2\n", "needs a newer Ringside"},
             {"", "p.yaml:1: the file is empty"}})
        EXPECT_THAT(errorOf(parseProfile(yaml, "p.yaml")), HasSubstr(message));
}

TEST(Profiles, SavingKeepsCommentsAndUntouchedLines)
{
    const Scratch scratch;
    const std::string path = scratch.write(
        "p.yaml", "# Nightly\nformat: 1\niters: 5   # enough\n\n# Sizes\nmax_bytes: 1G # was 8G\nname: old\n");
    Profile profile = valueOf(loadProfile(path));
    profile.sweep.maxBytes = 2 * gibibyte;
    profile.name.clear();
    profile.interface = "eth0";
    valueOf(saveProfile(profile, path));
    EXPECT_EQ(contentOf(path),
              "# Nightly\nformat: 1\niters: 5   # enough\n\n# Sizes\n# was 8G\nmax_bytes: 2G\ninterface: eth0\n");
    EXPECT_EQ(listFolder(scratch.path()).size(), 1U);
}

TEST(Libraries, EverythingShippedLoadsAndDrawsNoWarning)
{
    const Scratch scratch;
    const Library library(scratch.path());
    EXPECT_THAT(library.names(DocumentKind::Presets),
                testing::IsSupersetOf({"infiniband", "roce", "efa", "tcp-only", "no-p2p", "debug-warn"}));
    for (const std::string& name : library.names(DocumentKind::Presets))
        for (const auto& [variable, value] : valueOf(library.preset(name)).variables)
            EXPECT_FALSE(doubtAbout(variable, value)) << variable;
    for (const std::string& name : library.names(DocumentKind::Profiles))
        EXPECT_EQ(errorOf(library.resolve(valueOf(library.profile(name)))), "(no error)");
    EXPECT_THAT(errorOf(library.saveHostList("../out", {{"a"}})), HasSubstr("cannot name a host list"));
}

TEST(Libraries, PresetsStackUnderTheProfileAndTheHost)
{
    const Scratch scratch;
    const Job job = valueOf(Library(scratch.path())
                                .resolve(profileOf("presets: [infiniband, TCP only]\ninterface: eth0\nenv: "
                                                   "{NCCL_DEBUG: WARN}\nhosts: a interface=^docker,lo\n")));
    const Variables values = valuesOf(environmentToSet(job, job.profile.hosts[0]));
    EXPECT_THAT(values, testing::IsSupersetOf(Variables{
                            {"NCCL_NET", "Socket"}, {"NCCL_DEBUG", "WARN"}, {"NCCL_SOCKET_IFNAME", "^docker,lo"}}));
    EXPECT_EQ(valuesOf(environmentToSet({selfContained(job), {}}, job.profile.hosts[0])), values);
    EXPECT_EQ(valuesOf(environmentToSet(job, {"b"})).at("NCCL_SOCKET_IFNAME"), "=eth0");
}

TEST(Catalogue, WarnsOfWhatNcclWouldMisread)
{
    const auto doubt = [](const char* name, const char* value, int version = 0) {
        return doubtAbout(name, value, version).value_or(Phrase()).text();
    };
    EXPECT_THAT(doubt("NCCL_SOCKET_IFNAM", "a"), HasSubstr("did you mean NCCL_SOCKET_IFNAME"));
    EXPECT_EQ(doubt("NCCL_BUFFSIZE", "4M"), "NCCL reads NCCL_BUFFSIZE=4M as 4; write 4194304");
    EXPECT_THAT(doubt("NCCL_IB_DISABLE", "true"), HasSubstr("as 0"));
    EXPECT_THAT(doubt("NCCL_IB_TIMEOUT", "020"), HasSubstr("as 16"));
    EXPECT_THAT(doubt("NCCL_P2P_LEVEL", "pxb"), HasSubstr("did you mean PXB"));
    EXPECT_THAT(doubt("NCCL_ALGO", "NVLS_TREE"), HasSubstr("did you mean NVLSTree"));
    EXPECT_THAT(doubt("NCCL_RAS_ENABLE", "0", 22105),
                HasSubstr("NCCL 2.21.5 ignores NCCL_RAS_ENABLE, which came with 2.24.3"));
    EXPECT_THAT(doubt("NCCL_SOCKET_IFNAME", "^docker"), HasSubstr("loopback"));
    EXPECT_EQ(doubt("NCCL_ALGO", "ring;allreduce:^tree") + doubt("NCCL_IB_TC", "0x6a") + doubt("OMP_NUM_THREADS", "x") +
                  doubt("NCCL_IB_HCA", "^=mlx5_0:1"),
              "");
}

TEST(NetworkChoice, FollowsNcclsRules)
{
    HostFacts facts;
    facts.nics = {{"lo", {"127.0.0.1/8"}},
                  {"docker0", {"172.17.0.1/16"}},
                  {"eth10", {"10.0.1.1/24"}},
                  {"eth1", {"10.0.0.1/24"}},
                  {"virbr0", {"192.168.122.1/24"}}};
    facts.hcas = {
        {"mlx5_1", 1, true, "InfiniBand"}, {"mlx5_10", 1, true, "Ethernet"}, {"mlx5_2", 1, false, "InfiniBand"}};
    const auto chosen = [&](const char* filter) {
        Strings names;
        std::ranges::transform(chooseInterfaces(facts, {{"NCCL_SOCKET_IFNAME", filter}}), std::back_inserter(names),
                               &ChosenInterface::name);
        return join(names, ",");
    };
    EXPECT_EQ(chosen(""), "eth10,eth1");
    EXPECT_EQ(chosen("eth1"), "eth10,eth1");
    EXPECT_EQ(chosen("=eth1,docker0"), "docker0,eth1");
    EXPECT_EQ(chosen("^docker,eth"), "lo,virbr0");
    EXPECT_EQ(chosen("ib"), "");
    facts.ncclVersion = 22105;
    EXPECT_EQ(chosen(""), "eth10,eth1,virbr0");
    facts.nics.push_back({"ib0", {"10.9.0.1/24"}});
    EXPECT_EQ(chosen(""), "ib0");
    EXPECT_THAT(Node(facts, {{"NCCL_IB_HCA", "mlx5_1"}}).usedPortNames(), ElementsAre("mlx5_1:1", "mlx5_10:1"));
    EXPECT_THAT(Node(facts, {{"NCCL_IB_HCA", "^=mlx5_1"}}).usedPortNames(), ElementsAre("mlx5_10:1"));
    EXPECT_THAT(Node(facts, {{"NCCL_IB_HCA", "mlx5_1:2"}}).usedPortNames(), IsEmpty());
}

TEST(Commands, AnMpirunLineBecomesAProfile)
{
    const ImportedCommand imported =
        valueOf(importCommand("me@a:~$ mpirun -np 16 -H 10.0.0.1:8,10.0.0.2:8 --mca btl ^openib \\\n -x NCCL_ALGO=Ring "
                              "-x PATH -x 'NCCL_TESTS_SPLIT=MOD 8' "
                              "./build/sendrecv_perf -b 1M -e2G -f 2 -g 1 -z 1 > out\n# nThread 1 it's output"));
    EXPECT_EQ(imported.profile,
              profileOf("hosts: 10.0.0.[1-2]\nbackend: nccl\ncollective: sendrecv\nranks_per_host: 8\nsplit: "
                        "rail\nmin_bytes: 1M\nmax_bytes: 2G\nstep_factor: 2\nenv: {NCCL_ALGO: Ring}\n"));
    ASSERT_EQ(imported.notes.size(), 3U);
    EXPECT_THAT(imported.notes[1].text(), HasSubstr("--mca btl ^openib"));
    EXPECT_THAT(imported.notes[2].text(), HasSubstr("--tool-args '-z 1'"));
    EXPECT_EQ(valueOf(importCommand(valueOf(mpirunCommand({imported.profile, {}}, 1)))).profile.sweep,
              imported.profile.sweep);
}

TEST(Commands, AVariableIsSpelledTheSameFromEverySource)
{
    const Variables expected{{"NCCL_DEBUG", "INFO"}, {"http_proxy", "p"}};
    EXPECT_EQ(valueOf(importCommand("mpirun -x NCCL_DEbUG=INFO -x http_proxy=p all_reduce_perf")).profile.variables,
              expected);
    EXPECT_EQ(profileOf("env: {nccl_debug: INFO, http_proxy: p}").variables, expected);
    EXPECT_EQ(profileOf("env: [nccl_debug=INFO, http_proxy=p]").variables, expected);
    EXPECT_EQ(valueOf(parseHostLine("a env.nccl_debug=INFO env.http_proxy=p")).at(0).variables, expected);
}

TEST(Commands, APastedLineHasTheLimitsOfAHostList)
{
    const auto imported = [](const std::string& hosts) { return importCommand("mpirun -H " + hosts + " osu_bw"); };
    EXPECT_EQ(valueOf(imported("a[1-8192],b[1-8192]")).profile.hosts.size(), maxHosts);
    EXPECT_THAT(errorOf(imported("a[1-8192],b[1-8193]")), HasSubstr("more than 16384 hosts"));
    EXPECT_THAT(errorOf(imported(join(Strings(17, "a[1-16000]"), ","))), HasSubstr("more than 262144 times"));
    EXPECT_THAT(errorOf(imported("b," + join(Strings(5, "a:1000"), ","))), AllOf(HasSubstr("a: "), HasSubstr("4096")));
}

TEST(Commands, AnExportedLineRunsAnotherToolAsRingsideWould)
{
    const auto exported = [](const std::string& yaml) { return mpirunCommand({profileOf(yaml), {}}, 8); };
    EXPECT_THAT(valueOf(exported("hosts: a,b\ntool: osu\ntool_test: osu_bw\nbuffers: D D\n")),
                AllOf(HasSubstr("-np 2 --host a:1,b:1 -x MV2_USE_CUDA=1"), testing::EndsWith(" osu_bw D D")));
    EXPECT_THAT(valueOf(exported("hosts: a\ntool: nvshmem\ntool_test: shmem_put_bw\n")),
                AllOf(HasSubstr("--host a:2"), HasSubstr("-x NVSHMEM_BOOTSTRAP=MPI")));
    EXPECT_THAT(errorOf(exported("hosts: a,b,c\ntool: osu\ntool_test: osu_bw\n")), HasSubstr("exactly two ranks"));
}

TEST(Commands, AnSrunLineBecomesAProfile)
{
    EXPECT_EQ(valueOf(importCommand("export NCCL_A=1\nNCCL_B=2 srun -N2 -w gpu[01-02] --ntasks-per-node=2 "
                                    "--export=ALL,NCCL_C=3 --mpi=pmix all_gather_perf_mpi -g 4 -d half"))
                  .profile,
              profileOf("hosts: gpu[01-02]\nbackend: nccl\ncollective: all_gather\nranks_per_host: 8\ndatatype: "
                        "half\nenv: {NCCL_A: 1, NCCL_B: 2, NCCL_C: 3}\n"));
    EXPECT_THAT(errorOf(importCommand("mpirun python train.py")), HasSubstr("no nccl-tests program"));
}

TEST(Commands, TheCopiedLineGivesTheSameProfileThroughARealShell)
{
    const Profile profile = profileOf("name: -x $(id)\nhosts: [a1, {name: b, user: me, gpus: '0,1', env: {NOTE: "
                                      "\"it's; $HOME\"}}]\nroot: all\ninterface: =eth0\nenv: {NOTE: '$(id); \"x\"'}\n");
    const Finished done = run({"sh", "-c",
                               replaceAll(ringsideCommand(profile), "ringside run",
                                          shellQuote(builtProgram("ringside").string()) + " profile")});
    EXPECT_EQ(profileOf(done.out), profile) << done.err;
}

TEST(Docs, NameEverySetting)
{
    const std::string page = contentOf(sourcePath("docs/reference.md"));
    for (const Setting& setting : allSettings())
        EXPECT_THAT(page, HasSubstr(compose("| `%1` | `%2`", setting.key, setting.flag())));
}

TEST(Trust, EveryWayToNameCodeIsAskedAbout)
{
    const Scratch scratch;
    const auto asked = [&](const std::string& yaml) {
        return unapprovedCommands(Library(scratch.path()), valueOf(parseProfile(yaml, "")), {});
    };
    for (const char* yaml : {"nccl_library: /tmp/x.so", "vary: nccl_library=/a,/b", "vary: LD_LIBRARY_PATH=/a,/b",
                             "launcher: reboot", "tool: nvshmem\ntool_test: reboot", "env: NCCL_NET_PLUGIN=/tmp/x.so",
                             "env: LD_LIBRARY_PATH=/tmp", "setup: 'true'", "hosts: a CUDA_INJECTION64_PATH=/tmp/x.so",
                             "env: OMPI_MCA_orte_launch_agent=x", "transport: sh -c {host}"})
        EXPECT_EQ(asked(yaml).size(), 1U) << yaml;
    for (const char* yaml : {"name: /bin/sh", "vary: NCCL_ALGO=Ring,Tree", "launcher: mpich",
                             "tool: osu\ntool_test: allreduce", "env: NCCL_NET_PLUGIN=none", "transport: kubectl"})
        EXPECT_THAT(asked(yaml), IsEmpty()) << yaml;
}

} // namespace
} // namespace ringside::test
