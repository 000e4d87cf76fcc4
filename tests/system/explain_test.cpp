#include "tests/support/support.h"

namespace ringside::test {
namespace {

class Explain : public CliTest {
protected:
    Json summaryOf(const std::string& paths) { return ringside("explain --json " + paths).json(); }

    std::string killed = sourcePath("tests/recordings/peer-killed.log");
};

TEST_F(Explain, NamesTheCauseTheHostAndTheLine)
{
    const Finished done = ringside("explain --json " + killed);
    const Json finding = done.json()["findings"][0];
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.json()["status"], "failed");
    EXPECT_EQ(finding["hosts"], Json({"node2"}));
    const std::string log = contentOf(killed);
    EXPECT_EQ(trim(split(log, '\n').at(finding["evidence"][0]["line"].get<std::size_t>() - 1)),
              finding["evidence"][0]["text"].get<std::string>());
    EXPECT_EQ(ringside("explain " + sourcePath("tests/recordings/healthy-2.log").string()).status, 0);
    EXPECT_FALSE(pathExists(scratch / "home")) << "nothing is saved unless asked";
}

TEST_F(Explain, TakesStdinGzipUtf16AndAFolderOfRanks)
{
    const Json plain = summaryOf(killed);
    const char* script =
        "cd \"$1\"; gzip <\"$0\" >a.gz; iconv -t utf-16 <\"$0\" >b.txt; mkdir ranks; grep '^node2:' \"$0\" "
        ">ranks/1; grep -v '^node2:' \"$0\" >ranks/0;"
        ": >ranks/empty; cp /bin/true ranks/core";
    ASSERT_EQ(run({"sh", "-ec", script, killed, scratch.path()}).status, 0);
    for (const Json& other : {ringside("explain --json -", contentOf(killed)).json(), summaryOf(scratch / "a.gz"),
                              summaryOf(scratch / "b.txt"), summaryOf(scratch / "ranks")}) {
        EXPECT_EQ(other["results"], plain["results"]);
        EXPECT_EQ(other["findings"][0]["summary"], plain["findings"][0]["summary"]);
    }
}

TEST_F(Explain, ReadsTheJsonOfNcclTestsEvenCutOff)
{
    const std::string json = contentOf(sourcePath("tests/recordings/periter-2.json"));
    const Json results = summaryOf(scratch.write("whole.json", json))["results"];
    ASSERT_EQ(results.size(), 8U);
    EXPECT_EQ(results[0]["time_us"], 4524.35185);
    EXPECT_EQ(results[0]["percentiles"]["p50_us"], 4499.231815);
    EXPECT_EQ(summaryOf(scratch.write("cut.json", json.substr(0, json.rfind("{\"size\"") + 50)))["results"].size(), 6U);
}

TEST_F(Explain, WhatIsNoLogGetsAClearAnswer)
{
    for (const auto& [path, message] : std::map<std::string, std::string>{{"/bin/true", "is a binary file"},
                                                                          {scratch.write("empty", ""), "is empty"},
                                                                          {scratch / "gone", "No such file"}}) {
        const Finished done = ringside("explain --out " + scratch / "out" + " " + path);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr(message));
        EXPECT_FALSE(pathExists(scratch / "out"));
    }
}

TEST_F(Explain, ALogThatShowsNothingIsNeitherRefusedNorGreen)
{
    const Finished done = ringside("explain --json " + scratch.write("line", std::string(3 * mebibyte, 'x')));
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.json()["verdict"], testing::StartsWith("Not judged."));
}

TEST_F(Explain, ReadsArchivesInAnyNestingAndNamesWhatItSkips)
{
    const char* script = "cd \"$1\"; mkdir -p job/node2; xz <\"$0\" >job/node2/out.xz; cp /bin/true job/core;"
                         "echo 'raise OSError(\"Too many open files\")' >job/train.py; ln -s /etc/passwd job/link;"
                         "tar czf a.tgz job; python3 -m zipfile -c b.zip a.tgz; tar cJf c.txz b.zip";
    ASSERT_EQ(run({"sh", "-ec", script, killed, scratch.path()}).status, 0);
    for (const char* name : {"a.tgz", "b.zip", "c.txz"}) {
        const Json findings = summaryOf(scratch / name)["findings"];
        EXPECT_EQ(findings[0]["summary"], summaryOf(killed)["findings"][0]["summary"]) << name;
        EXPECT_THAT(findings.back()["summary"],
                    testing::AllOf(HasSubstr("job/core (binary)"), HasSubstr("job/train.py"), HasSubstr("job/link")));
    }
}

TEST_F(Explain, NeverUnpacksToAPathThatAnArchiveNames)
{
    const char* script = "cd \"$1\"; cp \"$0\" x; tar cPf a.tar --transform \"s,x,$1/escaped,\" x; tar rPf a.tar "
                         "--transform s,x,../../escaped, x";
    ASSERT_EQ(run({"sh", "-ec", script, killed, scratch.path()}).status, 0);
    EXPECT_EQ(ringside("explain --out " + scratch / "out" + " " + scratch / "a.tar").status, 1);
    EXPECT_FALSE(pathExists(scratch / "escaped"));
    EXPECT_EQ(listFolder(scratch / "out/logs").size(), 2U);
}

TEST_F(Explain, AnArchiveThatExpandsPastTheLimitIsRefusedUnderAMemoryCap)
{
    const char* script =
        "cd \"$0\"; truncate -s 1T hole; tar cSzf declared.tgz hole; rm hole;"
        "head -c 32M /dev/zero | tr '\\0' x | gzip >one.gz; for i in $(seq 400); do cat one.gz; done | gzip >twice.gz";
    ASSERT_EQ(run({"sh", "-ec", script, scratch.path()}).status, 0);
    if (!sanitized)
        launcher = {"prlimit", "--as=600000000"};
    for (const char* name : {"declared.tgz", "twice.gz"}) {
        const Finished done = ringside("explain --out " + scratch / "out" + " " + scratch / name);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr("the limit for its size")) << name;
        EXPECT_FALSE(pathExists(scratch / "out"));
    }
}

TEST_F(Explain, RunsInFoldersOfTheirOwnAreKeptApart)
{
    for (const char* number : {"1", "2"}) {
        std::filesystem::create_directories(scratch / compose("all/run%1", number));
        scratch.write(compose("all/run%1/log", number),
                      compose("n%1:1:1 [0] NCCL INFO NCCL version 2.2%1.3+cuda12.4\n", number));
    }
    EXPECT_EQ(ringside("explain " + scratch / "all").status, 0);
    EXPECT_EQ(summaryOf(scratch / "all/run1/log" + " " + scratch / "all/run2/log")["findings"][0]["cause"],
              "nccl-version-mismatch");
}

TEST_F(Explain, ASavedLogIsARunLikeAnyOther)
{
    const Json saved = summaryOf("--out " + scratch / "out" + " " + killed);
    EXPECT_EQ(ringside("show --json last").json(), saved);
    EXPECT_EQ(contentOf(scratch / "out/logs/peer-killed.log"), contentOf(killed));
    EXPECT_THAT(ringside("report last --html -").out,
                testing::AllOf(HasSubstr("<h3>Rings</h3>"), HasSubstr("node2 (at fault)"),
                               HasSubstr("was killed by a signal")));
}

} // namespace
} // namespace ringside::test
