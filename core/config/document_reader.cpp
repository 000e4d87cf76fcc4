#include "core/config/documents.h"
#include "core/config/settings.h"
#include "core/config/yaml_limits.h"

#include <yaml-cpp/yaml.h>

namespace ringside {
namespace {

bool isVariablesKey(const std::string& key)
{
    return key == "env" || key == "variables" || key == "environment";
}

class DocumentReader {
public:
    explicit DocumentReader(std::string source) : m_source(std::move(source)) {}

    [[nodiscard]] Error errorAt(const YAML::Node& node, const Error& cause) const
    {
        return at(compose("%1:%2", m_source, std::max(node.Mark().line, 0) + 1), cause);
    }

    [[nodiscard]] Status placed(const YAML::Node& key, const Status& status) const
    {
        return status ? status : errorAt(key, at(key.Scalar(), status.error()));
    }

    [[nodiscard]] Error unknownKey(const YAML::Node& key, const Strings& known) const
    {
        return errorAt(key, fail("unknown key '%1'; did you mean '%2'?", excerpt(key.Scalar()),
                                 nearest(normalizeKey(key.Scalar()), known)));
    }

    // Calls read(name, key, value) for each top-level entry but the format.
    Status readDocument(const std::string& text, const auto& read) const
    {
        try {
            const std::string plain = replaceAll(normalizeText(text), "\xc2\xa0", " ");
            if (const Status modest = checkYamlLimits(plain); !modest)
                return fail("%1:%2", m_source, modest.error().message);
            std::vector<YAML::Node> documents = YAML::LoadAll(plain);
            std::erase_if(documents, [](const YAML::Node& node) { return node.IsNull(); });
            if (documents.empty())
                return fail("%1:1: the file is empty", m_source);
            if (documents.size() > 1)
                return errorAt(documents[1], fail("a second YAML document starts here; a file holds one"));
            RS_TRY(
                eachEntry(documents[0], [&](const std::string& name, const YAML::Node& key, const YAML::Node& value) {
                    return name == "format" ? placed(key, checkFormat(value)) : success;
                }));
            return eachEntry(documents[0],
                             [&](const std::string& name, const YAML::Node& key, const YAML::Node& value) -> Status {
                                 return name == "format" ? success : read(name, key, value);
                             });
        } catch (const YAML::Exception& error) {
            return fail("%1:%2: this is not valid YAML (%3); every line must be 'key: value', indented with spaces",
                        m_source, std::max(error.mark.line, 0) + 1, printable(error.msg));
        }
    }

    // A value, or a list of values joined by commas.
    static Result<std::string> textOf(const YAML::Node& value)
    {
        if (value.IsNull())
            return std::string();
        if (value.IsScalar())
            return contains(value.Scalar(), {"\0", 1}) ? Result<std::string>(fail("a value cannot hold a NUL byte"))
                                                       : value.Scalar();
        Strings parts;
        for (std::size_t i = 0; i < value.size() || value.IsMap(); ++i) {
            if (value.IsMap() || !value[i].IsScalar())
                return fail("a plain value is expected here");
            parts.push_back(value[i].Scalar());
        }
        return join(parts, ",");
    }

    Status readText(const YAML::Node& key, const YAML::Node& value, const auto& take) const
    {
        const auto text = textOf(value);
        return placed(key, text ? Status(take(*text)) : text.error());
    }

    Status readVariables(const YAML::Node& owner, const YAML::Node& node, Variables& variables) const
    {
        if (node.IsSequence() || node.IsScalar()) {
            for (std::size_t i = 0; i < (node.IsScalar() ? 1 : node.size()); ++i)
                RS_TRY(readText(owner, node.IsScalar() ? node : node[i],
                                [&](const std::string& text) { return assignVariable(variables, text); }));
            return success;
        }
        return eachEntry(node, [&](const std::string&, const YAML::Node& key, const YAML::Node& value) {
            return readText(key, value,
                            [&](const std::string& text) { return setVariable(variables, key.Scalar(), text); });
        });
    }

    Status readHosts(const YAML::Node& node, Hosts& hosts) const
    {
        HostMerger merger;
        for (std::size_t i = 0; !node.IsNull() && i < (node.IsSequence() ? node.size() : 1); ++i) {
            const YAML::Node item = node.IsSequence() ? node[i] : node;
            const Result<Hosts> found = item.IsScalar() ? parseHostLine(item.Scalar()) : readHostEntry(item);
            if (!found)
                return item.IsScalar() ? errorAt(item, found.error()) : found.error();
            for (const HostSpec& host : *found)
                if (const Status merged = merger.add(host); !merged)
                    return errorAt(item, merged.error());
        }
        hosts = std::move(merger.hosts);
        return success;
    }

private:
    static Status checkFormat(const YAML::Node& value)
    {
        const auto format = parseInteger(trim(value.Scalar()));
        if (!format || *format < 1)
            return fail("'%1' is not a format number", excerpt(value.Scalar()));
        if (*format > documentFormat)
            return fail("this file has format %1 and needs a newer Ringside, which reads more than format %2", *format,
                        documentFormat);
        return success;
    }

