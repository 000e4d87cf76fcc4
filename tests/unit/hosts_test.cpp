#include "core/config/documents.h"
#include "core/config/host_import.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

std::string imported(const std::string& text)
{
    const auto hosts = importHosts(text, "f");
    return hosts ? hostsAsLine(*hosts) : hosts.error().text();
}

TEST(HostImport, PastedTextThatCouldNotBeSavedIsRefused)
{
    EXPECT_EQ(imported(std::string("host,interface\na,eth") + '\0'), "f:2: a value cannot hold a NUL byte");
}

TEST(HostRanges, ExpandAndCompress)
{
    EXPECT_THAT(valueOf(expandRanges("gpu[08-10,15]")), ElementsAre("gpu08", "gpu09", "gpu10", "gpu15"));
    EXPECT_THAT(valueOf(expandRanges("r[1-2]n[9-10].x")), ElementsAre("r1n9.x", "r1n10.x", "r2n9.x", "r2n10.x"));
    EXPECT_EQ(compressNames({"gpu08", "gpu09", "gpu10", "gpu15", "login", "n9", "n10"}), "gpu[08-10,15],login,n[9-10]");
    EXPECT_THAT(errorOf(expandRanges("a[1-99999999]")), HasSubstr("more than 16384 hosts"));
}

TEST(HostLines, ReadUsersPortsAndSettings)
{
    const Hosts hosts = valueOf(
        parseHostLine("node[1-2],me@Other:2222; [fd00::1]:22 gpus=0-2,5 interface=a,b NCCL_X='p q' env.note=1"));
    ASSERT_EQ(hosts.size(), 4U);
    EXPECT_EQ(hosts[2], (HostSpec{"other", "", "me", 2222}));
    EXPECT_EQ(hosts[3],
              (HostSpec{"fd00::1", "", "", 22, 0, {0, 1, 2, 5}, "a,b", "", {{"NCCL_X", "p q"}, {"note", "1"}}}));
    EXPECT_EQ(valueOf(parseHostLine(hostsAsLine(hosts))), hosts);
    EXPECT_EQ(valueOf(parseHostList(hostListAsYaml(hosts), "")), hosts);
    EXPECT_THAT(labelsOf(valueOf(parseHostLine("a:2201,a:2202,b:2201"))), ElementsAre("a:2201", "a:2202", "b"));
}

TEST(HostLines, RefuseWhatAShellCouldRun)
{
    for (const char* line : {"a$(id)", "-oProxyCommand", "`id`@a", "a|b"})
        EXPECT_THAT(errorOf(parseHostLine(line)), HasSubstr("is not a")) << line;
}

TEST(HostImport, ReadsEveryForm)
{
    EXPECT_EQ(imported("gpu01 slots=8 max_slots=8\ngpu02 slots=8\n"), "gpu[01-02] slots=8");
    EXPECT_EQ(imported("gpu01:8\ngpu02:8\ngpu03:2222\n"), "gpu[01-02] slots=8; gpu03 port=2222");
    EXPECT_EQ(imported("10.0.0.1 gpu1 gpu1.example\n"), "gpu1 address=10.0.0.1");
    EXPECT_EQ(imported("Host *\n  User x\nHost gpu1 gpu2\n  HostName %h.example\n  Port 2222\n"),
              "gpu1 address=gpu1.example port=2222; gpu2 address=gpu2.example port=2222");
    EXPECT_EQ(imported("[a]\ngpu[01:02] ansible_port=2200 "
                       "ansible_password=x\n[b]\nlogin\n[top:children]\na\n[all:vars]\nansible_user=all\n[top:vars]"
                       "\nansible_user=top\n"),
              "gpu[01-02] user=top port=2200; login user=all");
    EXPECT_EQ(imported("host,user,gpus,rack,NCCL_IB_TC\ngpu1,me,\"0,1\",r1,106\n"),
              "gpu1 user=me gpus=0,1 NCCL_IB_TC=106");
    EXPECT_EQ(imported("format: 1\nhosts:\n  - gpu1\n  - name: gpu2\n    hca: mlx5_0\n"), "gpu1; gpu2 hca=mlx5_0");
}

TEST(HostImport, FilesAsPeopleSaveThemEqualCleanOnes)
{
    for (const char* text : {"\xef\xbb\xbfgpu1\r\ngpu2\r\n", "# rack 1\n\n  gpu1  # new\n\tgpu2", "GPU1;Gpu2;\n",
                             "Hostname\ngpu1\ngpu2\ngpu1\n", "gpu1\rgpu2\r", "\"gpu1\"\n\"gpu2\"\n",
                             "Our cluster;;\n HOST ; Rack ;\ngpu1;a;\n;;\ngpu2;b;\n", "Node\tRack\ngpu1\ta\ngpu2\tb\n",
                             "; inventory\n[GPUS]\ngpu1\ngpu2\n"})
        EXPECT_EQ(imported(text), "gpu[1-2]") << text;
    EXPECT_EQ(imported(std::string("\xff\xfeg\0p\0u\0\x31\0\r\0\n\0", 14)), "gpu1");
}

TEST(HostImport, ErrorsGiveTheLineAndTheCause)
{
    EXPECT_EQ(imported("gpu1\ngpu2 slot=8\n"), "f:2: unknown host key 'slot'; did you mean 'slots'?");
    EXPECT_THAT(imported("Our GPU cluster\ngpu1\n"), HasSubstr("f:1: 'Our GPU cluster' looks like a title"));
    EXPECT_THAT(imported("host,port\n\ngpu1,ssh\n"), HasSubstr("f:3: the port must be a number"));
    EXPECT_THAT(imported("host,gpus\ngpu1,0,1\n"), HasSubstr("f:2: the row has 3 cells and the header has 2"));
    EXPECT_THAT(imported("gpu1 slots=2\ngpu1 slots=4\n"), HasSubstr("f:2: gpu1 is listed twice"));
    EXPECT_THAT(imported("gpu[1-\n"), HasSubstr("lacks its closing ]"));
    EXPECT_EQ(imported("# nothing\n"), "f: there are no hosts in it");
}

} // namespace
} // namespace ringside::test
