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
    for (const auto& [path, message] : std::map<std::string, std::string>{
             {"/bin/true", "is a binary file"},
             {scratch.write("empty", ""), "is empty"},
             {scratch / "gone", "No such file"},
             {scratch.write("line", std::string(3 * mebibyte, 'x')), "has no line from NCCL"}}) {
        const Finished done = ringside("explain --out " + scratch / "out" + " " + path);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr(message));
        EXPECT_FALSE(pathExists(scratch / "out"));
    }
}

TEST_F(Explain, ASavedLogIsARunLikeAnyOther)
{
    const Json saved = summaryOf("--out " + scratch / "out" + " " + killed);
    EXPECT_EQ(ringside("show --json last").json(), saved);
    EXPECT_EQ(contentOf(scratch / "out/logs/peer-killed.log"), contentOf(killed));
    EXPECT_THAT(ringside("report last --html -").out,
                testing::AllOf(HasSubstr("<h3>Topology</h3>"), HasSubstr("node2 (at fault)"),
                               HasSubstr("was killed by a signal")));
}

} // namespace
} // namespace ringside::test
