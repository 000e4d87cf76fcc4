#pragma once

#include <concepts>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"

namespace ringside {

using Dictionary = std::map<std::string, std::string, std::less<>>;

// Null is English. The dictionary must never be destroyed.
void useDictionary(const Dictionary* dictionary);
std::string_view lookUp(std::string_view english);
// Marks text for translations/update.py, where it becomes a phrase only later.
constexpr const char* translatable(const char* english)
{
    return english;
}

// A sentence kept apart from its values, so that a front end can translate the pattern.
struct Phrase {
    std::string pattern; // %1 to %9 stand for the arguments
    std::vector<std::string> arguments;
    std::vector<Phrase> nested; // beside the arguments, where one was a phrase itself

    // In English, for files and the terminal.
    [[nodiscard]] std::string text() const;
    // In the user's language.
    [[nodiscard]] std::string local() const;
    [[nodiscard]] bool empty() const { return pattern.empty(); }
    bool operator==(const Phrase&) const = default;

    RS_FIELDS(pattern, arguments, nested)
};

// A view of one value. With it the thousands of calls share one compiled body.
struct PhraseArgument {
    PhraseArgument(std::string_view value) : text(value) {}
    PhraseArgument(const char* value) : text(value) {}
    PhraseArgument(const std::string& value) : text(value) {}
    PhraseArgument(const std::filesystem::path& value) : text(value.native()) {}
    PhraseArgument(const Phrase& value) : kind(Kind::Nested), nested(&value) {}
    template <std::integral T>
    PhraseArgument(T value)
        : kind(std::signed_integral<T> ? Kind::Signed : Kind::Unsigned), bits(static_cast<std::uint64_t>(value))
    {
    }

    enum class Kind { Text, Nested, Signed, Unsigned } kind = Kind::Text;
    std::string_view text;
    const Phrase* nested = nullptr;
    std::uint64_t bits = 0;
};

Phrase makePhrase(std::string_view pattern, std::initializer_list<PhraseArgument> arguments);
std::string filledPattern(std::string_view pattern, std::initializer_list<PhraseArgument> arguments, bool local);

template <class... Arguments>
Phrase phrase(std::string_view pattern, const Arguments&... arguments)
{
    return makePhrase(pattern, {PhraseArgument(arguments)...});
}

template <class... Arguments>
std::string localText(std::string_view pattern, const Arguments&... arguments)
{
    return filledPattern(pattern, {PhraseArgument(arguments)...}, true);
}

// The same substitution, for text that is never translated.
template <class... Arguments>
std::string compose(std::string_view pattern, const Arguments&... arguments)
{
    return filledPattern(pattern, {PhraseArgument(arguments)...}, false);
}

} // namespace ringside
