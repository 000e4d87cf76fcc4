#include "app/gui/policy/opening.h"

#include "core/config/commands.h"
#include "core/config/host_import.h"
#include "core/config/inventories.h"
#include "core/run/run_folder.h"

namespace ringside {
namespace {

bool looksLikeLog(const std::string& text)
{
    return contains(text, " INFO ") || contains(text, " WARN ") || contains(text, "nThread") || contains(text, "rror");
}

Opening hostsOrLog(const std::string& text, bool log)
{
    const auto hosts = log || looksLikeLog(text) ? Error() : readHostList(text, "");
    return hosts ? Opening{Opening::Kind::HostList, hosts->hosts, hosts->notes} : Opening{Opening::Kind::Logs};
}

} // namespace

Opening classifyPaths(const std::vector<Path>& paths)
{
    const Path& first = paths.at(0);
    if (isRunFolder(first))
        return {Opening::Kind::Run};
    const std::string text = paths.size() == 1 ? readTextFile(first).valueOr("") : "";
    const bool yaml = first.extension() == ".yaml" || first.extension() == ".yml";
    if ((text.starts_with("#!") || contains(text, "apiVersion:") || first.extension() == ".conf") &&
        importCommand(text))
        return {Opening::Kind::Command};
    if (yaml && !isYamlInventory(text))
        return {Opening::Kind::Profile};
    return hostsOrLog(text, first.extension() == ".log");
}

Opening classifyText(const std::string& text)
{
    return (text.starts_with("#!") || contains(text, "apiVersion:") || !looksLikeLog(text)) && importCommand(text)
               ? Opening{Opening::Kind::Command}
               : hostsOrLog(text, contains(text, "NCCL "));
}

} // namespace ringside
