#include "core/base/shell_words.h"

namespace ringside {
namespace {

// Reads from an opening quote to its end, and returns the place of the closing one.
Result<std::size_t> readQuoted(std::string_view text, std::size_t start, std::string& word)
{
    const char quote = text[start];
    for (std::size_t i = start + 1; i < text.size(); ++i) {
        if (text[i] == quote)
            return i;
        if (quote == '"' && text[i] == '\\' && i + 1 < text.size() && contains("\"\\$`", text.substr(i + 1, 1)))
            ++i;
        word += text[i];
    }
    return fail("the quote in %1 is never closed", excerpt(text.substr(start), 40));
}

} // namespace

std::string shellQuote(std::string_view text)
{
    const bool plain = !text.empty() && text.front() != '=' && std::ranges::all_of(text, [](char c) {
        return isLetter(c) || isDigit(c) || contains("_-./:=,@%+", {&c, 1});
    });
    return plain ? std::string(text) : "'" + replaceAll(text, "'", "'\\''") + "'";
}

std::string shellJoin(const Strings& words)
{
    Strings quoted;
    for (const std::string& word : words)
        quoted.push_back(shellQuote(word));
    return join(quoted, " ");
}

Result<std::vector<Strings>> splitShellCommands(std::string_view text)
{
    std::vector<Strings> commands(1);
    bool inWord = false;
    const auto word = [&]() -> std::string& {
        return std::exchange(inWord, true) ? commands.back().back() : commands.back().emplace_back();
    };
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\') {
            const std::size_t next = text.find_first_not_of(" \t\r", i + 1);
            if (next != std::string_view::npos && text[next] == '\n')
                i = next; // a continued line, even with stray spaces after the backslash
            else if (i + 1 < text.size())
                word() += text[++i];
        } else if (c == '\'' || c == '"') {
            i = RS_TRY(readQuoted(text, i, word()));
        } else if (c == '#' && !inWord) {
            i = std::min(text.find('\n', i), text.size()) - 1;
        } else if (contains("\n;|&", {&c, 1})) {
            inWord = false;
            commands.emplace_back();
        } else if (isSpace(c)) {
            inWord = false;
        } else {
            word() += c;
        }
    }
    std::erase(commands, Strings());
    return commands;
}

} // namespace ringside
