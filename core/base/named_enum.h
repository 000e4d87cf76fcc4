#pragma once

#include "core/base/text.h"

#include <array>

namespace ringside {

// An enum is named when enumNames(Enum) gives its values' names in order. The names are saved in files.
template <class Enum>
concept NamedEnum = requires(Enum value)
{
    enumNames(value);
};

template <NamedEnum Enum>
std::string nameOf(Enum value)
{
    return enumNames(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
std::vector<Enum> allOf()
{
    std::vector<Enum> values;
    for (std::size_t i = 0; i < enumNames(Enum{}).size(); ++i)
        values.push_back(static_cast<Enum>(i));
    return values;
}

template <NamedEnum Enum>
Strings namesOf(const std::vector<Enum>& values)
{
    Strings names;
    for (const Enum value : values)
        names.push_back(nameOf(value));
    return names;
}

template <NamedEnum Enum>
std::optional<Enum> enumFromName(std::string_view name)
{
    constexpr auto names = enumNames(Enum{});
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin())) : std::nullopt;
}

// For a list of the form X(Value, "name", ...) X(Value, "name", ...).
#define RS_ENUMERATOR(value, ...) value,
#define RS_ENUM_NAME(value, name, ...) name,

} // namespace ringside
