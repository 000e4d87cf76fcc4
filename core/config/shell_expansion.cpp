#include "core/config/shell_expansion.h"

#include "core/base/units.h"

#include <algorithm>

namespace ringside {
namespace {

bool isShellNameCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '_';
}

std::size_t nameLength(std::string_view text)
{
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isShellNameCharacter) - text.begin());
}

// Whole numbers with + - * / % and brackets.
class Arithmetic {
public:
    Arithmetic(std::string_view text, const std::map<std::string, std::string>& variables)
        : m_rest(trim(text)), m_variables(variables)
    {
    }

    std::optional<std::int64_t> value()
    {
        const auto result = m_rest.size() < 200 ? sum() : std::nullopt;
        return m_rest.empty() ? result : std::nullopt;
    }

private:
    using Number = std::optional<std::int64_t>;

    char take(std::string_view signs)
    {
        const char sign = !m_rest.empty() && contains(signs, m_rest.substr(0, 1)) ? m_rest.front() : '\0';
        m_rest = trim(m_rest.substr(sign != 0 ? 1 : 0));
        return sign;
    }

    static Number combine(Number a, char sign, Number b)
    {
        std::int64_t result = 0;
        if (!a || !b || (*b <= 0 && (sign == '/' || sign == '%')))
            return std::nullopt;
        if (sign == '/' || sign == '%')
            return sign == '/' ? *a / *b : *a % *b;
        const bool overflow = sign == '*'   ? __builtin_mul_overflow(*a, *b, &result)
                              : sign == '+' ? __builtin_add_overflow(*a, *b, &result)
                                            : __builtin_sub_overflow(*a, *b, &result);
        return overflow ? std::nullopt : Number(result);
    }

    Number operand()
    {
        if (take("(") != 0) {
            const Number inner = sum();
            return take(")") != 0 ? inner : std::nullopt;
        }
        const std::string name(m_rest.substr(0, nameLength(m_rest)));
        m_rest = trim(m_rest.substr(name.size()));
        return parseInteger(m_variables.contains(name) ? m_variables.at(name) : name);
    }

    Number product()
    {
        Number result = operand();
        while (const char sign = take("*/%"))
            result = combine(result, sign, operand());
        return result;
    }

    Number sum()
    {
        Number result = product();
        while (const char sign = take("+-"))
            result = combine(result, sign, product());
        return result;
    }

    std::string_view m_rest;
    const std::map<std::string, std::string>& m_variables;
};

} // namespace

bool isShellAssignment(std::string_view word)
{
    const std::size_t name = nameLength(word);
    return name != 0 && !isDigit(word.front()) &&
           (word.substr(name).starts_with('=') || word.substr(name).starts_with("+="));
}

void ShellReader::put(std::string_view text, bool splitting)
{
    m_bytes += text.size();
    // A value that is being assigned stays whole.
    const bool assigning = m_inWord && isShellAssignment(m_words.back()) &&
                           (isShellAssignment(m_words.front()) ||
                            has(std::array{"export", "local", "declare", "readonly"}, m_words.front()));
    if (!splitting && !std::exchange(m_inWord, true))
        m_words.emplace_back();
    for (const char c : text) {
        if (!assigning && (c == elementBreak || (splitting && isSpace(c))))
            m_inWord = false;
        else
            (std::exchange(m_inWord, true) ? m_words.back() : m_words.emplace_back()) += c;
    }
}

// From an opening bracket or backquote through its partner.
std::string_view ShellReader::takeBracketed()
{
    const std::size_t start = m_at;
    const char open = m_text[m_at++];
    const char close = open == '(' ? ')' : open == '{' ? '}' : open;
    for (int depth = 1; !done() && depth > 0; ++m_at)
        depth += m_text[m_at] == close ? -1 : m_text[m_at] == open ? 1 : 0;
    return m_text.substr(start, m_at - start);
}

Result<std::string> ShellReader::expandedWhole(std::string_view text)
{
    const std::string assignment = compose("x=%1", text);
    ShellReader inner(assignment, m_variables);
    inner.m_depth = m_depth + 1;
    if (inner.m_depth > 16)
        return fail("the script nests its variables too deeply");
    Strings words;
    for (std::string separator; !inner.done(); separator = inner.separator())
        words.push_back(separator + join(RS_TRY(inner.nextCommand()), " "));
    return join(words, "").substr(2) + (inner.separator() == "\n" ? "" : inner.separator());
}

Result<std::string> ShellReader::expandBraces(std::string_view inside, std::string_view spelling)
{
    const std::string name(inside.substr(0, nameLength(inside)));
    std::string_view rest = inside.substr(name.size());
    const auto known = m_variables.find(name);
    const bool isSet = known != m_variables.end();
    if (rest.empty() || rest == "[@]" || rest == "[*]" || rest.starts_with(":?"))
        return isSet ? known->second : std::string(spelling);
    rest.remove_prefix(rest.starts_with(':') ? 1 : 0);
    if (name.empty() || (!rest.starts_with('-') && !rest.starts_with('=')))
        return std::string(spelling);
    if (isSet && !known->second.empty())
        return known->second;
    return defaultsTaken[name] = RS_TRY(expandedWhole(rest.substr(1)));
}

