#include "tests/support/support.h"

namespace ringside::test {
namespace {

// Later versions may add keys and reword sentences, and must keep every value.
void expectKept(const Json& then, const Json& now, const std::string& place)
{
    const Strings sentences{"verdict", "run", "limit", "steps", "notes", "experiments"};
    if (then.is_object()) {
        for (const auto& [key, value] : then.items())
            if (!has(sentences, key))
                expectKept(value, now.value(key, Json("(missing)")), place + "." + key);
    } else if (then.is_array() && now.size() == then.size()) {
        for (std::size_t i = 0; i < then.size(); ++i)
            expectKept(then[i], now[i], compose("%1[%2]", place, i));
    } else {
        EXPECT_EQ(now, then) << place;
    }
}

// tests/formats/N is a library as the first release of format N saved it, with what that release printed of it.
TEST_F(CliTest, WhatEveryFormatVersionSavedOpensWhole)
{
    const std::vector<Path> versions = listFolder(sourcePath("tests/formats"));
    ASSERT_FALSE(versions.empty());
    for (const Path& version : versions) {
        const std::string home = variables["RINGSIDE_HOME"] = scratch / version.filename();
        std::filesystem::copy(version, home, std::filesystem::copy_options::recursive);
        for (const Path& run : listFolder(home + "/runs")) {
            const std::string name = run.filename();
            expectKept(Json::parse(contentOf(version / "printed" / (name + ".json"))),
                       ringside("show --json " + name).json(), name);
            EXPECT_EQ(ringside(compose("report %1 --html - --csv -", name)).status, 0) << name;
        }
        EXPECT_EQ(ringside("profile nightly --as ringside").out, contentOf(version / "printed/nightly.txt"))
            << "with its host list and preset";
        EXPECT_EQ(ringside("compare test").status, 0) << "its baseline is still found";
    }
}

// printed/options.txt has each command of that release, followed by its options.
TEST_F(CliTest, EveryReleasedCommandStillHasItsOptions)
{
    for (const Path& version : listFolder(sourcePath("tests/formats"))) {
        for (const std::string& line : splitWords(contentOf(version / "printed/options.txt"), "\n")) {
            const Strings released = splitWords(line);
            const Finished help = ringside(released.front() + " --help");
            EXPECT_EQ(help.status, 0) << released.front();
            EXPECT_THAT(splitWords(help.out, " ,\n"), testing::IsSupersetOf(released));
        }
    }
}

TEST_F(CliTest, FilesDoNotChangeWithTheLanguageOrTheLocale)
{
    const std::string log = sourcePath("tests/recordings/peer-killed.log");
    ASSERT_EQ(
        ringside(compose("explain %1 %2 --out %3", sourcePath("tests/recordings/healthy-2.log"), log, scratch / "run"))
            .status,
        1);
    const std::string plain = ringside("report last --csv - --json").out;
    ASSERT_EQ(run({"localedef", "-i", "de_DE", "-f", "UTF-8", scratch / "de_DE.UTF-8"}).status, 0);
    variables["LOCPATH"] = scratch.path();
    variables["LC_ALL"] = "de_DE.UTF-8";
    variables["LANGUAGE"] = "zh_CN";
    ASSERT_EQ(run({"locale", "decimal_point"}, variables).out, ",\n");
    EXPECT_EQ(ringside("report last --csv - --json").out, plain);
    EXPECT_THAT(ringside("report last --html -").out, HasSubstr("失败"));
    EXPECT_THAT(ringside("report last --html - --language en").out, HasSubstr("Failed"));
}

TEST_F(CliTest, AnEventFromANewerReleaseIsCalledNewerAndCostsOnlyItself)
{
    const std::string saved = sourcePath("tests/formats/1/runs/test");
    Strings lines =
        splitWords(replaceAll(contentOf(saved + "/events.jsonl"), R"("kind":"test")", R"("kind":"teleport")"), "\n");
    lines.insert(lines.begin() + 1,
                 {R"({"warp":{"factor":9}})", R"({"phase":{"rank":0,"phase":"warping"}})", R"({"phase":{"ra)"});
    scratch.write("run/events.jsonl", join(lines, "\n"));
    const Json summary = ringside("show --json " + scratch / "run").json();
    EXPECT_EQ(summary["kind"], "teleport");
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["results"], ringside("show --json " + saved).json()["results"]);
    EXPECT_THAT(causesIn(summary), testing::IsSupersetOf({"run-from-newer-release", "run-damaged"}));
    EXPECT_THAT(summary["findings"].dump(), testing::ContainsRegex("newer Ringside wrote.*: 2-3[.].*damaged.*: 4[.]"));
}

} // namespace
} // namespace ringside::test
