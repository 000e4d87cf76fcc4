#include "app/gui/policy/decisions.h"
#include "app/gui/policy/opening.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

TEST(WindowPolicy, TellsWhatWasPasted)
{
    EXPECT_EQ(classifyText("mpirun -np 2 -H a,b all_reduce_perf -b 8").kind, Opening::Kind::Command);
    EXPECT_EQ(classifyText("gpu[1-3]\n").hosts.size(), 3);
    EXPECT_EQ(classifyText("a:1:1 [0] NCCL INFO Bootstrap").kind, Opening::Kind::Logs);
    EXPECT_EQ(classifyText("RuntimeError").kind, Opening::Kind::Logs);
}

TEST(WindowPolicy, TellsWhatWasDropped)
{
    const Scratch scratch;
    EXPECT_EQ(classifyPaths({scratch.write("rack", "gpu1\ngpu2\n")}).kind, Opening::Kind::HostList);
    EXPECT_EQ(classifyPaths({scratch.write("job.log", "gpu1\n")}).kind, Opening::Kind::Logs);
    EXPECT_EQ(classifyPaths({scratch.write("a", "gpu1\n"), scratch.write("b", "gpu2\n")}).kind, Opening::Kind::Logs);
    EXPECT_EQ(classifyPaths({"test.yml"}).kind, Opening::Kind::Profile);
}

TEST(WindowPolicy, AsksOnlyAboutCommandsThatCameWithAFile)
{
    const Scratch scratch;
    const Profile file{.ncclLibrary = "/theirs/libnccl.so"};
    Profile form = file;
    form.access.setup = "module load mine";
    EXPECT_THAT(commandsToAskAbout(Library(scratch.path()), form, file, {}),
                ElementsAre("nccl_library: /theirs/libnccl.so"));
}

TEST(WindowPolicy, ARemedyLeavesASavedListOnlyWhenThatWouldOverrideIt)
{
    const Variables remedy{{"NCCL_SOCKET_IFNAME", "=eth1"}};
    EXPECT_EQ(withRemedy({.hostList = "rack"}, {{"a"}}, remedy).hostList, "rack");
    const Profile apart = withRemedy({.hostList = "rack"}, {{.name = "a", .interface = "eth0"}}, remedy);
    EXPECT_EQ(apart.hostList, "");
    EXPECT_EQ(apart.hosts, Hosts{{"a"}});
}

TEST(WindowPolicy, ComparesTheOlderRunWithTheNewer)
{
    const Scratch scratch;
    const RunState older{.folder = "older", .start = {.unixSeconds = 1}};
    const RunState newer{.folder = "newer", .start = {.unixSeconds = 2}};
    EXPECT_EQ(pairToCompare(scratch.path(), {older}, newer)->second.folder, "newer");
    EXPECT_EQ(pairToCompare(scratch.path(), {newer, older}, {})->second.folder, "newer");
    EXPECT_FALSE(pairToCompare(scratch.path(), {older}, older));
}

TEST(WindowPolicy, NotifiesOfLongRunsAndOfThoseThatWereNotWatched)
{
    EXPECT_FALSE(deservesNotification(RunStatus::Failed, 5, true));
    EXPECT_TRUE(deservesNotification(RunStatus::Failed, 5, false));
    EXPECT_TRUE(deservesNotification(RunStatus::Passed, 60, true));
    EXPECT_FALSE(deservesNotification(RunStatus::Cancelled, 60, false));
}

} // namespace
} // namespace ringside::test
