#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

#include <random>

namespace ringside::test {
namespace {

std::string mutated(std::string text, std::mt19937& random)
{
    const Strings awkward{"-1", "0", "99999999", "18446744073709551615", "1e308", "null", "[]", "{}", "\"\"",
                          "\n", "[", ","};
    for (auto edits = 1 + random() % 6; edits > 0 && !text.empty(); --edits) {
        const std::size_t at = random() % text.size();
        const std::size_t digit = std::min(text.find_first_of("0123456789", at), text.size());
        switch (random() % 5) {
        case 0:
            text[at] = static_cast<char>(random());
            break;
        case 1:
            text.erase(at, random() % 40);
            break;
        case 2:
            text.insert(at, text.substr(random() % text.size(), random() % 200));
            break;
        default:
            text.replace(digit, text.find_first_not_of("0123456789.", digit) - digit,
                         awkward[random() % awkward.size()]);
        }
    }
    return text;
}

class Fuzz : public testing::TestWithParam<std::string> {};

TEST_P(Fuzz, SeededMutationsAreSurvived)
{
    std::vector<Path> seeds =
        listFolder(sourcePath(GetParam() == "log" ? "tests/recordings" : "tests/fuzz/seeds/" + GetParam()));
    for (const Path& run : GetParam() == "run" ? listFolder(sourcePath("tests/formats/1/runs")) : std::vector<Path>())
        seeds.push_back(run / "events.jsonl");
    std::erase_if(seeds, isFolder);
    std::mt19937 random(1);
    int understood = 0;
    for (std::size_t round = 0; round < 600; ++round)
        understood +=
            fuzzTargets.at(GetParam())(mutated(contentOf(seeds.at(round % seeds.size())), random)) > 0 ? 1 : 0;
    EXPECT_GT(understood, 60);
}

INSTANTIATE_TEST_SUITE_P(Parsers, Fuzz, testing::Values("protocol", "log", "hosts", "run"));

TEST(Soak, TheStateStaysSmallAndKeepsTheDip)
{
    RunState run;
    run.rowLimit = 1000;
    for (std::uint64_t cycle = 0; cycle < 50000; ++cycle) {
        Row row{"all_reduce", 1024};
        row.cycle = cycle;
        row.timeUs = cycle == 12345 ? 900 : 10;
        run.apply(Measured{row, {}});
        ASSERT_LE(run.rows.size(), 1001U);
    }
    EXPECT_EQ(run.rowCount, 50000U);
    EXPECT_GT(run.rows.size(), 200U);
    EXPECT_EQ(std::ranges::max(run.rows, std::less(), &Row::timeUs).cycle, 12345U);
}

} // namespace
} // namespace ringside::test