    Status eachEntry(const YAML::Node& map, const auto& read) const
    {
        if (!map.IsMap() && !map.IsNull())
            return errorAt(map, fail("'key: value' lines are expected here"));
        Strings seen;
        for (const auto& entry : map) {
            const std::string name = normalizeKey(entry.first.Scalar());
            if (has(seen, name))
                return errorAt(entry.first, fail("'%1' is given twice", excerpt(entry.first.Scalar())));
            seen.push_back(name);
            RS_TRY(read(name, entry.first, entry.second));
        }
        return success;
    }

    Result<Hosts> readHostEntry(const YAML::Node& item) const
    {
        Hosts hosts;
        for (const bool names : {true, false}) {
            RS_TRY(
                eachEntry(item, [&](const std::string& name, const YAML::Node& key, const YAML::Node& value) -> Status {
                    if (hostFieldFor(name).empty() && !isVariablesKey(name)) {
                        Strings known = hostFieldNames();
                        known.emplace_back("env");
                        return unknownKey(key, known);
                    }
                    if (names != (hostFieldFor(name) == "name"))
                        return success;
                    if (names)
                        return readText(key, value, [&](const std::string& text) -> Status {
                            hosts = RS_TRY(parseHostLine(text));
                            return success;
                        });
                    for (HostSpec& host : hosts)
                        RS_TRY(isVariablesKey(name) ? readVariables(key, value, host.variables)
                                                    : readText(key, value, [&](const std::string& text) {
                                                          return setHostField(host, name, text);
                                                      }));
                    return success;
                }));
        }
        if (hosts.empty())
            return errorAt(item, fail("this host has no name"));
        return hosts;
    }

    std::string m_source;
};

Strings profileKeys()
{
    Strings keys{"format", "env"};
    for (const Setting& setting : allSettings())
        keys.push_back(setting.key);
    return keys;
}

} // namespace

Result<Profile> parseProfile(const std::string& text, const std::string& source)
{
    const DocumentReader reader(source);
    Profile profile;
    Strings seen;
    RS_TRY(reader.readDocument(
        text, [&](const std::string& name, const YAML::Node& key, const YAML::Node& value) -> Status {
            if (isVariablesKey(name))
                return reader.readVariables(key, value, profile.variables);
            const Setting* setting = findSetting(name);
            if (setting == nullptr)
                return reader.unknownKey(key, profileKeys());
            const bool placesHosts = has(std::array{"hosts", "host_list", "hostfile"}, setting->key);
            const std::string slot = placesHosts ? "hosts, host_list or hostfile" : setting->key;
            if (has(seen, slot))
                return reader.errorAt(key, fail("%1 is given twice", slot));
            seen.push_back(slot);
            if (value.IsNull() && (placesHosts || !setting->get(Profile()).empty()))
                return reader.errorAt(key, fail("'%1' has no value", key.Scalar()));
            if (setting->key == "hosts")
                return reader.readHosts(value, profile.hosts);
            return reader.readText(key, value, [&](const std::string& given) { return setting->set(profile, given); });
        }));
    return profile;
}

Result<Hosts> parseHostList(const std::string& text, const std::string& source)
{
    const DocumentReader reader(source);
    Hosts hosts;
    RS_TRY(reader.readDocument(
        text, [&](const std::string& name, const YAML::Node& key, const YAML::Node& value) -> Status {
            if (name == "hosts")
                return reader.readHosts(value, hosts);
            // A profile lends its hosts too.
            return findSetting(name) != nullptr || isVariablesKey(name) ? Status(success)
                                                                        : reader.unknownKey(key, {"format", "hosts"});
        }));
    if (hosts.empty())
        return fail("%1: there are no hosts in it", source);
    return hosts;
}

Result<Preset> parsePreset(const std::string& text, const std::string& source)
{
    const DocumentReader reader(source);
    Preset preset;
    RS_TRY(reader.readDocument(text,
                               [&](const std::string& name, const YAML::Node& key, const YAML::Node& value) -> Status {
                                   if (isVariablesKey(name))
                                       return reader.readVariables(key, value, preset.variables);
                                   if (name != "kind" && name != "description")
                                       return reader.unknownKey(key, {"format", "kind", "description", "env"});
                                   return reader.readText(key, value, [&](const std::string& given) -> Status {
                                       if (name == "description")
                                           preset.description = given;
                                       else if (const auto kind = enumFromName<PresetKind>(lower(given)))
                                           preset.kind = *kind;
                                       else
                                           return fail("'%1' is neither variables nor interface", excerpt(given));
                                       return success;
                                   });
                               }));
    return preset;
}

Result<Profile> loadProfile(const Path& path)
{
    return parseProfile(RS_TRY(readTextFile(path)), path);
}

} // namespace ringside
