#include "core/diagnose/causes.h"

#include "core/base/resources.h"
#include "core/config/hosts.h"

#include <yaml-cpp/yaml.h>

namespace ringside {
namespace {

std::string textAt(const YAML::Node& node, const char* key)
{
    return node[key].as<std::string>("");
}

// Patterns write <start> for the start of a line's own text, after any tags, times and levels.
std::string expanded(const std::string& pattern)
{
    return replaceAll(
        pattern, "<start>",
        R"(^(?:\s|\[[^\]]*\]:?|\([^)]*\)|<std\w+>:|[\w.-]*\d[\w.-]*:\s|\d[\d:.TZ/,+-]*\s|\S+\.py:\d+\]|(?-i:ERROR|E)\s|[|>])*)");
}

Sign readSign(const YAML::Node& node, Sign sign)
{
    sign.match = expanded(node.IsScalar() ? node.Scalar() : textAt(node, "match"));
    if (node.IsScalar())
        return sign;
    sign.unless = expanded(textAt(node, "unless"));
    sign.when = splitWords(textAt(node, "when"), ", ");
    sign.weight = node["weight"].as<int>(sign.weight);
    sign.confidence = enumFromName<Confidence>(textAt(node, "confidence")).value_or(sign.confidence);
    sign.severity = enumFromName<Severity>(textAt(node, "severity")).value_or(sign.severity);
    for (const auto& [key, text] : {std::pair("says", &sign.says), {"confirm", &sign.confirm}, {"fix", &sign.fix}})
        *text = node[key].as<std::string>(*text);
    for (const auto& [key, flag] : {std::pair("fatal", &sign.fatal),
                                    {"soft", &sign.soft},
                                    {"yields", &sign.yields},
                                    {"explains_failure", &sign.explainsFailure}})
        *flag = node[key].as<bool>(*flag);
    sign.fatal = sign.fatal && !sign.soft;
    return sign;
}

Sign plainSignOf(const Cause& cause)
{
    return {.weight = cause.weight, .severity = cause.severity};
}

// What a sign is unless it says otherwise, by the part of the component's file that it is in.
Sign plainSignOf(const Cause& cause, const Component& component, std::string_view part)
{
    Sign sign = plainSignOf(cause);
    sign.component = &component;
    sign.fatal = sign.yields = part == "failures";
    sign.soft = sign.consequence = part == "consequences";
    if (part == "harmless")
        sign.says = translatable("%3 goes on after lines like this one: %2");
    if (cause.id != "unexplained-error")
        return sign;
    sign.confidence = Confidence::Low;
    sign.confirm = component.confirm;
    sign.weight -= sign.consequence ? 1 : 0;
    sign.says = sign.consequence
                    ? translatable("%3 failed%1, with a message that only follows from an earlier error: %2")
                    : translatable("%3 reported the first failure%1, which does not show its cause: %2");
    return sign;
}

std::string firstHostIn(const std::string& list)
{
    const Hosts hosts = parseHostLine(list).valueOr({});
    return hosts.empty() ? list.substr(0, list.find_first_of(", ")) : hosts.front().name;
}

Phrase adviceFrom(const std::string& pattern, const Cause& cause)
{
    return contains(pattern, "%")
               ? phrase(pattern, phrase("the host"), phrase("<its address>"), join(cause.variables, " / "))
               : phrase(pattern);
}

std::vector<Cause> readCauses()
{
    std::vector<Cause> causes;
    for (const Resource& file : allResources()) {
        if (!file.path.starts_with("causes/"))
            continue;
        for (const YAML::Node& node : YAML::Load(std::string(file.content))) {
            Cause cause{textAt(node, "id"), textAt(node, "title"), textAt(node, "summary"), textAt(node, "confirm"),
                        textAt(node, "fix")};
            cause.severity = enumFromName<Severity>(textAt(node, "severity")).value_or(cause.severity);
            cause.clue = cause.id.empty();
            cause.id += textAt(node, "clue");
            cause.weight = node["weight"].as<int>(cause.weight);
            cause.experiments = splitWords(textAt(node, "try"), ", ");
            cause.variables = splitWords(textAt(node, "variables"), ", ");
            cause.ofNetwork = node["network"].as<bool>(false);
            cause.ofScheduler = node["scheduler"].as<bool>(false);
            cause.blamesPeer = textAt(node, "blames") == "peer";
            for (const YAML::Node& sign : node["signs"])
                cause.signs.push_back(readSign(sign, plainSignOf(cause)));
            causes.push_back(std::move(cause));
        }
    }
    return causes;
}

} // namespace

const std::vector<Cause>& allCauses()
{
    static const std::vector<Cause> causes = readCauses();
    return causes;
}

const std::vector<Component>& allComponents()
{
    static const std::vector<Component> components = [] {
        std::vector<Component> all;
        for (const YAML::Node& node : YAML::Load(std::string(resource("components/index.yaml"))))
            all.push_back({textAt(node, "name"), textAt(node, "file"), expanded(textAt(node, "marks")),
                           textAt(node, "unless"), textAt(node, "confirm")});
        return all;
    }();
    return components;
}

std::vector<std::pair<const Cause*, Sign>> readSignsOf(const Component& component)
{
    std::vector<std::pair<const Cause*, Sign>> signs;
    const YAML::Node file = YAML::Load(std::string(resource(compose("components/%1.yaml", component.file))));
    for (const std::string_view part : {"harmless", "causes", "consequences", "failures"}) {
        for (const YAML::Node& node : file[std::string(part)]) {
            const std::string usual = part == "harmless" ? "harmless-lines" : "unexplained-error";
            const Cause& cause = findCause(node.IsScalar() ? usual : node["cause"].as<std::string>(usual));
            signs.emplace_back(&cause, readSign(node, plainSignOf(cause, component, part)));
        }
    }
    return signs;
}

std::string titleOf(const std::string& id)
{
    return findCause(id).title.empty() ? id : findCause(id).title;
}

const Cause& findCause(const std::string& id)
{
    static const Cause unknown;
    const auto found = std::ranges::find(allCauses(), id, &Cause::id);
    return found != allCauses().end() ? *found : unknown;
}

Finding makeFinding(const std::string& cause, const Phrase& summary, const Strings& hosts)
{
    const Cause& known = findCause(cause);
    Finding finding{cause,
                    known.severity,
                    Confidence::High,
                    hosts,
                    {},
                    summary,
                    adviceFrom(known.confirm, known),
                    adviceFrom(known.fix, known)};
    fillAdvice(finding, AdviceValue::Host, listNames(hosts));
    return finding;
}

void fillAdvice(Finding& finding, AdviceValue which, const std::string& value)
{
    const auto index = static_cast<std::size_t>(which);
    for (Phrase* advice : {&finding.confirm, &finding.fix}) {
        // Advice that a rule wrote has values of its own.
        if (value.empty() || advice->arguments.size() < 3 || advice->nested.size() != 3)
            continue;
        // A command takes one host, and its name serves until an address is known.
        const std::string one = which == AdviceValue::Host ? firstHostIn(value) : value;
        if (which == AdviceValue::Host &&
            (!advice->nested[1].empty() || advice->arguments[1] == advice->arguments[0])) {
            advice->arguments[1] = one;
            advice->nested[1] = {};
        }
        advice->arguments[index] =
            which == AdviceValue::Host && (contains(advice->pattern, "%1`") || contains(advice->pattern, "%1 true`"))
                ? one
                : value;
        advice->nested[index] = {};
    }
}

void adviseAs(Finding& finding, const Sign& sign, const Strings& groups)
{
    for (const auto& [advice, pattern] : {std::pair(&finding.confirm, &sign.confirm), {&finding.fix, &sign.fix}}) {
        if (pattern->empty())
            continue;
        *advice = adviceFrom(*pattern, findCause(finding.cause));
        if (!advice->arguments.empty())
            advice->arguments.insert(advice->arguments.end(), groups.begin(), groups.end());
    }
}

std::string causesAsMarkdown()
{
    std::vector<Cause> causes = allCauses();
    std::erase_if(causes, [](const Cause& cause) { return cause.clue; });
    std::ranges::sort(causes, std::less(), &Cause::id);
    std::string text = "# Causes\n\nEvery finding has one of these ids. `ringside causes` prints this page from "
                       "`resources/causes/`.\n";
    for (const Cause& cause : causes) {
        text += compose("\n## %1\n\n%2 (%3).\n\n", cause.id, cause.title, nameOf(cause.severity));
        text += (cause.confirm.empty() ? "" : compose("- Confirm: %1\n", adviceFrom(cause.confirm, cause))) +
                compose("- Fix: %1\n", adviceFrom(cause.fix, cause));
        if (!cause.experiments.empty())
            text += compose("- Experiments: %1\n", join(cause.experiments, ", "));
    }
    return text;
}

std::string listNames(Strings names)
{
    std::ranges::sort(names, naturalLess);
    std::string text = compressNames(names);
    for (std::size_t shown = std::min<std::size_t>(names.size(), 6);
         text.size() > 100 && shown > 1 && shown < names.size(); --shown)
        text = compose("%1 and %2 more",
                       compressNames({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(shown)}),
                       names.size() - shown);
    return contains(text, "[") ? text : replaceAll(text, ",", ", ");
}

std::string listNumbers(std::vector<int> numbers)
{
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    Strings runs;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1)
            ++last;
        runs.push_back(first == last ? std::to_string(numbers[first])
                                     : compose("%1-%2", numbers[first], numbers[last]));
    }
    return excerpt(join(runs, ", "));
}

Phrase onHosts(const Strings& names)
{
    return names.empty() ? Phrase() : phrase(" on %1", listNames(names));
}

Phrase describeRanks(std::vector<int> ranks)
{
    return ranks.size() == 1 ? phrase("Rank %1", ranks.front()) : phrase("Ranks %1", listNumbers(std::move(ranks)));
}

} // namespace ringside
