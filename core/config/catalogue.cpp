#include "core/config/catalogue.h"

#include "core/base/resources.h"
#include "core/base/units.h"
#include "core/protocol/collective.h"

namespace ringside {
namespace {

std::vector<KnownVariable> readCatalogue()
{
    std::vector<KnownVariable> variables;
    for (const std::string_view line : split(resource("variables.tsv"), '\n')) {
        if (line.empty() || line.front() == '#')
            continue;
        const auto views = split(line, '\t');
        Strings cells(views.begin(), views.end());
        cells.resize(7);
        variables.push_back({cells[0], cells[1], cells[2], ncclVersionCode(cells[3]), ncclVersionCode(cells[4]),
                             cells[5] == "same", cells[6]});
    }
    return variables;
}

std::optional<Phrase> doubtAboutName(const std::string& name)
{
    Strings names;
    for (const KnownVariable& variable : catalogue())
        names.push_back(variable.name);
    const std::string closest = nearest(name, names);
    if (editDistance(upper(name), closest) <= (name.size() > 12 ? 2U : 1U))
        return phrase("NCCL does not read %1; did you mean %2?", name, closest);
    if (name.starts_with("NCCL_") && !name.starts_with("NCCL_TESTS_") && name != "NCCL_HOME")
        return phrase("%1 is not in the catalogue, and NCCL ignores a name it does not know; the nearest is %2", name,
                      closest);
    return std::nullopt;
}

// NCCL reads integers with strtoll, which stops without complaint at the first character it does not expect.
std::optional<Phrase> doubtAboutInteger(const std::string& name, const std::string& value)
{
    char* end = nullptr;
    const long long read = std::strtoll(value.c_str(), &end, 0);
    if (*end == '\0' && parseInteger(value).value_or(read) == read)
        return std::nullopt;
    if (const auto bytes = parseSize(value))
        return phrase("NCCL reads %1=%2 as %3; write %4", name, value, read, *bytes);
    return phrase("NCCL reads %1=%2 as %3; it takes only numbers, such as 0 or 1", name, excerpt(value), read);
}

std::optional<Phrase> doubtAboutWords(const KnownVariable& known, const std::string& value)
{
    const Strings allowed = splitWords(known.kind, "|");
    const bool levelName = has(allowed, "PXB"); // these are case-sensitive, and take numbers too
    for (const std::string& word : splitWords(value, "^,;:")) {
        const bool found = std::ranges::any_of(
            allowed, [&](const std::string& own) { return levelName ? own == word : lower(own) == lower(word); });
        if (!found && !(levelName && parseInteger(word)))
            return phrase("NCCL does not know '%1' in %2; did you mean %3?", excerpt(word), known.name,
                          nearest(word, allowed));
    }
    return std::nullopt;
}

std::optional<Phrase> doubtAboutList(const std::string& name, const std::string& value)
{
    if (value.find_first_of(" *\"'") != std::string::npos)
        return phrase("%1 takes names and commas only: NCCL reads spaces, quotes and * as part of a name", name);
    if (value.find_first_of("^=", value.starts_with("^=") ? 2 : 1) != std::string::npos)
        return phrase("in %1, ^ and = count only at the very start, in that order, and then apply to the whole list",
                      name);
    if (name == "NCCL_SOCKET_IFNAME" && value.starts_with('^') && !has(splitWords(value, "^=,"), "lo"))
        return phrase("%1=%2 lets the loopback interface in, which breaks a run on several hosts; add ,lo", name,
                      excerpt(value));
    return std::nullopt;
}

} // namespace

const std::vector<KnownVariable>& catalogue()
{
    static const std::vector<KnownVariable> variables = readCatalogue();
    return variables;
}

const KnownVariable* findVariable(std::string_view name)
{
    const auto found = std::ranges::find(catalogue(), name, &KnownVariable::name);
    return found != catalogue().end() ? &*found : nullptr;
}

std::optional<Phrase> doubtAbout(const std::string& name, const std::string& value, int ncclVersion)
{
    const KnownVariable* known = findVariable(name);
    if (known == nullptr)
        return doubtAboutName(name);
    if (ncclVersion != 0 && ncclVersion < known->since)
        return phrase("NCCL %1 ignores %2, which came with %3", ncclVersionText(ncclVersion), name,
                      ncclVersionText(known->since));
    if (known->removed != 0 && (ncclVersion == 0 || ncclVersion >= known->removed))
        return phrase("NCCL has ignored %1 since %2", name, ncclVersionText(known->removed));
    if (value.empty())
        return std::nullopt;
    if (known->kind == "int")
        return doubtAboutInteger(name, value);
    if (known->kind == "list")
        return doubtAboutList(name, value);
    return contains(known->kind, "|") ? doubtAboutWords(*known, value) : std::nullopt;
}

} // namespace ringside
