#include "core/ingest/bundles.h"

#include "core/base/posix.h"
#include "core/base/units.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <re2/re2.h>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace ringside {
namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;
constexpr std::size_t blockBytes = 64 * kibibyte;

// Only those built into the library: for others it would start a program.
Archive makeArchive()
{
    Archive made(archive_read_new(), archive_read_free);
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_xz, archive_read_support_filter_zstd,
          archive_read_support_filter_bzip2, archive_read_support_format_tar, archive_read_support_format_zip,
          archive_read_support_format_raw, archive_read_support_format_empty})
        support(made.get());
    return made;
}

class BundleWalker {
public:
    explicit BundleWalker(const BundleVisitor& visitor) : m_visitor(visitor) {}

    Status visit(const std::string& path)
    {
        if (path != "-" && !pathExists(path))
            return fail("cannot read %1: %2", path, systemError());
        if (!isFolder(path))
            return visitFile(path, path == "-" ? "stdin" : Path(path).filename().string(), true);
        std::vector<std::pair<Path, std::string>> files;
        listFiles(pathExists(Path(path) / "events.jsonl") ? Path(path) / "logs" : Path(path), "", files);
        if (files.empty())
            return fail("there are no files in %1", path);
        std::multimap<std::string, std::pair<Path, std::string>> byRun;
        for (auto& file : files)
            byRun.emplace(runOfPath(file.second), std::move(file));
        for (const auto& [run, file] : byRun)
            RS_TRY(visitFile(file.first, file.second, false));
        return success;
    }

private:
    void listFiles(const Path& folder, const std::string& prefix, std::vector<std::pair<Path, std::string>>& files)
    {
        std::error_code ignored;
        if (!m_folders.insert(std::filesystem::canonical(folder, ignored)).second)
            return m_visitor.onSkipped(prefix, phrase("a link to a folder that is read already"));
        if (access(folder.c_str(), R_OK) != 0)
            return m_visitor.onSkipped(prefix, phrase("%1", systemError()));
        for (const Path& entry : listFolder(folder)) {
            const std::string name = prefix + entry.filename().string();
            if (entry.filename().string().starts_with('.'))
                m_visitor.onSkipped(name, phrase("hidden"));
            else if (isFolder(entry))
                listFiles(entry, name + "/", files);
            else if (!std::filesystem::is_regular_file(entry, ignored))
                m_visitor.onSkipped(name, phrase("not a plain file"));
            else if (files.size() <= mostBundledFiles)
                files.emplace_back(entry, name);
        }
    }

    Status visitFile(const Path& path, const std::string& name, bool named)
    {
        const Fd file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
        if (!file && named)
            return fail("cannot read %1: %2", path, systemError());
        if (!file) {
            m_visitor.onSkipped(name, phrase("%1", systemError()));
            return success;
        }
        struct stat facts {};
        const Archive outermost = makeArchive();
        std::tie(m_outermost, m_name, m_expanded) = std::tuple(outermost.get(), name, 0U);
        m_size = fstat(file.get(), &facts) == 0 && S_ISREG(facts.st_mode) ? std::optional<std::uint64_t>(facts.st_size)
                                                                          : std::nullopt;
        return visitMembers(outermost.get(), archive_read_open_fd(outermost.get(), file.get(), blockBytes), name, named,
                            0);
    }

    void checkExpansion(std::uint64_t promised)
    {
        const auto size =
            m_size.value_or(static_cast<std::uint64_t>(std::max<la_int64_t>(archive_filter_bytes(m_outermost, -1), 0)));
        const std::uint64_t allowed = freeExpansionBytes + mostExpansion * size;
        if (m_expanded + (m_size ? promised : 0) > allowed)
            m_refusal = fail("%1 expands to more than %2, the limit for its size; unpack it and name the logs in it",
                             m_name, formatBytes(allowed));
    }

    std::size_t readFrom(archive* source, std::span<char> buffer, std::string& damage)
    {
        std::size_t filled = 0;
        // A read that meets damage loses what it had gathered, so each is short.
        for (la_ssize_t count = 1; count > 0 && filled < buffer.size() && m_refusal && damage.empty();) {
            count = archive_read_data(source, buffer.data() + filled, std::min(buffer.size() - filled, blockBytes));
            if (count < 0)
                damage = problemOf(source);
            filled += static_cast<std::size_t>(std::max<la_ssize_t>(count, 0));
        }
        m_expanded += filled;
        checkExpansion(0);
        return m_refusal ? filled : 0;
    }

