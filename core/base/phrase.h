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

template <class T>
std::string toArgument(const T& value)
{
    if constexpr (std::same_as<T, Phrase>)
        return value.text();
    else if constexpr (std::same_as<T, std::filesystem::path>)
        return value.string();
    else if constexpr (std::integral<T>)
        return std::to_string(value);
    else
        return std::string(value);
}

template <class... Arguments>
Phrase phrase(std::string_view pattern, const Arguments&... arguments)
{
    Phrase made{std::string(pattern), {toArgument(arguments)...}, {}};
    if constexpr ((std::same_as<Arguments, Phrase> || ...)) {
        const auto keep = [&]<class T>(const T& argument) {
            if constexpr (std::same_as<T, Phrase>)
                made.nested.push_back(argument);
            else
                made.nested.emplace_back();
        };
        (keep(arguments), ...);
    }
    return made;
}

template <class... Arguments>
std::string localText(std::string_view pattern, const Arguments&... arguments)
{
    return phrase(pattern, arguments...).local();
}

// The same substitution, for text that is never translated.
template <class... Arguments>
std::string compose(std::string_view pattern, const Arguments&... arguments)
{
    return phrase(pattern, arguments...).text();
}

} // namespace ringside
