#include "core/config/inventories.h"

#include "core/base/shell_words.h"
#include "core/config/yaml_limits.h"

#include <yaml-cpp/yaml.h>

namespace ringside {
namespace {

// From ssh's options: -J, ProxyJump, or a ProxyCommand that is ssh -W.
std::string jumpIn(const std::string& options)
{
    const std::vector<Strings> commands = splitShellCommands(options).valueOr({});
    const Strings words = commands.empty() ? Strings() : commands.front();
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = words[i].starts_with("-o") ? words[i].substr(2) : words[i];
        if (word == "-J" && i + 1 < words.size())
            return words[i + 1];
        if (lower(word).starts_with("proxyjump") && word.size() > 10)
            return word.substr(10);
        if (!lower(word).starts_with("proxycommand") || !contains(word, "-W"))
            continue;
        const Strings proxy = splitWords(word.substr(12), " =");
        std::string port;
        for (std::size_t k = 1; k < proxy.size(); ++k) {
            if (proxy[k] == "-p" && k + 1 < proxy.size())
                port = ":" + proxy[k + 1];
            if (proxy[k] == "-o" && k + 2 < proxy.size())
                k += 2;
            else if (has(std::array{"-W", "-p", "-i", "-F", "-l"}, proxy[k]))
                ++k;
            else if (!proxy[k].starts_with('-'))
                return proxy[k] + port;
        }
    }
    return {};
}

// Ansible's other variables are not Ringside's business.
bool isAboutLoggingIn(const std::string& name)
{
    return name.starts_with("ansible_ssh_") || has(std::array{"ansible_password", "ansible_connection"}, name);
}

using Inherited = std::vector<std::pair<std::string, std::string>>;

void addVariables(const YAML::Node& node, Inherited& variables)
{
    if (node && node.IsMap())
        for (const auto& entry : node)
            if (entry.second.IsScalar())
                variables.emplace_back(entry.first.Scalar(), entry.second.Scalar());
}

class YamlInventory {
public:
    Status readGroup(const std::string& name, const YAML::Node& group, Inherited variables, std::size_t depth)
    {
        if (!group.IsMap() || depth > 32)
            return success;
        addVariables(group["vars"], variables);
        for (const auto& entry :
             group["hosts"] && group["hosts"].IsMap() ? group["hosts"] : YAML::Node(YAML::NodeType::Map)) {
            const auto hosts = parseHostPattern(entry.first.Scalar());
            if (!hosts)
                return at(std::to_string(entry.first.Mark().line + 1), hosts.error());
            Inherited own;
            addVariables(entry.second, own);
            for (const HostSpec& host : *hosts) {
                RS_TRY(merger.add(host));
                m_variables[host.name].emplace(name == "all" ? 0 : depth, variables);
                m_variables[host.name].emplace(SIZE_MAX, own);
            }
        }
        for (const auto& child :
             group["children"] && group["children"].IsMap() ? group["children"] : YAML::Node(YAML::NodeType::Map))
            RS_TRY(readGroup(child.first.Scalar(), child.second, variables, depth + 1));
        return success;
    }

    // Deeper groups win, and a host's own variables over all.
    Status applyVariables(const Inherited& ofAll, std::vector<Phrase>& notes)
    {
        for (HostSpec& host : merger.hosts) {
            m_variables[host.name].emplace(0, ofAll);
            for (const auto& [depth, variables] : m_variables[host.name])
                for (const auto& [name, value] : variables)
                    if (const Status status = applyInventoryVariable(host, name, value, true, notes); !status)
                        return at(" " + host.name, status.error());
        }
        return success;
    }

    HostMerger merger;

private:
    std::map<std::string, std::multimap<std::size_t, Inherited>> m_variables;
};

} // namespace

Status applyInventoryVariable(HostSpec& host, const std::string& name, const std::string& value, bool overriding,
                              std::vector<Phrase>& notes)
{
    const std::string key = lower(name);
    const bool options =
        key == "ansible_ssh_common_args" || key == "ansible_ssh_extra_args" || key == "ansible_ssh_args";
    const std::string field = options ? "jump" : key.starts_with("ansible_") ? hostFieldFor(key) : "";
    const std::string text = options ? jumpIn(value) : value;
    if (!field.empty() && contains(value, "{{"))
        addOnce(notes, phrase("%1 was left out: its value is a template", key));
    else if ((field.empty() && isAboutLoggingIn(key) && value != "ssh") || (options && text.empty()))
        addOnce(notes, phrase("%1 was left out", key));
    else if (!field.empty() && (overriding || hostField(host, field).empty()))
        return setHostField(host, field, text);
    return success;
}

bool isYamlInventory(const std::string& text)
{
    const Strings lines = splitWords(text, "\n");
    return !std::ranges::any_of(lines, [](const std::string& line) { return line.starts_with("format:"); }) &&
           (contains(text, " hosts:") || contains(text, " children:")) && !text.starts_with("hosts:") &&
           !contains(text, "\nhosts:") && std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
               return !line.empty() && isLetter(line.front()) && trim(line).ends_with(':');
           });
}

Result<ImportedHosts> readYamlInventory(const std::string& text, const std::string& source)
{
    const auto read = [&]() -> Result<ImportedHosts> {
        RS_TRY(checkYamlLimits(text));
        const YAML::Node root = YAML::Load(text);
        if (!root.IsMap())
            return ImportedHosts();
        YamlInventory inventory;
        Inherited ofAll;
        for (const auto& group : root) {
            RS_TRY(inventory.readGroup(group.first.Scalar(), group.second, {}, 1));
            if (group.first.Scalar() == "all" && group.second.IsMap())
                addVariables(group.second["vars"], ofAll);
        }
        ImportedHosts imported;
        RS_TRY(inventory.applyVariables(ofAll, imported.notes));
        imported.hosts = inventory.merger.hosts;
        return imported;
    };
    try {
        const auto imported = read();
        return imported ? imported : fail("%1:%2", source, imported.error().message);
    } catch (const YAML::Exception& error) {
        return fail("%1:%2: %3", source, error.mark.line + 1, error.msg);
    }
}

} // namespace ringside
