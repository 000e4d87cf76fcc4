#include "agent/host/nccl_settings.h"

#include "core/base/files.h"

namespace ringside {

// NCCL neither trims nor unquotes these lines.
std::vector<SourcedVariable> readConfFiles()
{
    const std::string named = environmentValue("NCCL_CONF_FILE");
    std::vector<SourcedVariable> entries;
    for (const Path& path : {named.empty() ? homeFolder() / ".nccl.conf" : Path(named), Path("/etc/nccl.conf")}) {
        const std::string text = readFile(path).valueOr("");
        for (const std::string_view line : split(text, '\n'))
            if (const std::size_t equals = line.find('='); equals != std::string_view::npos && line.front() != '#')
                entries.push_back({std::string(line.substr(0, equals)), std::string(line.substr(equals + 1)), path});
    }
    return entries;
}

std::string ncclSetting(const char* name)
{
    const std::vector<SourcedVariable> entries = readConfFiles();
    const auto entry = std::ranges::find(entries, name, &SourcedVariable::name);
    return std::getenv(name) != nullptr || entry == entries.end() ? environmentValue(name) : entry->value;
}

} // namespace ringside
