#pragma once

// JSON for any struct that lists its members with RS_FIELDS. A reader keeps the default for a
// missing key and passes over an unknown one, which is what lets formats grow. Include it in few files: it is slow
// to compile.

#include "core/base/named_enum.h"
#include "core/base/result.h"

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

namespace ringside {

using Json = nlohmann::ordered_json;

template <class T>
concept IsOptional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept IsVector = std::same_as<T, std::vector<typename T::value_type>>;
template <class T>
concept IsMap = std::same_as<T, std::map<std::string, typename T::mapped_type>>;

template <class T>
Json toJson(const T& value)
{
    if constexpr (NamedEnum<T>) {
        return nameOf(value);
    } else if constexpr (IsOptional<T>) {
        return value ? toJson(*value) : Json();
    } else if constexpr (IsVector<T>) {
        Json array = Json::array();
        for (const auto& item : value)
            array.push_back(toJson(item));
        return array;
    } else if constexpr (HasFields<T>) {
        Json object = Json::object();
        T::fields(value, [&](std::string_view key, const auto& member) { object[std::string(key)] = toJson(member); });
        return object;
    } else if constexpr (std::is_empty_v<T>) {
        return Json::object();
    } else if constexpr (IsMap<T>) {
        Json object = Json::object();
        for (const auto& [key, item] : value)
            object[key] = toJson(item);
        return object;
    } else {
        return Json(value);
    }
}

struct UnknownName : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Throws on a value of the wrong kind.
template <class T>
void fromJson(const Json& json, T& value)
{
    if constexpr (NamedEnum<T>) {
        const std::optional<T> named = enumFromName<T>(json.get_ref<const std::string&>());
        value = named ? *named : throw UnknownName(json.get<std::string>());
    } else if constexpr (IsOptional<T>) {
        if (!json.is_null())
            fromJson(json, value.emplace());
    } else if constexpr (IsVector<T>) {
        value.clear();
        for (const Json& item : json.get_ref<const Json::array_t&>())
            fromJson(item, value.emplace_back());
    } else if constexpr (IsMap<T>) {
        value.clear();
        for (const auto& [key, item] : json.get_ref<const Json::object_t&>())
            fromJson(item, value[key]);
    } else if constexpr (HasFields<T>) {
        T::fields(value, [&](std::string_view key, auto& member) {
            if (const auto found = json.find(key); found != json.end())
                fromJson(*found, member);
        });
    } else if constexpr (std::integral<T> &&
                         !std::same_as<T, bool>) { // the library would cast whatever number it found
        if (json.is_number_unsigned() ? !std::in_range<T>(json.get<std::uint64_t>())
                                      : !json.is_number_integer() || !std::in_range<T>(json.get<std::int64_t>()))
            throw std::out_of_range("not a whole number in range");
        json.get_to(value);
    } else if constexpr (std::derived_from<T, std::string>) {
        value = json.get<std::string>();
    } else if constexpr (!std::is_empty_v<T>) {
        // The library would read any other container without the checks above.
        static_assert(std::same_as<T, bool> || std::same_as<T, double>);
        json.get_to(value);
    }
}

// Bytes that are not UTF-8 become U+FFFD.
inline std::string dumpJson(const Json& json, int indent = -1)
{
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// Copying a value recurses, so unbounded nesting would overflow the stack. The parser's own callback could tell, but
// it makes long arrays of objects quadratic.
inline bool nestsTooDeeply(std::string_view text)
{
    constexpr int deepest = 48;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size() && depth <= deepest; ++i) {
        const char c = text[i];
        if (quoted && c == '\\')
            ++i;
        else if (c == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    }
    return depth > deepest;
}

template <class T>
Result<T> parseJson(std::string_view text)
{
    if (nestsTooDeeply(text))
        return fail("malformed record: %1", "nested too deeply");
    try {
        T value{};
        fromJson(Json::parse(text), value);
        return value;
    } catch (const std::exception& error) {
        return fail("malformed record: %1", excerpt(error.what(), 200));
    }
}

// A variant is one line: {"tag": {members}}, with each alternative's static `tag`.
template <class Variant>
std::string encodeTagged(const Variant& variant)
{
    Json line;
    std::visit([&](const auto& value) { line[value.tag] = toJson(value); }, variant);
    return dumpJson(line) + '\n';
}

template <class Variant, std::size_t Index = 0>
std::optional<Variant> alternativeFromJson(const std::string& tag, const Json& body)
{
    if constexpr (Index == std::variant_size_v<Variant>) {
        return std::nullopt;
    } else {
        using Alternative = std::variant_alternative_t<Index, Variant>;
        if (tag != Alternative::tag)
            return alternativeFromJson<Variant, Index + 1>(tag, body);
        Alternative value;
        fromJson(body, value);
        return Variant(std::move(value));
    }
}

// `unknown` is set for a line that is well formed, but has a tag or an enum's name that is not known here.
template <class Variant>
Result<Variant> decodeTagged(std::string_view line, bool* unknown = nullptr)
{
    if (nestsTooDeeply(line))
        return fail("malformed record: %1", "nested too deeply");
    try {
        const Json json = Json::parse(line);
        if (!json.is_object() || json.size() != 1)
            return fail("malformed record: %1", excerpt(line));
        auto variant = alternativeFromJson<Variant>(json.begin().key(), json.begin().value());
        return variant ? std::move(*variant) : throw UnknownName(json.begin().key());
    } catch (const UnknownName&) {
        if (unknown != nullptr)
            *unknown = true;
        return fail("unknown record: %1", excerpt(line));
    } catch (const std::exception& error) {
        return fail("malformed record: %1", excerpt(error.what(), 200));
    }
}

} // namespace ringside