    static std::string problemOf(archive* source)
    {
        return archive_error_string(source) != nullptr ? archive_error_string(source) : "damaged";
    }

    Status visitMember(archive* outer, const std::string& name, int depth, std::string& damage)
    {
        struct Source {
            std::function<std::size_t(std::span<char>)> read;
            std::string buffer = std::string(blockBytes, '\0');
        } source{[&](std::span<char> buffer) { return readFrom(outer, buffer, damage); }};
        const auto next = [](archive*, void* data, const void** block) {
            auto& from = *static_cast<Source*>(data);
            *block = from.buffer.data();
            return static_cast<la_ssize_t>(from.read(from.buffer));
        };
        const Archive inner = makeArchive();
        RS_TRY(visitMembers(inner.get(), archive_read_open(inner.get(), &source, nullptr, next, nullptr), name, false,
                            depth + 1));
        // What is passed over has to be expanded too, and so it counts.
        while (source.read(source.buffer) != 0) {
        }
        return m_refusal;
    }

    Status visitMembers(archive* source, int opened, const std::string& name, bool named, int depth)
    {
        constexpr int deepest = 4;
        std::string damage;
        archive_entry* entry = nullptr;
        int status = opened;
        bool empty = true;
        while (damage.empty() && status >= ARCHIVE_WARN &&
               (status = archive_read_next_header(source, &entry)) >= ARCHIVE_WARN && status != ARCHIVE_EOF) {
            empty = false;
            if (++m_files > mostBundledFiles)
                return fail("there are more than %1 files in the input", mostBundledFiles);
            const char* spelled = archive_entry_pathname(entry) != nullptr ? archive_entry_pathname(entry)
                                                                           : archive_entry_pathname_utf8(entry);
            const std::string own = Path(excerpt(spelled != nullptr ? spelled : "unnamed", 1000)).lexically_normal();
            const std::string path = named ? own : compose("%1/%2", name, own);
            checkExpansion(static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0)));
            RS_TRY(m_refusal);
            if (archive_format(source) == ARCHIVE_FORMAT_RAW) {
                Status visited = m_visitor.onFile(
                    {name, named, [&](std::span<char> buffer) { return readFrom(source, buffer, damage); }});
                RS_TRY(m_refusal);
                if (!visited && damage.empty())
                    return visited;
                break;
            }
            if (archive_entry_filetype(entry) == AE_IFDIR)
                continue;
            if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
                m_visitor.onSkipped(path, phrase("not a plain file"));
            else if (archive_entry_is_encrypted(entry) != 0)
                m_visitor.onSkipped(path, phrase("encrypted"));
            else if (depth == deepest)
                m_visitor.onSkipped(path, phrase("inside too many archives"));
            else
                RS_TRY(visitMember(source, path, depth, damage));
        }
        RS_TRY(m_refusal);
        if (!damage.empty() || status < ARCHIVE_WARN)
            m_visitor.onDamaged(name, damage.empty() ? problemOf(source) : damage);
        else if (empty)
            m_visitor.onSkipped(name, phrase("empty"));
        return success;
    }

    const BundleVisitor& m_visitor;
    std::set<Path> m_folders;
    std::size_t m_files = 0;
    // Of the file on the disk that is being read.
    archive* m_outermost = nullptr;
    std::string m_name;
    std::optional<std::uint64_t> m_size;
    std::uint64_t m_expanded = 0;
    Status m_refusal = success;
};

} // namespace

Status visitBundles(const Strings& paths, const BundleVisitor& visitor)
{
    BundleWalker walker(visitor);
    for (const std::string& path : paths)
        RS_TRY(walker.visit(path));
    return success;
}

std::string runOfPath(const std::string& path)
{
    static const RE2 mark(
        R"((?i)((?:^|/)(?:(?:run|job|attempt|trial|exp|experiment)[-_.]?\d+|[^/]*20\d\d-?[01]\d-?[0-3]\d)[^/]*/|(?:slurm|job)[-_]\d{3,}|\.[oe]\d{3,}$))",
        RE2::Latin1);
    std::string run;
    std::string found;
    for (re2::StringPiece rest(path); RE2::FindAndConsume(&rest, mark, &found);)
        run += found.starts_with('.') ? found.substr(2) : found;
    return run;
}

} // namespace ringside
