#include "core/config/host_import.h"

#include "core/base/csv.h"
#include "core/base/shell_words.h"
#include "core/config/documents.h"

namespace ringside {
namespace {

struct HostLine {
    std::size_t number = 0;
    std::string text;
};
using HostLines = std::vector<HostLine>;

HostLines meaningfulLines(std::string_view text)
{
    HostLines lines;
    std::size_t number = 0;
    const std::string spaced = replaceAll(text, "\xc2\xa0", " "); // no-break spaces come with pasted web pages
    for (std::string_view line : split(spaced, '\n')) {
        ++number;
        char quote = 0;
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i] == '#' && quote == 0)
                line = line.substr(0, i);
            else if (line[i] == quote || (quote == 0 && (line[i] == '"' || line[i] == '\'')))
                quote = quote == 0 ? line[i] : '\0';
        }
        const bool comment = trim(line).starts_with(';') && !contains(trim(line).substr(1), ";");
        if (!comment && line.find_first_not_of(" \t\r,;") != std::string_view::npos)
            lines.push_back({number, std::string(line.substr(0, line.find_last_not_of(" \r") + 1))});
    }
    return lines;
}

std::string firstWord(const HostLine& line)
{
    const Strings words = splitWords(line.text, " \t=");
    return words.empty() ? "" : lower(words.front());
}

bool isSection(const HostLine& line)
{
    const std::string_view text = trim(line.text);
    return text.size() > 2 && text.front() == '[' && text.back() == ']' && std::ranges::count(text, ':') < 2 &&
           std::ranges::any_of(text, isLetter);
}

class HostImporter {
public:
    HostImporter(std::string_view text, std::string source)
        : m_lines(meaningfulLines(text)), m_source(std::move(source))
    {
    }

    [[nodiscard]] bool isYaml() const
    {
        const auto startsWith = [](const char* key) {
            return [key](const HostLine& line) { return lower(trim(line.text)).starts_with(key); };
        };
        const auto hasKey = [&](const char* key) { return std::ranges::any_of(m_lines, startsWith(key)); };
        return hasKey("format:") || hasKey("hosts: ") || (hasKey("hosts:") && hasKey("- "));
    }

    Result<Hosts> run()
    {
        if (isSshConfig())
            RS_TRY(readSshConfig());
        else if (std::ranges::any_of(m_lines, isSection) || anyLineHas("ansible_"))
            RS_TRY(readInventory());
        else if (findHeader())
            RS_TRY(eachLine([&](const HostLine& line) { return readRow(line); }));
        else
            RS_TRY(eachLine([&](const HostLine& line) { return readPlain(line); }));
        if (m_merger.hosts.empty())
            return fail("%1: there are no hosts in it", m_source);
        return m_merger.hosts;
    }

private:
    Status eachLine(const auto& read)
    {
        for (const HostLine& line : m_lines) {
            const Status status = contains(line.text, {"\0", 1}) ? fail("a value cannot hold a NUL byte") : read(line);
            if (!status)
                return at(compose("%1:%2", m_source, line.number), status.error());
        }
        return success;
    }

    Status add(const Hosts& hosts)
    {
        for (const HostSpec& host : hosts)
            RS_TRY(m_merger.add(host));
        return success;
    }

    [[nodiscard]] bool anyLineHas(std::string_view part) const
    {
        return std::ranges::any_of(m_lines,
                                   [&](const HostLine& line) { return containsIgnoringCase(line.text, part); });
    }

    [[nodiscard]] bool isSshConfig() const
    {
        return std::ranges::any_of(m_lines, [](const HostLine& line) {
            const Strings words = splitWords(line.text, " \t=");
            return firstWord(line) == "host" && words.size() > 1 && hostFieldFor(words[1]).empty() &&
                   line.text.find_first_of(",;") == std::string::npos &&
                   !has(std::array{"list", "file"}, lower(words[1]));
        });
    }

