#include "core/config/variations.h"

namespace ringside {
namespace {

bool startsClause(std::string_view word)
{
    const std::size_t equals = word.find('=');
    return equals != std::string_view::npos && checkVariableName(word.substr(0, equals));
}

// A YAML list arrives joined by commas, so a comma can also end a clause.
Strings clausesOf(std::string_view text)
{
    Strings clauses(1);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at + 1, 256);
        if (text[at] == ';' || (contains(", \t\n", text.substr(at, 1)) && startsClause(rest)))
            clauses.emplace_back();
        else
            clauses.back() += text[at];
    }
    for (std::string& clause : clauses)
        clause = std::string(trim(clause));
    std::erase(clauses, "");
    return clauses;
}

} // namespace

Result<std::vector<Variables>> parseVariations(std::string_view text)
{
    std::vector<Variables> combinations(1);
    for (const std::string& clause : clausesOf(text)) {
        const std::size_t equals = std::min(clause.find('='), clause.size());
        const std::string typed = clause.substr(0, equals);
        const std::string name = typed == libraryKey ? typed : spelledForNccl(typed);
        const Strings values =
            splitWords(clause.substr(std::min(equals + 1, clause.size())), contains(clause, "|") ? "|" : ", ");
        if (!startsClause(clause) || values.empty())
            return fail("'%1' is not NAME=value,value", excerpt(clause));
        if (combinations.front().contains(name))
            return fail("%1 is named twice", name);
        if (combinations.size() * values.size() > mostVariations)
            return fail("that is more than %1 combinations; vary fewer things at once", mostVariations);
        for (const Variables& base : std::exchange(combinations, {}))
            for (const std::string& value : values)
                combinations.emplace_back(base)[name] = value;
    }
    std::erase(combinations, Variables());
    return combinations;
}

} // namespace ringside
