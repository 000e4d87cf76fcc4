#pragma once

#include <span>
#include <string_view>

namespace ringside {

struct Resource {
    std::string_view path; // under resources/
    std::string_view content;
};

// The text files of resources/, compiled in so that no program depends on where it is installed.
std::span<const Resource> allResources();

inline std::string_view resource(std::string_view path)
{
    for (const Resource& entry : allResources())
        if (entry.path == path)
            return entry.content;
    return {};
}

} // namespace ringside
