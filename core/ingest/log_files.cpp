#include "core/ingest/log_files.h"

#include "core/base/files.h"
#include "core/base/units.h"
#include "core/ingest/bundles.h"
#include "core/ingest/reader.h"

namespace ringside {
namespace {

constexpr std::size_t chunkBytes = 256 * kibibyte;

// Gives a file's text as UTF-8, a chunk at a time.
class TextFile {
public:
    TextFile(const BundledFile& file, std::string& buffer) : m_file(file), m_buffer(buffer) {}

    // Empty at the end.
    std::string_view next()
    {
        std::string_view bytes(m_buffer.data(), m_file.read(m_buffer));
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

    const BundledFile& m_file;
    std::string& m_buffer;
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

// Programs and documents hold the words of errors that never happened.
bool isNoOutput(const Path& path, std::string_view start)
{
    return start.starts_with("#!") ||
           has(std::array{"events.jsonl", "summary.json", "profile.yaml"}, path.filename()) ||
           has(std::array{".py", ".sh", ".bash", ".sbatch", ".slurm", ".c", ".cc", ".cpp", ".cu", ".h", ".md", ".rst",
                          ".html", ".ipynb", ".js", ".css", ".svg", ".patch"},
               lower(path.extension().string()));
}

class LogReading {
public:
    LogReading(LogParser& parser, const CopyInput& copy) : m_parser(parser), m_copy(copy) {}

    Status read(const BundledFile& file)
    {
        TextFile text(file, m_buffer);
        const std::string_view chunk = text.next();
        if (trim(chunk).empty() && chunk.size() < chunkBytes / 2)
            return skip(file, phrase("empty"));
#define RS_READER_ENTRY(kind) make##kind##Reader(),
        static const std::array readers{RINGSIDE_READERS(RS_READER_ENTRY)};
        const Reader& reader = *std::ranges::find_if(readers, [&](const Reader& one) { return one.claims(chunk); });
        if (!reader.readsRecords && isBinary(chunk))
            return file.named ? fail("%1 is a binary file, not a log or an archive", file.path)
                              : skip(file, phrase("binary"));
        if (!file.named && (isNoOutput(file.path, chunk) || Path(file.path).filename().string().starts_with("._")))
            return skip(file, phrase("not a program's output"));
        if (const std::string run = runOfPath(file.path);
            !run.empty() && !std::exchange(m_run, run).empty() && m_runs.insert(run).second)
            m_parser.separateJobs();
        m_runs.insert(m_run);

        const std::string& name = result.names.emplace_back(uniqueName(file.path));
        const std::size_t source = m_parser.addSource(name);
        Status copied = success;
        auto next = [&, first = true]() mutable {
            const std::string_view piece = std::exchange(first, false) ? chunk : text.next();
            return !piece.empty() && (copied = m_copy(name, piece, reader.readsRecords)) ? piece : std::string_view();
        };
        const Status status = reader.read({source, chunk, std::ref(next), name}, m_parser);
        m_parser.endSource(source);
        if (copied && !status && reader.readsRecords) {
            result.damaged.emplace_back(file.path, status.error().text());
            result.names.pop_back();
            return success;
        }
        return status || !copied ? copied : at(file.path, status.error());
    }

    LogsRead result;

private:
    Status skip(const BundledFile& file, const Phrase& why)
    {
        result.skipped.emplace_back(file.path, why);
        return success;
    }

    // It names a file in the run's folder, so it is never a path.
    std::string uniqueName(const std::string& path)
    {
        std::string flat = replaceAll(path.substr(path.size() - std::min<std::size_t>(path.size(), 200)), "/", "_");
        flat = flat.starts_with('.') ? "_" + flat : flat;
        std::string name = flat;
        while (m_uses[name]++ != 0)
            name = compose("%1-%2", m_uses[flat]++, flat);
        return name;
    }

    LogParser& m_parser;
    const CopyInput& m_copy;
    std::string m_buffer = std::string(chunkBytes, '\0');
    std::map<std::string, int> m_uses;
    std::string m_run;
    std::set<std::string> m_runs;
};

} // namespace

void readFromMemory(const std::map<std::string, std::string>& files, LogParser& parser)
{
    const CopyInput noCopy = [](const std::string&, std::string_view, bool) { return Status(success); };
    LogReading reading(parser, noCopy);
    for (const auto& [name, content] : files) {
        std::string_view rest = content;
        const auto read = [&](std::span<char> buffer) {
            const std::size_t count = rest.copy(buffer.data(), buffer.size());
            rest.remove_prefix(count);
            return count;
        };
        std::ignore = reading.read({name, false, read});
    }
}

Result<LogsRead> readLogs(const Strings& paths, LogParser& parser, const CopyInput& copy)
{
    LogReading reading(parser, copy);
    LogsRead& read = reading.result;
    RS_TRY(visitBundles(
        paths, {[&](const BundledFile& file) { return reading.read(file); },
                [&](const std::string& path, const Phrase& why) { read.skipped.emplace_back(path, why); },
                [&](const std::string& path, const std::string& why) { read.damaged.emplace_back(path, why); }}));
    if (!read.names.empty())
        return read;
    if (!read.damaged.empty())
        return fail("%1 is damaged or cut off: %2", read.damaged.front().first, read.damaged.front().second);
    if (read.skipped.empty())
        return fail("no log was named");
    const auto& [path, why] = read.skipped.front();
    return read.skipped.size() == 1 ? fail("%1 is %2", path, why)
                                    : fail("none of the %1 files is a log; %2 is %3", read.skipped.size(), path, why);
}

} // namespace ringside