    Status readSshConfig()
    {
        Hosts aliases;
        std::size_t blockStart = 0;
        RS_TRY(eachLine([&](const HostLine& line) -> Status {
            const Strings words = splitWords(line.text, " \t=\"");
            const std::string keyword = firstWord(line);
            if (keyword == "host" || keyword == "match")
                blockStart = aliases.size();
            for (std::size_t i = 1; keyword == "host" && i < words.size(); ++i)
                if (words[i].find_first_of("*?!") == std::string::npos)
                    RS_TRY(setHostField(aliases.emplace_back(), "name", words[i]));
            if (words.size() > 1 && has(std::array{"hostname", "user", "port"}, keyword))
                for (HostSpec& host : std::span(aliases).subspan(blockStart))
                    RS_TRY(setHostField(host, keyword == "hostname" ? "address" : keyword,
                                        replaceAll(words[1], "%h", host.name)));
            return success;
        }));
        return add(aliases);
    }

    // Ansible's other variables, its passwords among them, are not Ringside's business.
    static Status applyInventoryVariable(HostSpec& host, std::string_view assignment, bool overriding)
    {
        const Strings parts = splitWords(assignment, "=\"' ");
        const std::string field =
            parts.size() == 2 && lower(parts[0]).starts_with("ansible_") ? hostFieldFor(parts[0]) : "";
        if (field.empty() || (!overriding && !hostField(host, field).empty()))
            return success;
        return setHostField(host, field, parts[1]);
    }

    Status readInventoryHost(const HostLine& line, Strings& members)
    {
        const std::vector<Strings> commands = RS_TRY(splitShellCommands(line.text));
        if (commands.empty())
            return success;
        Hosts hosts = RS_TRY(parseHostPattern(commands.front().front()));
        for (const std::string& word : std::span(commands.front()).subspan(1))
            if (!contains(word, "="))
                return fail("'%1' is not key=value", excerpt(word));
        for (HostSpec& host : hosts) {
            members.push_back(host.name);
            for (const std::string& word : std::span(commands.front()).subspan(1))
                RS_TRY(applyInventoryVariable(host, word, true));
        }
        return add(hosts);
    }

    Status readInventory()
    {
        std::map<std::string, Strings> members; // host names, and "[group" for a child group
        const auto inSections = [&](const auto& read) {
            return eachLine([&, section = std::make_shared<Strings>()](const HostLine& line) -> Status {
                if (isSection(line))
                    *section = splitWords(lower(line.text), "[]: \t");
                section->resize(2);
                return isSection(line) ? success : read(line, section->front(), section->back());
            });
        };
        RS_TRY(inSections([&](const HostLine& line, const std::string& group, const std::string& kind) -> Status {
            if (kind == "children")
                members[group].push_back("[" + firstWord(line));
            return kind.empty() ? readInventoryHost(line, members[group]) : success;
        }));
        for (const bool general : {false, true}) { // a group's own variables come before those of `all`
            RS_TRY(inSections([&](const HostLine& line, const std::string& group, const std::string& kind) -> Status {
                if (kind != "vars" || general != (group == "all"))
                    return success;
                Strings names{"[" + group};
                for (std::size_t i = 0; i < names.size(); ++i)
                    if (names[i].starts_with('['))
                        for (const std::string& name : members[names[i].substr(1)])
                            addOnce(names, name);
                for (HostSpec& host : m_merger.hosts)
                    if (general || has(names, host.name))
                        RS_TRY(applyInventoryVariable(host, line.text, false));
                return success;
            }));
        }
        return success;
    }

    [[nodiscard]] Result<Strings> cellsOf(const HostLine& line) const
    {
        return m_separator == ' ' ? splitWords(line.text) : splitCsvLine(line.text, m_separator);
    }

