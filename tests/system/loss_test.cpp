#include "tests/support/support.h"

namespace ringside::test {
namespace {

// Nothing is lost in silence, and nothing leaks.
class Loss : public CliTest {
protected:
    Finished shell(const std::string& script)
    {
        return run({"bash", "-c", script, builtProgram("ringside")}, variables);
    }

    const std::string test = "run --backend tcp -b 1K -e 1K ";
};

TEST_F(Loss, FortyEditsAtOnceAreAllKept)
{
    ASSERT_EQ(ringside("hosts save rack first").status, 0);
    shell("for i in $(seq 40); do $0 hosts add rack h$i & $0 presets set site V$i=1 & done; wait");
    EXPECT_EQ(shell("$0 presets show site | grep -c 'V[0-9]*:'").out, "40\n");
    EXPECT_EQ(shell("for i in $(seq 40); do $0 hosts remove rack h$i || echo lost; done").out, "");
}

TEST_F(Loss, AFullDiskOnStdoutIsAnError)
{
    for (const std::string& command :
         Strings{test, "--help", "causes", "show last", "report last --csv -", "history --json"}) {
        const Finished done = shell(compose("$0 %1 >/dev/full", command));
        EXPECT_EQ(done.status, 2) << command;
        EXPECT_THAT(done.err, HasSubstr("No space left")) << command;
    }
}

TEST_F(Loss, AnEndlessRunEndsWithItsReader)
{
    for (const char* form : {"", "--json"}) {
        EXPECT_EQ(
            shell(compose("timeout -s KILL 60 $0 %1 -N 0 %2 2>/dev/null | sleep 1; echo ${PIPESTATUS[0]}", test, form))
                .out,
            "130\n");
        EXPECT_EQ(ringside("show last --json").json()["status"], "cancelled");
    }
}

TEST_F(Loss, ADamagedBaselineIsNoPass)
{
    ASSERT_EQ(ringside(test).status, 0);
    ASSERT_EQ(ringside("pin").status, 0);
    const Path file = listFolder(scratch / "home/baselines").at(0) / "events.jsonl";
    const std::string whole = contentOf(file);
    for (const std::string& damaged :
         {std::string(), std::string("\x01garbage\n"), whole.substr(0, whole.rfind("{\"concluded")),
          replaceAll(whole, "\"row\":", "row")}) {
        valueOf(writeFileAtomically(file, damaged));
        const Finished done = ringside(test + "--json");
        EXPECT_EQ(done.status, 1);
        EXPECT_EQ(done.json()["gates"][0]["outcome"], "not-judged");
        EXPECT_THAT(done.json()["verdict"], HasSubstr("pinned baseline"));
    }
    ASSERT_EQ(ringside("pin --remove").status, 0);
    EXPECT_EQ(ringside(test).status, 0);
}

TEST_F(Loss, TheLastRunIsTheNewestWhenTheClockStepsBack)
{
    ASSERT_EQ(ringside(test + "--name older --out " + scratch / "older").status, 0);
    // As if the clock had been in 2096.
    shell(compose(
        R"(sed -i -E 's/"unix_seconds":[0-9]+/"unix_seconds":4000000000/; s/"order":[0-9]+/"order":4000000000000/' %1/events.jsonl; rm %1/summary.json %2/.last-run)",
        scratch / "older", scratch / "home"));
    for (const char* name : {"newer", "newest"}) {
        ASSERT_EQ(ringside(test + "--name " + name).status, 0);
        EXPECT_EQ(ringside("show last --json").json()["name"], name);
    }
}

TEST_F(Loss, NoExportHasASecretAndNoControlReachesTheTerminal)
{
    const std::string exports = "report last --json --html - --csv - ";
    ringside(test +
             "-x 'STORE=AccountName=a;AccountKey=s3cr3tone' --setup 'echo s3cr3ttwo; false --password s3cr3ttwo'");
    EXPECT_THAT(ringside(exports).out + ringside(exports + "--anonymize").out,
                testing::AllOf(HasSubstr("--password"), Not(HasSubstr("s3cr3t"))));
    const std::string log = scratch.write(
        "job.log",
        "a:1:1 [0] x.cc:1 NCCL WARN Cuda failure 'out of memory' --password s3cr3t AccountKey=s3cr3t \xc2\x9b"
        "2J\n");
    const std::string shown =
        ringside(compose("explain %1 --out %2", log, scratch / "imported")).out + ringside("show last --json").out;
    EXPECT_THAT(shown, testing::AllOf(HasSubstr("\\x9b2J"), Not(HasSubstr("\xc2\x9b"))));
    EXPECT_THAT(ringside(exports).out, Not(HasSubstr("s3cr3t")));
}

} // namespace

} // namespace ringside::test
