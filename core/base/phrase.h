#pragma once

#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ringside {

// A sentence kept apart from its values, so that a front end can translate the pattern.
struct Phrase {
    std::string pattern; // %1 to %9 stand for the arguments
    std::vector<std::string> arguments;

    [[nodiscard]] std::string text() const { return fill(pattern); }
    [[nodiscard]] std::string fill(std::string_view translatedPattern) const;
    [[nodiscard]] bool empty() const { return pattern.empty(); }
    bool operator==(const Phrase&) const = default;

    static void fields(auto& self, auto&& field)
    {
        field("pattern", self.pattern);
        field("arguments", self.arguments);
    }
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
    return {std::string(pattern), {toArgument(arguments)...}};
}

// The same substitution, for text that is never translated.
template <class... Arguments>
std::string compose(std::string_view pattern, const Arguments&... arguments)
{
    return phrase(pattern, arguments...).text();
}

} // namespace ringside
