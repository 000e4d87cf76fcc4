#include "core/ingest/log_files.h"

#include "core/base/posix.h"

#include "core/ingest/reader.h"
#include <fcntl.h>
#include <memory>
#include <unistd.h>
#include <zlib.h>

namespace ringside {
namespace {

constexpr std::size_t chunkBytes = 256 * kibibyte;

// Gives a file's text as UTF-8, a chunk at a time.
class TextFile {
public:
    explicit TextFile(int fd) : m_file(gzdopen(fd, "rb"), gzclose) { gzbuffer(m_file.get(), 64 * kibibyte); }

    // Empty at the end. A gzip file that was cut off gives what it has.
    std::string_view next()
    {
        const int count = gzread(m_file.get(), m_chunk.data(), chunkBytes);
        std::string_view bytes(m_chunk.data(), static_cast<std::size_t>(std::max(count, 0)));
        if (std::exchange(m_first, false))
            bytes.remove_prefix(detectEncoding(bytes));
        return m_utf16 ? m_converted = utf16ToUtf8(bytes, m_bigEndian) : bytes;
    }

private:
    // Returns the length of the byte-order mark.
    std::size_t detectEncoding(std::string_view bytes)
    {
        const auto zeroesAt = [&](std::size_t parity) {
            return bytes.size() >= 8 && bytes[parity] == 0 && bytes[parity + 2] == 0 && bytes[parity + 4] == 0 &&
                   bytes[1 - parity] != 0 && bytes[3 - parity] != 0;
        };
        const bool marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
        m_bigEndian = bytes.starts_with("\xfe\xff") || zeroesAt(0);
        m_utf16 = marked || m_bigEndian || zeroesAt(1);
        return marked ? 2 : bytes.starts_with("\xef\xbb\xbf") ? 3 : 0;
    }

    std::unique_ptr<gzFile_s, int (*)(gzFile)> m_file;
    std::string m_chunk = std::string(chunkBytes, '\0');
    std::string m_converted;
    bool m_first = true;
    bool m_utf16 = false;
    bool m_bigEndian = false;
};

// Files on NFS get runs of NUL bytes when several writers race, so those alone do not make one binary.
bool isBinary(std::string_view start)
{
    start = start.substr(0, 8 * kibibyte);
    const auto control = std::ranges::count_if(
        start, [](char c) { return c > 0 && c < ' ' && !isSpace(c) && c != '\x1b' && c != '\b'; });
    const auto zeroes = std::ranges::count(start, '\0');
    return control * 50 > std::ssize(start) || (zeroes * 10 > std::ssize(start) && !contains(start, "NCCL"));
}

void addFolder(const Path& folder, const std::string& prefix, int depth, std::vector<LogInput>& inputs)
{
    std::error_code ignored;
    for (const Path& entry : listFolder(folder)) {
        const std::string name = prefix + entry.filename().string();
        if (entry.filename().string().starts_with('.'))
            continue;
        if (isFolder(entry) && depth < 4)
            addFolder(entry, name + "_", depth + 1, inputs);
        else if (std::filesystem::is_regular_file(entry, ignored))
            inputs.push_back({entry, name, false});
    }
}

} // namespace

Result<std::vector<LogInput>> findLogs(const Strings& paths)
{
    std::vector<LogInput> inputs;
    for (const std::string& path : paths) {
        const std::size_t before = inputs.size();
        if (path != "-" && !pathExists(path))
            return fail("cannot read %1: %2", path, systemError());
        if (isFolder(path))
            addFolder(pathExists(Path(path) / "events.jsonl") ? Path(path) / "logs" : Path(path), "", 0, inputs);
        else
            inputs.push_back({path, path == "-" ? "stdin" : Path(path).filename().string(), true});
        if (inputs.size() == before)
            return fail("there are no files in %1", path);
    }
    std::map<std::string, int> uses;
    for (LogInput& input : inputs) {
        input.name = input.name.substr(input.name.size() - std::min<std::size_t>(input.name.size(), 200));
        for (const std::string name = input.name; uses[input.name]++ != 0;)
            input.name = compose("%1-%2", uses[name]++, name);
    }
    return inputs;
}

Status readLogFile(const LogInput& input, LogParser& parser, const std::function<bool(std::string_view)>& copy)
{
    const int fd = input.path == "-" ? dup(STDIN_FILENO) : open(input.path.c_str(), O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail("cannot read %1: %2", input.path, systemError());
    const std::string shown = input.path == "-" ? "the input" : input.path.string();
    TextFile file(fd);
    const std::string_view chunk = file.next();
    if (trim(chunk).empty() && chunk.size() < chunkBytes / 2)
        return fail("%1 is empty", shown);
    if (isBinary(chunk))
        return fail("%1 is a binary file, not a log; of archives, only gzip is read", shown);

    const std::size_t source = parser.addSource(input.name);
    auto next = [&, first = true]() mutable {
        const std::string_view piece = std::exchange(first, false) ? chunk : file.next();
        return !piece.empty() && copy(piece) ? piece : std::string_view();
    };
#define RS_READER_ENTRY(kind) make##kind##Reader(),
    const std::array readers{RINGSIDE_READERS(RS_READER_ENTRY)};
    const Reader& reader = *std::ranges::find_if(readers, [&](const Reader& one) { return one.claims(chunk); });
    const Status status = reader.read({source, chunk, std::ref(next)}, parser);
    parser.endSource(source);
    return status ? status : at(shown, status.error());
}

} // namespace ringside
