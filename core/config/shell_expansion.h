#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

#include <map>

namespace ringside {

// Reads shell text without running any of it. What has no known value keeps its spelling, such as $HOME or $(date).
class ShellReader {
public:
    // An array's elements are joined by this.
    static constexpr char elementBreak = '\x1f';

    ShellReader(std::string_view text, const std::map<std::string, std::string>& variables)
        : m_text(text), m_variables(variables)
    {
    }

    [[nodiscard]] bool done() const { return m_at >= m_text.size(); }
    // The words of the next simple command, expanded with the variables as they are now, and without redirections.
    Result<Strings> nextCommand();
    // What ended it: a newline, ";", ";;", "&&", "||", "|", "&", "(" or ")".
    [[nodiscard]] const std::string& separator() const { return m_separator; }

    std::map<std::string, std::string> defaultsTaken; // from ${NAME:-value}

private:
    [[nodiscard]] bool next(std::string_view text) const { return m_text.substr(m_at).starts_with(text); }
    void put(std::string_view text, bool splitting);
    Status readPiece();
    Status readQuoted();
    Status readArray();
    void readRedirection();
    void skipHereDocument();
    std::string_view takeBracketed();
    Result<std::string> readExpansion();
    Result<std::string> expandBraces(std::string_view inside, std::string_view spelling);
    Result<std::string> expandedWhole(std::string_view text);

    std::string_view m_text;
    const std::map<std::string, std::string>& m_variables;
    std::size_t m_at = 0;
    int m_depth = 0;
    Strings m_words;
    std::size_t m_bytes = 0;
    bool m_inWord = false;
    std::vector<std::size_t> m_targets; // of redirections, among the words
    std::optional<std::size_t> m_hereDocument;
    std::string m_separator;
};

bool isShellAssignment(std::string_view word);

} // namespace ringside
