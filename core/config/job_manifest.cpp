#include "core/base/files.h"
#include "core/base/shell_words.h"
#include "core/config/job_script.h"
#include "core/config/yaml_limits.h"

#include <yaml-cpp/yaml.h>

namespace ringside {
namespace {

YAML::Node childOf(const YAML::Node& node, std::initializer_list<const char*> path)
{
    YAML::Node found = node;
    for (const char* key : path)
        found.reset(found.IsMap() && std::as_const(found)[key] ? std::as_const(found)[key] : YAML::Node());
    return found;
}

void findContainers(const YAML::Node& node, std::vector<YAML::Node>& containers)
{
    if (node.IsMap() && (node["command"] || node["args"]))
        return containers.push_back(node);
    for (const auto& child : node)
        findContainers(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child), containers);
}

// Kubernetes puts a variable's value for $(NAME), with no shell.
Result<JobScript> readContainer(const YAML::Node& container)
{
    std::string text;
    std::vector<Phrase> notes;
    Variables values;
    for (const YAML::Node& variable : childOf(container, {"env"})) {
        const std::string name = childOf(variable, {"name"}).Scalar();
        if (!childOf(variable, {"value"}).IsScalar() || !checkVariableName(name))
            notes.push_back(phrase("%1 was left out: its value comes from the cluster", excerpt(name)));
        else
            text += compose("export %1=%2\n", name, shellQuote(values[name] = variable["value"].Scalar()));
    }
    for (const char* key : {"command", "args"}) {
        for (const YAML::Node& item : childOf(container, {key})) {
            std::string word = item.Scalar();
            for (const auto& [name, value] : values)
                word = word.size() < maxTextFileBytes ? replaceAll(word, compose("$(%1)", name), value) : word;
            text += shellQuote(word) + " ";
        }
    }
    JobScript script = RS_TRY(readJobScript(text));
    script.notes.insert(script.notes.end(), notes.begin(), notes.end());
    script.notes.push_back(phrase("the image %1 and the rest of the pods' set-up were left out",
                                  excerpt(childOf(container, {"image"}).Scalar(), 200)));
    return script;
}

Result<JobScript> readDocuments(const std::string& text)
{
    RS_TRY(checkYamlLimits(text));
    for (const YAML::Node& document : YAML::LoadAll(text)) {
        std::vector<YAML::Node> containers;
        findContainers(document, containers);
        for (const YAML::Node& container : containers) {
            JobScript script = RS_TRY(readContainer(container));
            script.slotsPerWorker = childOf(document, {"spec", "slotsPerWorker"}).as<int>(0);
            script.workers = childOf(document, {"spec", "mpiReplicaSpecs", "Worker", "replicas"}).as<int>(0);
            if (!script.words.empty())
                return script;
        }
    }
    return JobScript();
}

} // namespace

Result<JobScript> readJobManifest(const std::string& text)
{
    try {
        return readDocuments(text);
    } catch (const YAML::Exception& error) {
        return fail("line %1 of the manifest: %2", error.mark.line + 1, error.msg);
    }
}

} // namespace ringside
