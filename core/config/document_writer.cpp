#include "core/config/documents.h"
#include "core/config/settings.h"

namespace ringside {
namespace {

// A top-level key and its lines.
using Blocks = std::vector<std::pair<std::string, std::string>>;

std::string yamlScalar(std::string_view text)
{
    const auto harmless = [](char c) { return isLetter(c) || isDigit(c) || contains("_./+-,[]=^@() ", {&c, 1}); };
    const bool plain = !text.empty() && std::ranges::all_of(text, harmless) && text == trim(text) &&
                       !contains("-,[]@=", text.substr(0, 1)) && lower(text) != "null";
    if (plain)
        return std::string(text);
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            quoted += '\\';
        quoted += static_cast<unsigned char>(c) < 0x20 || c == 0x7f ? "\\x" + toHex({&c, 1}) : std::string(1, c);
    }
    return replaceAll(quoted, "\xc2\xa0", "\\u00a0") + '"';
}

std::string yamlEntry(std::string_view key, std::string_view value, std::string_view indent = "")
{
    return compose("%1%2: %3\n", indent, key, yamlScalar(value));
}

std::string variablesBlock(const Variables& variables, const std::string& indent = "")
{
    std::string block = variables.empty() ? "" : indent + "env:\n";
    for (const auto& [name, value] : variables)
        block += yamlEntry(name, value, indent + "  ");
    return block;
}

std::string hostsBlock(const Hosts& hosts)
{
    const Hosts groups = groupAlike(hosts);
    const auto isBare = [](const HostSpec& group) { return group == HostSpec{group.name}; };
    if (groups.size() == 1 && isBare(groups[0]))
        return yamlEntry("hosts", groups[0].name);
    std::string block = "hosts:\n";
    for (const HostSpec& group : groups) {
        block += isBare(group) ? "  - " + yamlScalar(group.name) + "\n" : yamlEntry("name", group.name, "  - ");
        for (const std::string& key : hostFieldNames())
            if (const std::string value = hostField(group, key); key != "name" && !value.empty())
                block += yamlEntry(key, value, "    ");
        block += variablesBlock(group.variables, "    ");
    }
    return block;
}

std::string formatEntry()
{
    return yamlEntry("format", std::to_string(documentFormat));
}

Blocks blocksOf(const Profile& profile)
{
    Blocks blocks{{"format", formatEntry()}};
    for (const Setting& setting : allSettings())
        if (!setting.isDefault(profile))
            blocks.emplace_back(setting.key, setting.key == "hosts" ? hostsBlock(profile.hosts)
                                                                    : yamlEntry(setting.key, setting.get(profile)));
    if (!profile.variables.empty())
        blocks.emplace_back("env", variablesBlock(profile.variables));
    return blocks;
}

std::string blockFor(const Blocks& blocks, const std::string& key)
{
    const auto found = std::ranges::find(blocks, key, &Blocks::value_type::first);
    return found != blocks.end() ? found->second : "";
}

// Comments and blank lines between entries become blocks without a key.
Blocks blocksIn(const std::string& text)
{
    Blocks blocks(1);
    std::string between;
    for (const std::string_view line :
         split(text.ends_with('\n') ? std::string_view(text).substr(0, text.size() - 1) : text, '\n')) {
        if (trim(line).empty() || line.starts_with('#') || line.starts_with("---")) {
            between.append(line).append("\n");
            continue;
        }
        if (isLetter(line.front())) {
            const std::string key = normalizeKey(line.substr(0, line.find(':')));
            const Setting* setting = findSetting(key);
            blocks.emplace_back("", std::exchange(between, {}));
            blocks.emplace_back(setting != nullptr ? setting->key : key == "format" ? key : "env", "");
        }
        blocks.back().second.append(std::exchange(between, {})).append(line).append("\n");
    }
    blocks.emplace_back("", between);
    return blocks;
}

// The comments of a block that is being rewritten, each on a line of its own.
std::string commentsIn(const std::string& block)
{
    std::string comments;
    for (const std::string_view line : split(block, '\n')) {
        const std::size_t mark = trim(line).starts_with('#') ? line.find('#') : line.find(" #");
        if (mark != std::string_view::npos && line.substr(0, mark).find_first_of("\"'") == std::string_view::npos)
            comments.append(trim(line.substr(mark))).append("\n");
    }
    return comments;
}

std::string edited(const std::string& previous, const Blocks& before, const Blocks& after)
{
    const Blocks written = blocksIn(previous);
    std::string text = blockFor(written, "format").empty() ? formatEntry() : "";
    for (const auto& [key, lines] : written)
        text += blockFor(before, key) == blockFor(after, key) ? lines : commentsIn(lines) + blockFor(after, key);
    for (const auto& [key, lines] : after)
        if (key != "format" && blockFor(written, key).empty())
            text += lines;
    return text;
}

} // namespace

std::string profileAsYaml(const Profile& profile, const std::string& previous)
{
    const Blocks blocks = blocksOf(profile);
    if (const auto old = parseProfile(previous, "")) {
        std::string text = edited(previous, blocksOf(*old), blocks);
        if (const auto reread = parseProfile(text, ""); reread && *reread == profile)
            return text;
    }
    std::string text;
    for (const auto& [key, lines] : blocks)
        text += lines;
    return text;
}

std::string hostListAsYaml(const Hosts& hosts)
{
    return formatEntry() + hostsBlock(hosts);
}

std::string presetAsYaml(const Preset& preset)
{
    return formatEntry() + yamlEntry("kind", nameOf(preset.kind)) +
           (preset.description.empty() ? "" : yamlEntry("description", preset.description)) +
           variablesBlock(preset.variables);
}

Status saveProfile(const Profile& profile, const Path& path)
{
    std::error_code ignored;
    const bool exists = std::filesystem::is_regular_file(path, ignored);
    return writeFileAtomically(path, profileAsYaml(profile, exists ? readTextFile(path).valueOr("") : ""));
}

} // namespace ringside
