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

Sign readSign(const YAML::Node& node, const Cause& cause)
{
    Sign sign{"", "", "", {}, cause.weight, Confidence::High, cause.severity};
    if (node.IsScalar()) {
        sign.match = node.Scalar();
        return sign;
    }
    return {textAt(node, "match"),
            textAt(node, "unless"),
            textAt(node, "says"),
            splitWords(textAt(node, "when"), ", "),
            node["weight"].as<int>(sign.weight),
            enumFromName<Confidence>(textAt(node, "confidence")).value_or(sign.confidence),
            enumFromName<Severity>(textAt(node, "severity")).value_or(sign.severity)};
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
            cause.ofNetwork = node["network"].as<bool>(false);
            cause.blamesPeer = textAt(node, "blames") == "peer";
            for (const YAML::Node& sign : node["signs"])
                cause.signs.push_back(readSign(sign, cause));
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
    return {cause, known.severity, Confidence::High, hosts, {}, summary, {known.confirm, {}}, {known.fix, {}}, {}, {}};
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
        text += (cause.confirm.empty() ? "" : compose("- Confirm: %1\n", cause.confirm)) +
                compose("- Fix: %1\n", cause.fix);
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
