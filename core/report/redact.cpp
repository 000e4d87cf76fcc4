#include "core/report/redact.h"

#include "core/config/documents.h"
#include "core/config/environment.h"
#include "core/config/settings.h"
#include "core/config/transports.h"

#include <arpa/inet.h>

namespace ringside {
namespace {

// Longer words are searched only this far, or a node's nonsense could take hours.
constexpr std::size_t longestName = 300;

bool isAddress(int family, const std::string& text)
{
    in6_addr parsed{};
    return inet_pton(family, text.c_str(), &parsed) == 1;
}

bool isWordCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '_';
}

// The end of a name, taking in its dots, dashes and ranges.
std::size_t endOfName(std::string_view text, std::size_t start)
{
    std::size_t end = start;
    while (end < text.size()) {
        const std::size_t close =
            text[end] == '[' ? text.find_first_not_of("0123456789,-", end + 1) : std::string_view::npos;
        if (close < text.size() && text[close] == ']' && end > start)
            end = close + 1;
        else if (isWordCharacter(text[end]) || (contains(".-", text.substr(end, 1)) && end + 1 < text.size() &&
                                                (isWordCharacter(text[end + 1]) || text[end + 1] == '[')))
            ++end;
        else
            break;
    }
    return end;
}

} // namespace

void Redactor::learnHost(const std::string& name, const Strings& otherNames)
{
    if (name.empty() || name == "localhost") { // which gives nothing away, unlike the machine's own name
        for (const std::string& other : otherNames)
            learnHost(other, {});
        return;
    }
    const auto [known, added] = m_aliases.try_emplace(lower(name), compose("host%1", m_hosts + 1));
    m_hosts += added ? 1 : 0;
    Strings names = otherNames;
    names.push_back(name);
    for (const std::string& other : names) {
        if (other.empty() || other == "localhost" || isAddress(AF_INET, other))
            continue;
        m_aliases.try_emplace(lower(other), known->second);
        m_aliases.try_emplace(lower(other.substr(0, other.find('.'))), known->second); // as NCCL logs it
    }
}

// So that each is hidden too where a host prints it bare.
void Redactor::learnSecrets(const Variables& variables)
{
    Strings found;
    for (const auto& [name, value] : variables) {
        if (looksSecret(name, value))
            found.push_back(value);
        withSecretsHidden(value, &found);
    }
    for (const std::string& secret : found)
        for (const std::string& form : {secret, secret.substr(0, secret.find(';'))})
            if (form.size() >= 4 && form != hiddenValue)
                addOnce(m_secrets, form);
}

std::string Redactor::aliasOf(std::string_view word)
{
    const std::string name = lower(word);
    if (const auto known = m_aliases.find(name); known != m_aliases.end())
        return known->second;
    if (isAddress(AF_INET, name) && !name.starts_with("127.") && name != "0.0.0.0") {
        ++m_addresses; // from the range set aside for benchmarks
        return m_aliases[name] = compose("198.18.%1.%2", m_addresses / 256, m_addresses % 256);
    }
    if (contains(name, "[")) {
        Strings names = expandRanges(name).valueOr({});
        const bool known = std::ranges::any_of(names, [&](const std::string& one) { return aliasOf(one) != one; });
        std::ranges::transform(names, names.begin(), [&](const std::string& one) { return aliasOf(one); });
        if (known)
            return compressNames(names);
    }
    // A domain after a known name goes with it; otherwise a name may be inside, as in log.node1.txt.
    if (const auto host = m_aliases.find(name.substr(0, name.find('.'))); host != m_aliases.end())
        return host->second;
    if (name.size() > longestName)
        return hiddenValue;
    for (std::size_t start = 0; start < name.size();
         start = std::min(name.find_first_of(".-_", start), name.size()) + 1)
        for (std::size_t end = name.size(); end > start && end != std::string::npos;
             end = name.find_last_of(".-_[", end - 1))
            if (const std::string part = name.substr(start, end - start);
                part != name && (m_aliases.contains(part) || isAddress(AF_INET, part)))
                return compose("%1%2%3", word.substr(0, start), aliasOf(part), aliasOf(word.substr(end)));
    return std::string(word);
}

std::string Redactor::withoutSecrets(std::string text) const
{
    for (const std::string& secret : m_secrets)
        text = replaceAll(text, secret, hiddenValue);
    return withSecretsHidden(text);
}

std::string Redactor::withoutIpv6(std::string_view text)
{
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view head = text.substr(at, INET6_ADDRSTRLEN);
        const std::string candidate = lower(head.substr(0, head.find_first_not_of("0123456789abcdefABCDEF:")));
        const std::size_t end = at + candidate.size();
        const bool startsWord = at == 0 || !isWordCharacter(text[at - 1]);
        if (startsWord && candidate.size() > 6 && (end == text.size() || !isWordCharacter(text[end])) &&
            isAddress(AF_INET6, candidate)) {
            out += m_aliases.try_emplace(candidate, compose("2001:db8::%1", ++m_addresses)).first->second;
            at = end;
        } else {
            out += text[at++];
        }
    }
    return out;
}