    // A spreadsheet may put a title above the header row.
    bool findHeader()
    {
        for (std::size_t row = 0; row < std::min<std::size_t>(m_lines.size(), 4); ++row) {
            for (const char separator : {',', ';', '\t', '|', ' '}) {
                m_separator = separator;
                m_columns.clear();
                for (const std::string& cell : cellsOf(m_lines[row]).valueOr({}))
                    m_columns.push_back(cell.starts_with("NCCL_") ? cell : hostFieldFor(cell));
                if (!has(m_columns, "name"))
                    std::ranges::replace(m_columns, std::string("address"), std::string("name"));
                const auto known = std::ranges::count_if(m_columns, [](const std::string& c) { return !c.empty(); });
                if (has(m_columns, "name") && m_columns.size() > 1 && (known > 1 || separator != ' ')) {
                    m_lines.erase(m_lines.begin(), m_lines.begin() + static_cast<std::ptrdiff_t>(row) + 1);
                    return true;
                }
            }
        }
        return false;
    }

    Status readRow(const HostLine& line)
    {
        Strings cells = RS_TRY(cellsOf(line));
        while (cells.size() > m_columns.size() && cells.back().empty())
            cells.pop_back();
        if (cells.size() > m_columns.size())
            return fail("the row has %1 cells and the header has %2; quote a cell that holds a '%3'", cells.size(),
                        m_columns.size(), std::string(1, m_separator));
        cells.resize(m_columns.size());
        const auto nameColumn = static_cast<std::size_t>(std::ranges::find(m_columns, "name") - m_columns.begin());
        if (hostFieldFor(cells[nameColumn]) == "name")
            return success; // the header again
        Hosts hosts = RS_TRY(parseHostPattern(cells[nameColumn]));
        for (HostSpec& host : hosts) {
            for (std::size_t i = 0; i < cells.size(); ++i) {
                if (m_columns[i].starts_with("NCCL_") && !cells[i].empty())
                    RS_TRY(assignVariable(host.variables, m_columns[i] + "=" + cells[i]));
                else if (!m_columns[i].empty() && !cells[i].empty() && i != nameColumn)
                    RS_TRY(setHostField(host, m_columns[i] == "name" ? "address" : m_columns[i], cells[i]));
            }
        }
        return add(hosts);
    }

    Status readPlain(const HostLine& line)
    {
        std::string_view text = trim(line.text);
        if (text.size() > 2 && text.front() == '"' && text.back() == '"')
            text = text.substr(1, text.size() - 2);
        const Strings words = splitWords(text);
        const auto isProse = [](const std::string& word) {
            return word.find_first_of("0123456789.[=,;@") == std::string::npos;
        };
        if (m_merger.hosts.empty() && m_lines.size() > 1) {
            if (hostFieldFor(join(splitWords(text, " \t:,;"), " ")) == "name")
                return success;
            const bool capitalised = text != lower(text) && text != upper(text);
            if (std::ranges::any_of(words, isProse) && (words.size() > 1 || capitalised) && !contains(text, "="))
                return fail("'%1' looks like a title, not a host; put a # before it", excerpt(text));
        }
        const bool hostsFileEntry = words.size() > 1 &&
                                    words[0].find_first_not_of("0123456789.") == std::string::npos &&
                                    isLetter(words[1].front()) && !contains(words[1], "=");
        if (hostsFileEntry)
            return add(RS_TRY(parseHostLine(words[1] + " address=" + words[0])));
        return add(RS_TRY(parseHostLine(text, NumberAfterColon::UsuallySlots)));
    }

    HostLines m_lines;
    std::string m_source;
    HostMerger m_merger;
    char m_separator = ',';
    Strings m_columns;
};

} // namespace

Result<Hosts> importHosts(std::string_view text, const std::string& source)
{
    const std::string normal = normalizeText(text);
    HostImporter importer(normal, source);
    return importer.isYaml() ? parseHostList(normal, source) : importer.run();
}

Result<Hosts> importHostFile(const Path& path)
{
    return importHosts(RS_TRY(readTextFile(path)), path);
}

} // namespace ringside
