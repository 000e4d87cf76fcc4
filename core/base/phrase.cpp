#include "core/base/phrase.h"

#include <algorithm>
#include <atomic>

namespace ringside {
namespace {

std::atomic<const Dictionary*> chosenDictionary = nullptr;

std::string fill(std::string_view pattern, std::size_t count, const auto& argumentAt)
{
    std::string out;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const char next = i + 1 < pattern.size() ? pattern[i + 1] : '\0';
        const auto index = static_cast<std::size_t>(next - '1');
        if (pattern[i] == '%' && next >= '1' && next <= '9' && index < count) {
            out += argumentAt(index);
            ++i;
        } else {
            out += pattern[i];
        }
    }
    return out;
}

std::string spelled(const PhraseArgument& argument)
{
    switch (argument.kind) {
    case PhraseArgument::Kind::Nested:
        return argument.nested->text();
    case PhraseArgument::Kind::Signed:
        return std::to_string(static_cast<std::int64_t>(argument.bits));
    case PhraseArgument::Kind::Unsigned:
        return std::to_string(argument.bits);
    default:
        return std::string(argument.text);
    }
}

} // namespace

Phrase makePhrase(std::string_view pattern, std::initializer_list<PhraseArgument> arguments)
{
    Phrase made{std::string(pattern), {}, {}};
    const bool nests = std::ranges::any_of(arguments, [](const PhraseArgument& one) { return one.nested != nullptr; });
    for (const PhraseArgument& argument : arguments) {
        made.arguments.push_back(spelled(argument));
        if (nests)
            made.nested.push_back(argument.nested != nullptr ? *argument.nested : Phrase());
    }
    return made;
}

std::string filledPattern(std::string_view pattern, std::initializer_list<PhraseArgument> arguments, bool local)
{
    if (local)
        return makePhrase(pattern, arguments).local();
    return fill(pattern, arguments.size(), [&](std::size_t index) { return spelled(arguments.begin()[index]); });
}

void useDictionary(const Dictionary* dictionary)
{
    chosenDictionary = dictionary;
}

std::string_view lookUp(std::string_view english)
{
    const Dictionary* dictionary = chosenDictionary;
    if (dictionary == nullptr)
        return english;
    const auto found = dictionary->find(english);
    return found != dictionary->end() ? found->second : english;
}

std::string Phrase::text() const
{
    return fill(pattern, arguments.size(), [&](std::size_t index) -> const std::string& { return arguments[index]; });
}

std::string Phrase::local() const
{
    return fill(lookUp(pattern), arguments.size(), [&](std::size_t index) {
        return index < nested.size() && !nested[index].empty() ? nested[index].local() : arguments[index];
    });
}

} // namespace ringside
