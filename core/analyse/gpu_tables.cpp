#include "core/analyse/gpu_tables.h"

#include "core/base/resources.h"

#include <algorithm>

namespace ringside {

std::optional<Strings> rowForGpu(std::string_view table, const std::string& gpu)
{
    const Strings words = splitWords(lower(gpu), " -");
    const auto inName = [&](const std::string& word) { return has(words, word); };
    for (const std::string_view line : split(resource(table), '\n'))
        if (!line.empty() && !line.starts_with('#') && !inName("mig") &&
            std::ranges::all_of(splitWords(lower(line.substr(0, line.find('\t'))), " -"), inName))
            return splitWords(line, "\t");
    return std::nullopt;
}

} // namespace ringside