std::string Redactor::withoutNames(std::string_view text)
{
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        if (!isWordCharacter(text[at])) {
            out += text[at++];
            continue;
        }
        const std::size_t end = endOfName(text, at);
        const bool user = out.ends_with("/home/") || out.ends_with("/Users/") || text.substr(end).starts_with('@');
        out += user ? "user" : aliasOf(text.substr(at, end - at));
        at = end;
    }
    return out;
}

std::string Redactor::clean(std::string_view text)
{
    const std::string safe = withoutSecrets(std::string(text));
    return m_anonymous ? withoutNames(withoutIpv6(safe)) : safe;
}

template <class T>
void Redactor::cleanField(T& field)
{
    if constexpr (std::same_as<T, Keyword> || std::same_as<T, std::set<Keyword>> || std::is_arithmetic_v<T> ||
                  std::is_enum_v<T>) {
        return;
    } else if constexpr (std::same_as<T, Identifying> || std::same_as<T, Path>) {
        field = m_anonymous ? T() : field;
    } else if constexpr (std::same_as<T, ProfileText>) {
        field = cleanProfile(field);
    } else if constexpr (std::same_as<T, std::string>) {
        field = field.empty() ? field : clean(field);
    } else if constexpr (std::same_as<T, Phrase>) { // its pattern is ours
        cleanField(field.arguments);
        cleanField(field.nested);
    } else if constexpr (HasFields<T>) {
        if constexpr (std::same_as<T, SourcedVariable>)
            hideIfSecret(field.name, field.value);
        if constexpr (std::same_as<T, Difference>)
            for (std::string* value : {&field.before, &field.after})
                hideIfSecret(field.what.text(), *value);
        T::fields(field, [this](std::string_view, auto& member) { this->cleanField(member); });
    } else if constexpr (requires { field.has_value(); }) {
        if (field)
            cleanField(*field);
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (auto& [name, value] : field) {
            if constexpr (std::same_as<T, Variables>)
                hideIfSecret(name, value);
            cleanField(value);
        }
    } else {
        for (auto& item : field)
            cleanField(item);
    }
}

std::string Redactor::cleanProfile(const std::string& yaml)
{
    auto profile = parseProfile(yaml, "");
    if (!profile)
        return {};
    for (const Setting& setting : allSettings())
        if (setting.text && !setting.isDefault(*profile))
            setting.text(*profile) = setting.identifying && m_anonymous ? "" : clean(setting.text(*profile));
    cleanField(profile->variables);
    cleanField(profile->hosts);
    return profileAsYaml(*profile);
}

void Redactor::learn(const RunState& run)
{
    const Profile profile = run.profile();
    learnSecrets(profile.variables);
    for (const Setting& setting : allSettings())
        if (Strings found; setting.text && withSecretsHidden(setting.get(profile), &found) != setting.get(profile))
            for (const std::string& secret : found)
                learnSecrets({{"SECRET", secret}});
    for (std::size_t i = 0; i < run.hosts.size(); ++i) {
        const auto named = usesScheduler(profile)
                               ? std::ranges::find(profile.hosts, run.hosts[i].name, &HostSpec::name)
                               : profile.hosts.begin() + static_cast<std::ptrdiff_t>(std::min(i, profile.hosts.size()));
        const HostSpec spec = named != profile.hosts.end() ? *named : HostSpec{run.hosts[i].name};
        learnSecrets(spec.variables);
        learnSecrets(valuesOf(run.hosts[i].environment));
        learnHost(spec.name, {spec.address, run.hosts[i].facts.value_or(HostFacts()).hostName});
        for (const HostSpec& jump : parseHostLine(spec.jump).valueOr({}))
            learnHost(jump.name, {});
        learnHost(spec.leaf, {});
        if (!spec.user.empty() && spec.user != "root")
            m_aliases.try_emplace(lower(spec.user), "user");
    }
    for (const HostSpec& host : parseHostLine(profile.slurm.login + " " + profile.access.jump).valueOr({}))
        learnHost(host.name, {});
    for (const RailPort& port : run.railTest ? run.railTest->map.ports : std::vector<RailPort>())
        learnHost(port.leaf, {});
    for (const NamesUsed& names : run.namesUsed) {
        for (const std::string& host : names.hosts)
            if (!isAddress(AF_INET, host))
                learnHost(host, {});
        for (const std::string& user : names.users)
            if (user != "root")
                m_aliases.try_emplace(lower(user), "user");
    }
    if (run.attached) // a job's id starts with the host at which its ranks meet
        for (const ListedJob& job : run.attached->jobs)
            if (const std::string host = job.id.substr(0, job.id.rfind(':'));
                host != job.id && !has(run.start.hosts, host) && !isAddress(AF_INET, host))
                learnHost(host, {});
    for (const Finding& finding : run.findings)
        for (const std::string& host : finding.hosts)
            if (!has(run.start.hosts, host) && !isAddress(AF_INET, host))
                learnHost(host, {});
}

RunState Redactor::clean(RunState run)
{
    learn(run);
    cleanField(run);
    return run;
}

} // namespace ringside
