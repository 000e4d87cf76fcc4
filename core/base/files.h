#pragma once

#include "core/base/posix.h"
#include "core/base/result.h"
#include "core/base/units.h"

namespace ringside {

using Path = std::filesystem::path;

inline constexpr std::size_t maxTextFileBytes = 4 * mebibyte;

Result<std::string> readFile(const Path& path, std::size_t limit = maxTextFileBytes);
// A file that a person saved: UTF-8 or UTF-16, with or without a byte-order mark, any line ending.
Result<std::string> readTextFile(const Path& path);
std::string normalizeText(std::string_view bytes);
// Converts whole 16-bit units; a pair that is cut in two becomes U+FFFD.
std::string utf16ToUtf8(std::string_view bytes, bool bigEndian);

// A reader sees the old content or the new, never a part. Follows a symbolic link and keeps the mode.
Status writeFileAtomically(const Path& path, std::string_view content);
// Waits for a lock that lasts as long as the result, so that reading, changing and writing is one step. The file is
// made if need be. Empty where it cannot be, and then the writing will say why.
Fd lockFile(const Path& path);

Path homeFolder();
Path expandHome(const std::string& path);
Path executablePath();
// Sorted; empty when the folder cannot be read.
std::vector<Path> listFolder(const Path& folder);
bool pathExists(const Path& path);
bool isFolder(const Path& path);
Path absolutePath(const Path& path);

} // namespace ringside
