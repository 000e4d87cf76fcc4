#include "app/gui/policy/opening.h"

#include "core/config/commands.h"
#include "core/config/host_import.h"
#include "core/run/run_folder.h"

namespace ringside {
namespace {

bool looksLikeLog(const std::string& text)
{
    return contains(text, " INFO ") || contains(text, " WARN ") || contains(text, "nThread") || contains(text, "rror");
}

Opening hostsOrLog(const std::string& text, bool log)
{
    const auto hosts = log || looksLikeLog(text) ? Error() : importHosts(text, "");
    return {hosts ? Opening::Kind::HostList : Opening::Kind::Logs, hosts.valueOr({})};
}

} // namespace

Opening classifyPaths(const std::vector<Path>& paths)
{
    const Path& first = paths.at(0);
    if (isRunFolder(first))
        return {Opening::Kind::Run};
    if (first.extension() == ".yaml" || first.extension() == ".yml")
        return {Opening::Kind::Profile};
    return hostsOrLog(paths.size() == 1 ? readTextFile(first).valueOr("") : "", first.extension() == ".log");
}

Opening classifyText(const std::string& text)
{
    return !looksLikeLog(text) && importCommand(text) ? Opening{Opening::Kind::Command}
                                                      : hostsOrLog(text, contains(text, "NCCL "));
}

} // namespace ringside
