#include "tests/fuzz/mutation.h"

namespace ringside::test {
namespace {

// A whole run is slow to report on, so each kind of record also gets a run of its own, after the opening.
Strings withShortRuns(Strings runs)
{
    for (const std::string& run : Strings(runs)) {
        std::string opening;
        std::map<std::string, Strings> kinds;
        for (const std::string& line : splitWords(run, "\n")) {
            const std::string kind = line.substr(0, line.find(':'));
            if (contains(kind, "started") || contains(kind, "planned"))
                opening += line + "\n";
            else if (kinds[kind].size() < 4)
                kinds[kind].push_back(line);
        }
        for (const auto& [kind, lines] : kinds)
            runs.push_back(opening + join(lines, "\n") + "\n");
    }
    return runs;
}

void replaceString(std::string& text, std::size_t at, std::mt19937& random)
{
    const Strings awkward{"", " ", "/", "..", "%1%9", "[", "a[1-99]", "a-a-a.a_a", "=", "\\u0000", "\\u202e", "0"};
    const std::size_t start = std::min(text.find(":\"", at), text.size());
    if (const std::size_t end = text.find('"', start + 2); end != std::string::npos)
        text.replace(start + 2, end - start - 2, awkward[random() % awkward.size()]);
}

// Drops or doubles a line, or what is between two brackets.
void changeStretch(std::string& text, std::size_t at, std::mt19937& random)
{
    const bool line = random() % 2 == 0;
    const std::size_t start = text.find(line ? '\n' : '[', at);
    const std::size_t end = start == std::string::npos ? start : text.find(line ? '\n' : ']', start + 1);
    if (end == std::string::npos)
        return;
    const std::string inside = text.substr(start + 1, end - start - 1);
    text.replace(start + 1, inside.size(), random() % 2 == 0 ? "" : inside + (line ? "\n" : ",") + inside);
}

} // namespace

Strings fuzzSeeds(const Path& root, const std::string& target)
{
    std::vector<Path> files = listFolder(root / "tests/fuzz/seeds" / target);
    if (target == "log")
        for (const char* folder : {"tests/recordings", "tests/recordings/tools"})
            std::ranges::copy(listFolder(root / folder), std::back_inserter(files));
    if (target == "run")
        for (const Path& run : listFolder(root / "tests/formats/1/runs"))
            files.push_back(run / "events.jsonl");
    Strings seeds;
    for (const Path& file : files)
        if (auto content = readFile(file))
            seeds.push_back(std::move(*content));
    return target == "run" ? withShortRuns(seeds) : seeds;
}

std::string mutated(std::string text, std::mt19937& random)
{
    const Strings awkward{"-1",
                          "0",
                          "1",
                          "99999999",
                          "2147483647",
                          "-2147483648",
                          "9223372036854775807",
                          "18446744073709551615",
                          "1e308",
                          "1e-320",
                          "null",
                          "[]",
                          "{}",
                          "\"\"",
                          "\n",
                          "[",
                          ","};
    for (auto edits = 1 + random() % 6; edits > 0 && !text.empty(); --edits) {
        const std::size_t at = random() % text.size();
        const std::size_t digit = std::min(text.find_first_of("0123456789", at), text.size());
        switch (random() % 9) {
        case 0:
            text[at] = static_cast<char>(random());
            break;
        case 1:
            text.erase(at, random() % 40);
            break;
        case 2:
            text.insert(at, text.substr(random() % text.size(), random() % 200));
            break;
        case 3:
            replaceString(text, at, random);
            break;
        case 4:
            changeStretch(text, at, random);
            break;
        default:
            text.replace(digit, text.find_first_not_of("0123456789.", digit) - digit,
                         awkward[random() % awkward.size()]);
        }
    }
    return text;
}

} // namespace ringside::test
