#include "core/base/csv.h"
#include "tests/support/support.h"

#include <unistd.h>

namespace ringside::test {
namespace {

class Reports : public CliTest {
protected:
    void makeRun(const std::string& folder, const Strings& options = {})
    {
        Strings arguments = words("run --backend tcp --collective all_reduce,sendrecv -b 1K -e 64K -f 8 -n 2 --out " +
                                  scratch / folder);
        arguments.insert(arguments.end(), options.begin(), options.end());
        ASSERT_EQ(ringsideWith(arguments).status, 0);
    }

    std::string everyExport(const std::string& arguments)
    {
        return ringside("report --html - --csv - --json " + arguments).out;
    }

    // The page as Chromium has built it, on `out`; its log on `err`.
    Finished openInChromium(const std::string& page)
    {
        Strings command =
            words("chromium --headless --disable-gpu --no-first-run --disable-background-networking "
                  "--disable-component-update --disable-sync --disable-quic "
                  "'--host-resolver-rules=MAP * ~NOTFOUND' --enable-logging=stderr --dump-dom --user-data-dir=" +
                  scratch / "chromium" + " --log-net-log=" + scratch / "net.json");
        if (geteuid() == 0)
            command.emplace_back("--no-sandbox");
        command.push_back("file://" + page);
        return run(command);
    }

