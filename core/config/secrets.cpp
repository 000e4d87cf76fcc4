#include "core/config/secrets.h"

#include <array>

namespace ringside {
namespace {

// Longer ones are searched only this far, or a node's nonsense could take hours.
constexpr std::size_t longestName = 100;

bool isNameCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '_' || c == '-';
}

bool namesASecret(std::string_view name)
{
    std::string spaced; // AccountKey is ACCOUNT KEY
    for (std::size_t i = 0; i < name.size(); ++i)
        spaced.append(i > 0 && name[i - 1] >= 'a' && name[i] >= 'A' && name[i] <= 'Z' ? 1 : 0, '_').push_back(name[i]);
    const std::string loud = upper(name);
    for (const char* part : {"TOKEN", "SECRET", "PASSW", "PASSPHRASE", "CREDENTIAL", "APIKEY", "ACCESSKEY",
                             "ACCOUNTKEY", "PRIVATE", "COOKIE", "SIGNATURE", "SSHPASS"})
        if (contains(loud, part))
            return true;
    return std::ranges::any_of(splitWords(upper(spaced), "_-"), [](const std::string& word) {
        return has(std::array{"KEY", "KEYS", "PASS", "PWD", "PW", "AUTH", "AUTHORIZATION", "CREDS", "JWT", "BEARER",
                              "DSN", "WEBHOOK", "SIG"},
                   word);
    });
}

bool isWellKnownToken(std::string_view word)
{
    constexpr std::array prefixes{"hf_",   "ghp_",  "gho_", "ghs_", "github_pat_", "glpat-", "sk-",
                                  "xoxb-", "xoxp-", "AKIA", "ASIA", "nvapi-",      "eyJ"};
    return word.size() >= 16 &&
           std::ranges::any_of(prefixes, [&](const char* prefix) { return word.starts_with(prefix); });
}

// Programs that take a password after one letter.
bool takesPasswordAs(std::string_view before, std::string_view option)
{
    const std::string_view command = before.substr(before.size() - std::min<std::size_t>(before.size(), 200));
    const std::string_view own = command.substr(command.find_last_of(";|&\n") + 1);
    return option == "-p" ? (contains(own, "sshpass") && !contains(own, " -p")) ||
                                (contains(own, " login ") && !contains(own, "ssh "))
                          : (option == "-u" || option == "--user") && contains(own, "curl");
}

// Where the secret begins that the word at `start` announces, or npos.
std::size_t secretAfter(std::string_view text, std::size_t start, std::size_t end)
{
    const std::string_view name = text.substr(start, end - start);
    const std::string_view rest = text.substr(end);
    const auto skipping = [&](std::size_t from) { return text.find_first_not_of(" \t", from); };
    if (rest.starts_with("://")) {
        const std::string_view authority = rest.substr(3, 1000);
        return contains(authority.substr(0, authority.find_first_of("/ \t\n")), "@") ? end + 3 : std::string_view::npos;
    }
    if (name.size() > longestName || rest.empty() || !contains("=: \t\"'", rest.substr(0, 1)))
        return std::string_view::npos;
    if (isSpace(rest.front())) {
        const std::size_t value = skipping(end);
        const bool option =
            name.starts_with('-') && (takesPasswordAs(text.substr(0, start), name) ||
                                      (name.size() > 3 && !name.ends_with("-stdin") && namesASecret(name)));
        if (value != std::string_view::npos && text[value] == '=' && contains(name, "_") && namesASecret(name))
            return skipping(value + 1);
        return (option || name == "Bearer") && value != std::string_view::npos && text[value] != '-'
                   ? value
                   : std::string_view::npos;
    }
    if (!namesASecret(name))
        return std::string_view::npos;
    if (rest.front() == '=')
        return end + 1;
    if (rest.starts_with("\":") || rest.starts_with("':"))
        return skipping(end + 2);
    // In prose, "host key:" and "invalid token:" announce none.
    const bool compound = contains(name, "_") || contains(name, "-") || containsIgnoringCase(name, "password") ||
                          (name.size() > 6 && name.ends_with("Key"));
    return rest.front() == ':' && compound && !contains(name, "host-key") ? skipping(end + 1) : std::string_view::npos;
}

} // namespace

std::string withSecretsHidden(std::string_view text, Strings* found)
{
    std::string out;
    const auto hide = [&](std::string_view secret) {
        if (found != nullptr && secret != hiddenValue)
            found->emplace_back(secret);
        out += hiddenValue;
    };
    for (std::size_t at = 0; at < text.size();) {
        const auto end =
            static_cast<std::size_t>(std::find_if_not(text.begin() + at, text.end(), isNameCharacter) - text.begin());
        if (end == at) {
            out += text[at++];
            continue;
        }
        if (isWellKnownToken(text.substr(at, end - at))) {
            const std::size_t last = std::min(text.find_first_of(" \t\n\"';&,", end), text.size());
            hide(text.substr(at, last - at));
            at = last;
            continue;
        }
        std::size_t value = secretAfter(text, at, end);
        const bool url = text.substr(end).starts_with("://");
        const bool quoted = value < text.size() && contains("'\"", text.substr(value, 1));
        value = value < text.size() ? value + (quoted ? 1 : 0) : end;
        const std::string ends = url ? "@" : quoted ? std::string{text[value - 1], '\n'} : " \t\n";
        const std::size_t last = value == end ? end : std::min(text.find_first_of(ends, value), text.size());
        out += text.substr(at, value - at);
        if (last > value)
            hide(text.substr(value, last - value));
        at = last;
    }
    return out;
}

bool looksSecret(std::string_view name, std::string_view value)
{
    return namesASecret(name) || value.starts_with("-----BEGIN") || withSecretsHidden(value) != value;
}

void hideIfSecret(std::string_view name, std::string& value)
{
    if (looksSecret(name, value))
        value = hiddenValue;
}

} // namespace ringside