Result<std::string> ShellReader::readExpansion()
{
    const std::size_t start = m_at;
    const auto spelling = [&] { return m_text.substr(start, m_at - start); };
    if (next("`"))
        return replaceAll(takeBracketed(), " ", "\xc2\xa0");
    ++m_at;
    if (next("{")) {
        const std::string_view braces = takeBracketed();
        return expandBraces(braces.substr(1, braces.size() - 2), spelling());
    }
    if (next("(")) {
        const std::string_view brackets = takeBracketed();
        if (const auto value = brackets.starts_with("((") && brackets.size() < 200
                                   ? Arithmetic(RS_TRY(expandedWhole(compose("\"%1\"", brackets))), m_variables).value()
                                   : std::nullopt)
            return std::to_string(*value);
        return replaceAll(replaceAll(spelling(), "\n", " "), " ", "\xc2\xa0"); // which keeps it one word
    }
    const std::string name(m_text.substr(m_at, nameLength(m_text.substr(m_at))));
    m_at += name.empty() && !done() && contains("@*#?!", m_text.substr(m_at, 1)) ? 1 : name.size();
    return m_variables.contains(name) ? m_variables.at(name) : std::string(spelling());
}

Status ShellReader::readQuoted()
{
    const std::size_t start = m_at;
    const char quote = m_text[m_at++];
    put("", false);
    while (!done() && m_text[m_at] != quote && m_bytes < mebibyte) {
        if (quote == '"' && (next("$") || next("`"))) {
            put(RS_TRY(readExpansion()), false);
        } else if (quote == '"' && next("\\\n")) {
            m_at += 2;
        } else {
            m_at += quote == '"' && (next("\\\"") || next("\\\\") || next("\\$") || next("\\`")) ? 1U : 0U;
            put(m_text.substr(m_at++, 1), false);
        }
    }
    if (done())
        return fail("the quote in %1 is never closed", excerpt(m_text.substr(start), 40));
    ++m_at;
    return success;
}

Status ShellReader::readArray()
{
    const std::string_view brackets = takeBracketed();
    ShellReader inner(brackets.substr(1, brackets.size() - 2), m_variables);
    if ((inner.m_depth = m_depth + 1) > 16)
        return fail("the script nests its variables too deeply");
    Strings elements;
    while (!inner.done())
        std::ranges::move(RS_TRY(inner.nextCommand()), std::back_inserter(elements));
    m_words.back() +=
        (m_words.back().ends_with("+=") ? std::string(1, elementBreak) : "") + join(elements, {&elementBreak, 1});
    m_bytes += m_words.back().size();
    return success;
}

void ShellReader::readRedirection()
{
    if (m_inWord && m_words.back().size() == 1 && isDigit(m_words.back().front()))
        m_words.pop_back();
    m_inWord = false;
    if (next("<<") && !next("<<<"))
        m_hereDocument = m_words.size();
    while (!done() && contains("<>&-", m_text.substr(m_at, 1)))
        ++m_at;
    m_targets.push_back(m_words.size());
}

// One that holds the test is a script too.
void ShellReader::skipHereDocument()
{
    if (const std::size_t word = std::exchange(m_hereDocument, std::nullopt).value_or(SIZE_MAX);
        word < m_words.size()) {
        const std::size_t end = std::min(m_text.find(m_words[word] + "\n", m_at), m_text.size());
        if (!contains(m_text.substr(m_at, end - m_at), "_perf "))
            m_at = end;
    }
}

Status ShellReader::readPiece()
{
    const char c = m_text[m_at];
    if (c == '\\') {
        const std::size_t after = m_text.find_first_not_of(" \t\r", m_at + 1);
        const bool continued = after != std::string_view::npos && m_text[after] == '\n'; // even after stray spaces
        if (!continued)
            put(m_text.substr(m_at + 1, 1), false);
        m_at = continued ? after + 1 : std::min(m_at + 2, m_text.size());
    } else if (c == '\'' || c == '"') {
        return readQuoted();
    } else if (c == '$' || c == '`') {
        put(RS_TRY(readExpansion()), true);
    } else if (c == '#' && !m_inWord) {
        m_at = std::min(m_text.find('\n', m_at), m_text.size());
    } else if (c == '(' && m_inWord && m_words.back().ends_with('=')) {
        return readArray();
    } else if (c == '<' || c == '>' || next("&>")) {
        readRedirection();
    } else if (contains("\n;|&()", {&c, 1})) {
        m_separator = m_text.substr(m_at, next(";;") || next("&&") || next("||") ? 2 : 1);
        m_at += m_separator.size();
    } else if (isSpace(m_text[m_at++])) {
        m_inWord = false;
    } else {
        put({&c, 1}, false);
    }
    return success;
}

Result<Strings> ShellReader::nextCommand()
{
    m_words.clear();
    m_targets.clear();
    m_separator.clear();
    std::tie(m_inWord, m_bytes) = std::pair(false, 0U);
    while (!done() && m_separator.empty()) {
        RS_TRY(readPiece());
        if (m_bytes >= mebibyte)
            return fail("a command of the script is longer than %1", formatBytes(mebibyte));
    }
    skipHereDocument();
    Strings words;
    for (std::size_t i = 0; i < m_words.size(); ++i)
        if (!std::ranges::binary_search(m_targets, i))
            words.push_back(m_words[i]);
    return words;
}

} // namespace ringside