    static Strings cellsOf(std::string_view row)
    {
        Strings cells;
        for (std::size_t at = row.find("<td>"); at != std::string_view::npos; at = row.find("<td>", at + 1))
            cells.emplace_back(row.substr(at + 4, row.find("</td>", at) - at - 4));
        return cells;
    }
};

TEST_F(Reports, ThePageOpensCleanlyOfflineAndItsNumbersEqualTheCsvs)
{
    if (run({"chromium", "--version"}).status != 0)
        GTEST_SKIP() << "there is no chromium";
    makeRun("a", {"--name", "<script>alert(1)</script>", "-x", "NOTE=$(id); \"x\" <img src=//198.51.100.1/>"});
    makeRun("b", {"--name", "=1+1"});
    ASSERT_EQ(ringside(compose("report %1/a %1/b --html %1/r.html --csv %1/r.csv", scratch.path())).status, 0);
    const Finished page = openInChromium(scratch / "r.html");
    ASSERT_THAT(page.out, HasSubstr("</html>")) << page.err;
    EXPECT_THAT(page.err, Not(HasSubstr("CONSOLE")));
    // Chromium's own errands have no page as their origin.
    EXPECT_THAT(contentOf(scratch / "net.json"),
                testing::AllOf(Not(HasSubstr("\"initiator\":\"file:")), Not(HasSubstr("\"initiator\":\"null")),
                               Not(HasSubstr("198.51.100.1"))));
    EXPECT_THAT(page.out, HasSubstr("<h2>1. &lt;script&gt;alert(1)&lt;/script&gt;</h2>"));
    EXPECT_THAT(page.out, HasSubstr("<td>$(id); \"x\" &lt;img"));

    std::vector<Strings> inPage;
    for (const std::string& line : splitWords(page.out, "\n"))
        if (const Strings cells = cellsOf(line); cells.size() == 8 && cells[1].ends_with(" place"))
            inPage.emplace_back(cells.begin() + 2, cells.end());
    std::vector<Strings> inCsv;
    const Strings lines = splitWords(contentOf(scratch / "r.csv"), "\n");
    const Strings header = valueOf(splitCsvLine(lines.at(0), ','));
    for (const std::string& line : std::span(lines).subspan(1)) {
        const Strings cells = valueOf(splitCsvLine(line, ','));
        inCsv.emplace_back();
        for (const char* column : {"size_bytes", "count", "time_us", "algbw_GBps", "busbw_GBps", "wrong"})
            inCsv.back().push_back(
                cells.at(static_cast<std::size_t>(std::ranges::find(header, column) - header.begin())));
    }
    EXPECT_EQ(inCsv.size(), 24U);
    EXPECT_EQ(inPage, inCsv);
    EXPECT_THAT(lines.back(), testing::StartsWith("'=1+1,"));
}

TEST_F(Reports, SecretsAreAlwaysLeftOut)
{
    variables["NCCL_AUTH_TOKEN"] = "from-the-login";
    makeRun("a", words("-x HF_TOKEN=plain-looking -x MIRROR=https://me:url-password@example.com/ -x "
                       "OTHER=ghp_0123456789abcdef -x NCCL_IB_PKEY=12345 --name 'with plain-looking'"));
    const std::string exported = everyExport(scratch / "a") + ringside("show --json " + scratch / "a").out;
    for (const char* secret : {"plain-looking", "url-password", "ghp_0123", "from-the-login"})
        EXPECT_THAT(exported, Not(HasSubstr(secret)));
    EXPECT_THAT(exported, HasSubstr("NCCL_IB_PKEY=12345"));
    EXPECT_THAT(ringside("explain --json -", "WANDB_API_KEY=abc123 NCCL WARN Duplicate GPU detected\n").out,
                Not(HasSubstr("abc123")));
}

TEST_F(Reports, AnonymizingReplacesNamesAndAddressesEverywhere)
{
    ringside(compose("explain --name 'node1.corp.example by me@node2 in /home/alice' --out %1 %2", scratch / "a",
                     sourcePath("tests/recordings/version-mismatch.log")));
    ringside("explain --out " + scratch / "b" + " -",
             "node1:1:1 [0] x.cc:1 NCCL WARN Connect to fd00:77::2<5> failed : No route to host\n");
    const std::string exported = everyExport(compose("--anonymize %1/a %1/b", scratch.path()));
    for (const char* telling :
         {"node1", "node2", "node[", "10.77.", "corp.example", "alice", "fd00:77", "ringside-test"})
        EXPECT_FALSE(contains(exported, telling)) << exported.substr(exported.find(telling) - 60, 120);
    EXPECT_THAT(exported, HasSubstr("2.28.9 on host1; 2.28.3 on host2"));
}

TEST_F(Reports, EndlessWordsAreRedactedWithoutGivingNamesOrSecretsAway)
{
    std::string name = "API_TOKEN=" + std::string(3000, 'q');
    for (const char* part : {"node1-", "=", "ab:"}) {
        name += " ";
        for (int i = 0; i < 6000; ++i)
            name += part;
    }
    ringside(compose("explain --name '%1' --out %2 %3", name, scratch / "a",
                     sourcePath("tests/recordings/version-mismatch.log")));
    const std::string exported = everyExport("--anonymize " + scratch / "a");
    EXPECT_THAT(exported, HasSubstr("API_TOKEN=(hidden) (hidden)"));
    EXPECT_FALSE(contains(exported, "node1") || contains(exported, "qq"));
}

TEST_F(Reports, HistoryListsSearchesRenamesRerunsAndDeletes)
{
    makeRun("a");
    const Json kept = ringside("run --json " + scratch / "a" + " --name again").json();
    EXPECT_EQ(kept["results"].size(), 12U);
    const std::string id = ringside("history --json again").json()["runs"].at(0)["id"];
    EXPECT_EQ(ringside("history rename " + id + " nightly").status, 0);
    EXPECT_EQ(ringside("show --json nightly").json()["run"], kept["run"]);
    EXPECT_EQ(ringside("show --json last").json()["name"], "nightly");
    EXPECT_THAT(ringside(compose("report last --html %1 --csv %1", scratch / "x")).err,
                HasSubstr("named for two formats"));
    EXPECT_EQ(ringside("history --json NIGHT passed").json()["runs"].size(), 1U);
    EXPECT_EQ(ringside("history delete " + scratch / "a").status, 2);
    EXPECT_EQ(ringside("history delete " + id).status, 0);
    EXPECT_EQ(ringside("history delete last").status, 0);
    EXPECT_THAT(ringside("history --json").json()["runs"], IsEmpty());
    EXPECT_FALSE(pathExists(kept["run"].get<std::string>()));
    EXPECT_TRUE(pathExists(scratch / "a/events.jsonl")) << "a folder that the user named is theirs";
}

TEST_F(Reports, TheCommandLineEditsHostListsAndPresets)
{
    ringside("hosts save rack --hostfile -", "gpu1 slots=8\ngpu2 slots=8\n");
    EXPECT_THAT(ringside("hosts save rack other").err, HasSubstr("pass --replace"));
    ringside("hosts add rack gpu2 interface=ens1 gpu3");
    ringside("hosts remove rack gpu1");
    EXPECT_EQ(ringside("hosts show rack").out,
              "format: 1\nhosts:\n  - name: gpu2\n    slots: 8\n    interface: ens1\n  - gpu3\n");
    EXPECT_THAT(ringside("presets set mine NCCL_BUFFSIZE=4M NCCL_ALGO=Ring").err, HasSubstr("write 4194304"));
    ringside("presets unset mine NCCL_BUFFSIZE");
    EXPECT_EQ(ringside("profile --as ringside --host-list rack --preset mine").out,
              "ringside run --hosts 'gpu2 slots=8 interface=ens1; gpu3' -x NCCL_ALGO=Ring\n");
    EXPECT_THAT(ringside("presets delete roce").err, HasSubstr("comes with Ringside"));
    EXPECT_EQ(ringside("hosts delete rack").status, 0);
    EXPECT_THAT(ringside("hosts").out, HasSubstr("No host lists"));
}

} // namespace
} // namespace ringside::test
