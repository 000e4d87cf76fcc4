#include "core/base/files.h"

#include "core/base/posix.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ringside {
namespace {

void appendUtf8(std::string& out, std::uint32_t code)
{
    const unsigned tail = (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    out += static_cast<char>(tail == 0 ? code : (0xff80U >> tail) | (code >> (6 * tail)));
    for (unsigned i = tail; i-- > 0;)
        out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU));
}

Status replaceFile(const Path& target, const Path& temporary, std::string_view content)
{
    const Fd file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file)
        return fail("%1", systemError());
    if (struct stat old{}; stat(target.c_str(), &old) == 0)
        fchmod(file.get(), old.st_mode & 0777U);
    RS_TRY(writeAll(file.get(), content));
    if (fsync(file.get()) != 0 || rename(temporary.c_str(), target.c_str()) != 0)
        return fail("%1", systemError());
    return success;
}

} // namespace

Result<std::string> readFile(const Path& path, std::size_t limit)
{
    const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file)
        return fail("cannot read %1: %2", path, systemError());
    std::string content;
    for (errno = 0; readSome(file.get(), content); errno = 0)
        if (content.size() > limit)
            return fail("%1 is over the limit of %2", path, formatBytes(limit));
    if (errno != 0)
        return fail("cannot read %1: %2", path, systemError());
    return content;
}

std::string utf16ToUtf8(std::string_view bytes, bool bigEndian)
{
    const auto unit = [&](std::size_t i) -> std::uint32_t {
        const std::uint32_t first = static_cast<unsigned char>(bytes[i]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[i + 1]);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    std::string out;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        std::uint32_t code = unit(i);
        if (code >> 10U == 0x36 && i + 3 < bytes.size() && unit(i + 2) >> 10U == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(i) & 0x3ffU);
        }
        appendUtf8(out, code >> 11U == 0x1b ? 0xfffd : code);
    }
    return out;
}

std::string normalizeText(std::string_view bytes)
{
    std::string text;
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        text = utf16ToUtf8(bytes.substr(2), bytes.front() == '\xfe');
    else
        text = bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
    return replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
}

Result<std::string> readTextFile(const Path& path)
{
    std::string text = normalizeText(RS_TRY(readFile(path)));
    if (text.find('\0') != std::string::npos)
        return fail("%1 is not a text file", path);
    return text;
}

Status writeFileAtomically(const Path& path, std::string_view content)
{
    const auto explained = [&](const Status& status) -> Status {
        return status ? status : fail("cannot write %1: %2", path, status.error().message);
    };
    if (struct stat info{}; stat(path.c_str(), &info) == 0 && !S_ISREG(info.st_mode)) {
        // A pipe or a device such as /dev/stdout must be written to, not replaced.
        const Fd stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        return explained(stream ? writeAll(stream.get(), content) : fail("%1", systemError()));
    }
    const Path target = absolutePath(path);
    const Path temporary = target.parent_path() / (".ringside-" + randomHex(6) + ".tmp");
    const Status status = replaceFile(target, temporary, content);
    if (!status)
        unlink(temporary.c_str());
    return explained(status);
}

Fd lockFile(const Path& path)
{
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    Fd file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    while (file && flock(file.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return file;
}

Path homeFolder()
{
    if (const std::string home = environmentValue("HOME"); !home.empty())
        return home;
    const passwd* user = getpwuid(getuid());
    return user != nullptr ? user->pw_dir : "/";
}

Path expandHome(const std::string& path)
{
    return path.starts_with("~/") ? homeFolder() / path.substr(2) : Path(path);
}

Path executablePath()
{
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<Path> listFolder(const Path& folder)
{
    std::vector<Path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        entries.push_back(entry->path());
    std::ranges::sort(entries, [](const Path& a, const Path& b) { return naturalLess(a.native(), b.native()); });
    return entries;
}

bool pathExists(const Path& path)
{
    return access(path.c_str(), F_OK) == 0;
}

bool isFolder(const Path& path)
{
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

Path absolutePath(const Path& path)
{
    std::error_code error;
    const Path resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    return error ? path : resolved;
}

} // namespace ringside
