#pragma once

#include "core/config/code_loading.h"
#include "core/config/settings.h"

namespace ringside {

// A value's way to and from text.
template <class T>
struct Codec {
    std::function<Result<T>(std::string_view)> read;
    std::function<std::string(const T&)> write;
    Strings choices;
    Runs runs = runsNothing;
};

// Any text might name code, so each such setting must say whether it can.
inline Codec<std::string> textCodec(Runs runs)
{
    return {[](std::string_view text) -> Result<std::string> { return std::string(text); },
            [](const std::string& text) { return text; },
            {},
            runs};
}

// Text that is kept as typed once `check` has read it.
Codec<std::string> textCodec(Runs runs, const auto& check)
{
    Codec<std::string> codec = textCodec(runs);
    codec.read = [=](std::string_view text) -> Result<std::string> {
        RS_TRY(check(text));
        return std::string(text);
    };
    return codec;
}

inline Codec<int> numberCodec(int low, int high, const std::string& word = {}, int wordValue = 0)
{
    return {[=](std::string_view text) -> Result<int> {
                if (!word.empty() && lower(text) == word)
                    return wordValue;
                const auto number = parseInteger(text);
                if (!number || *number < low || *number > high)
                    return fail("'%1' is not a whole number from %2 to %3", excerpt(text), low, high);
                return static_cast<int>(*number);
            },
            [=](const int& value) { return !word.empty() && value == wordValue ? word : std::to_string(value); }};
}

// With `automatic`, "auto" stands for zero.
inline Codec<std::uint64_t> sizeCodec(bool automatic = false)
{
    return {[=](std::string_view text) -> Result<std::uint64_t> {
                if (automatic && lower(text) == "auto")
                    return std::uint64_t{0};
                const std::uint64_t bytes = RS_TRY(parseSize(text));
                if (bytes == 0)
                    return fail("a size must be at least 1 byte");
                return bytes;
            },
            [=](const std::uint64_t& bytes) { return automatic && bytes == 0 ? "auto" : sizeAsOption(bytes); }};
}

inline Codec<double> secondsCodec()
{
    return {[](std::string_view text) -> Result<double> {
                const auto seconds = parseReal(trim(text.ends_with('s') ? text.substr(0, text.size() - 1) : text));
                if (!seconds || !(*seconds >= 0.5 && *seconds <= 86400))
                    return fail("'%1' is not a number of seconds from 0.5 to 86400", excerpt(text));
                return *seconds;
            },
            formatShortest};
}

inline Codec<double> amountCodec(double low, double high)
{
    return {[=](std::string_view text) -> Result<double> {
                const auto amount = parseReal(text);
                if (!amount || !(*amount >= low && *amount <= high))
                    return fail("'%1' is not a number from %2 to %3", excerpt(text), formatShortest(low),
                                formatShortest(high));
                return *amount;
            },
            formatShortest};
}

// "8h", "1h30m", "10 min", "0:30:00", or a number of seconds.
inline Result<double> readDuration(std::string_view text)
{
    constexpr double longest = 30 * 86400;
    const std::map<std::string, double> units{{"d", 86400},   {"day", 86400}, {"h", 3600},  {"hr", 3600},
                                              {"hour", 3600}, {"m", 60},      {"min", 60},  {"minute", 60},
                                              {"s", 1},       {"sec", 1},     {"second", 1}};
    const Strings clock = splitWords(text, ":");
    const std::string joined =
        clock.size() == 3 ? compose("%1h%2m%3s", clock[0], clock[1], clock[2]) : join(splitWords(lower(text)), "");
    const Strings numbers = splitWords(joined, "abcdefghijklmnopqrstuvwxyz");
    const Strings names = parseReal(joined) ? Strings{"s"} : splitWords(joined, "0123456789.");
    double seconds = numbers.empty() || numbers.size() != names.size() || isLetter(joined.front()) ? NAN : 0;
    for (std::size_t i = 0; i < numbers.size() && !std::isnan(seconds); ++i) {
        const std::string unit =
            names[i].size() > 2 && names[i].ends_with('s') ? names[i].substr(0, names[i].size() - 1) : names[i];
        seconds += parseReal(numbers[i]).value_or(NAN) * (units.contains(unit) ? units.at(unit) : NAN);
    }
    if (!(seconds >= 0 && seconds <= longest))
        return fail("'%1' is not a time of up to 30 days, such as 90s, 30m or 8h", excerpt(text));
    return seconds;
}

inline Codec<double> durationCodec()
{
    return {readDuration, [](const double& seconds) {
                for (const auto& [unit, length] : {std::pair("h", 3600.0), {"m", 60.0}})
                    if (seconds > 0 && std::fmod(seconds, length) == 0)
                        return formatShortest(seconds / length) + unit;
                return formatShortest(seconds) + (seconds > 0 ? "s" : "");
            }};
}

inline Codec<bool> switchCodec()
{
    return {[](std::string_view text) -> Result<bool> {
                if (has(std::array{"1", "true", "yes", "on"}, lower(text)))
                    return true;
                if (has(std::array{"0", "false", "no", "off"}, lower(text)))
                    return false;
                return fail("'%1' is neither true nor false", excerpt(text));
            },
            [](const bool& on) { return std::string(on ? "true" : "false"); },
            {"false", "true"}};
}

// For the frameworks' names of data types.
inline std::string usualNameOf(std::string_view text)
{
    const std::map<std::string, std::string> names{
        {"bf16", "bfloat16"}, {"fp16", "half"},      {"float16", "half"}, {"fp32", "float"}, {"float32", "float"},
        {"fp64", "double"},   {"float64", "double"}, {"fp8", "f8e4m3"},   {"int", "int32"},  {"char", "int8"}};
    return names.contains(lower(text)) ? names.at(lower(text)) : "";
}

// Takes allreduce, All-Reduce and all_reduce_perf for all_reduce.
template <NamedEnum Enum>
Result<Enum> readName(std::string_view text)
{
    const auto bare = [](std::string_view word) {
        return replaceAll(replaceAll(normalizeKey(word), "_perf", ""), "_", "");
    };
    for (const Enum value : allOf<Enum>())
        if (bare(nameOf(value)) == bare(text) || nameOf(value) == usualNameOf(text))
            return value;
    const Strings names = namesOf(allOf<Enum>());
    return fail("'%1' is unknown; did you mean '%2'? The choices are %3", excerpt(text), nearest(text, names),
                join(names, ", "));
}

// With `numbered`, nccl-tests' numbers stand for the names.
template <NamedEnum Enum>
Codec<Enum> choiceCodec(bool numbered = false)
{
    return {[=](std::string_view text) -> Result<Enum> {
                const auto number = parseInteger(text);
                if (numbered && number && *number >= 0 && *number < std::ssize(allOf<Enum>()))
                    return static_cast<Enum>(*number);
                return readName<Enum>(text);
            },
            [](const Enum& value) { return nameOf(value); }, namesOf(allOf<Enum>())};
}

template <NamedEnum Enum>
Codec<std::vector<Enum>> choicesCodec()
{
    Strings choices = namesOf(allOf<Enum>());
    choices.emplace_back("all");
    return {[](std::string_view text) -> Result<std::vector<Enum>> {
                std::vector<Enum> values;
                if (lower(text) == "all")
                    return values;
                for (const std::string& word : splitWords(text, ",; "))
                    addOnce(values, RS_TRY(readName<Enum>(word)));
                if (values.empty())
                    return fail("name at least one of %1, or all", join(namesOf(allOf<Enum>()), ", "));
                return values;
            },
            [](const std::vector<Enum>& values) { return values.empty() ? "all" : join(namesOf(values), ","); },
            choices};
}

inline Codec<Strings> namesCodec()
{
    return {[](std::string_view text) -> Result<Strings> { return splitWords(text, ",;"); },
            [](const Strings& names) { return join(names, ","); }};
}

inline Codec<Hosts> hostsCodec()
{
    return {[](std::string_view text) { return parseHostLine(text); }, hostsAsLine};
}

} // namespace ringside
