#pragma once

#include "core/base/files.h"
#include "core/base/result.h"

#include <functional>
#include <span>

namespace ringside {

// Finds the files in what a user names: folders, archives and compressed files, in any nesting. Nothing is unpacked to
// the disk.

// An archive may expand to this much, plus that many times its own size.
inline constexpr std::uint64_t freeExpansionBytes = 256 * mebibyte;
inline constexpr std::uint64_t mostExpansion = 250;
inline constexpr std::size_t mostBundledFiles = 200000;

struct BundledFile {
    std::string path;   // from the folder or archive that was named
    bool named = false; // by the user
    // Fills the buffer unless the file ends, and gives the count.
    std::function<std::size_t(std::span<char>)> read;
};

struct BundleVisitor {
    std::function<Status(const BundledFile&)> onFile;
    std::function<void(const std::string& path, const Phrase& why)> onSkipped;
    std::function<void(const std::string& path, const std::string& why)> onDamaged;
};

// "-" is stdin.
Status visitBundles(const Strings& paths, const BundleVisitor& visitor);

// Equal for the files of one run, as far as their paths tell: a job's number, an attempt, a date.
std::string runOfPath(const std::string& path);

} // namespace ringside
