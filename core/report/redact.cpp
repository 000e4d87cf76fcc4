#include "core/report/redact.h"

#include "core/config/documents.h"
#include "core/config/environment.h"

#include <arpa/inet.h>

namespace ringside {
namespace {

// Longer words are searched only this far, or a node's nonsense could take hours.
constexpr std::size_t longestName = 300;
constexpr std::size_t longestValue = 1000;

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

void Redactor::learnSecrets(const Variables& variables)
{
    for (const auto& [name, value] : variables)
        if (looksSecret(name, value) && value.size() >= 4 && value != hiddenValue)
            addOnce(m_secrets, value);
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
    // A log that was imported brings its own, as NAME=value.
    for (std::size_t equals = text.find('='); equals != std::string::npos; equals = text.find('=', equals + 1)) {
        std::size_t start = equals;
        while (start > 0 && isWordCharacter(text[start - 1]))
            --start;
        const bool quoted = equals + 1 < text.size() && contains("'\"", text.substr(equals + 1, 1));
        const std::string ends = quoted ? text.substr(equals + 1, 1) : " \t\n";
        const std::size_t value = equals + (quoted ? 2 : 1);
        std::string_view head = std::string_view(text).substr(value, longestValue);
        head = head.substr(0, head.find_first_of(ends));
        if (!head.empty() && looksSecret(text.substr(start, equals - start), head))
            text.replace(value, text.find_first_of(ends, value) - value, hiddenValue);
    }
    return text;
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

void Redactor::clean(Variables& variables)
{
    for (auto& [name, value] : variables)
        value = looksSecret(name, value) ? hiddenValue : clean(value);
}

void Redactor::clean(std::vector<SourcedVariable>& variables)
{
    for (SourcedVariable& variable : variables)
        variable = {variable.name, looksSecret(variable.name, variable.value) ? hiddenValue : clean(variable.value),
                    clean(variable.source)};
}

void Redactor::clean(Phrase& phrase)
{
    for (std::string& argument : phrase.arguments)
        argument = clean(argument);
    for (Phrase& inner : phrase.nested)
        clean(inner);
}

template <class Record>
void Redactor::cleanFields(Record& record)
{
    if constexpr (std::same_as<Record, std::string>) {
        record = clean(std::as_const(record));
    } else if constexpr (std::same_as<Record, Phrase> || std::same_as<Record, Variables>) {
        clean(record);
    } else if constexpr (requires { record.has_value(); }) {
        if (record)
            cleanFields(*record);
    } else if constexpr (requires { record.emplace_back(); }) {
        for (auto& item : record)
            cleanFields(item);
    } else if constexpr (HasFields<Record>) {
        Record::fields(record, [this](std::string_view, auto& member) { this->cleanFields(member); });
    }
}

void Redactor::clean(Findings& findings)
{
    for (Finding& finding : findings) {
        for (Phrase* phrase : {&finding.summary, &finding.confirm, &finding.fix})
            clean(*phrase);
        for (std::string& host : finding.hosts)
            host = clean(host);
        for (Evidence& evidence : finding.evidence)
            evidence = {clean(evidence.source), evidence.line, clean(evidence.text)};
        clean(finding.consequences);
        clean(finding.remedy);
    }
}

void Redactor::clean(HostFacts& facts)
{
    facts.hostName = clean(facts.hostName);
    facts.ncclPath = clean(facts.ncclPath);
    clean(facts.inherited);
    clean(facts.confFiles);
    cleanFields(facts.health);
    if (facts.health && m_anonymous)
        for (PortHealth& port : facts.health->ports)
            port.gids.clear(); // they hold addresses
    for (NicFacts& nic : facts.nics)
        for (std::string& address : nic.addresses)
            address = clean(address);
}

std::string Redactor::cleanProfile(const std::string& yaml)
{
    auto profile = parseProfile(yaml, "");
    if (!profile)
        return {};
    for (std::string* text :
         {&profile->name, &profile->description, &profile->ncclLibrary, &profile->transport, &profile->jump,
          &profile->setup, &profile->login, &profile->slurmOptions, &profile->toolPath, &profile->toolArguments,
          &profile->launcher, &profile->launcherArguments, &profile->vary})
        *text = clean(*text);
    clean(profile->variables);
    if (m_anonymous)
        profile->sshConfig = profile->account = "";
    for (HostSpec& host : profile->hosts) {
        clean(host.variables);
        if (m_anonymous) {
            host.name = clean(host.name);
            host.address.clear();
            host.user.clear();
        }
    }
    return profileAsYaml(*profile);
}

void Redactor::learn(const RunState& run)
{
    const Profile profile = run.profile();
    learnSecrets(profile.variables);
    for (std::size_t i = 0; i < run.hosts.size(); ++i) {
        const auto named = profile.usesSlurm()
                               ? std::ranges::find(profile.hosts, run.hosts[i].name, &HostSpec::name)
                               : profile.hosts.begin() + static_cast<std::ptrdiff_t>(std::min(i, profile.hosts.size()));
        const HostSpec spec = named != profile.hosts.end() ? *named : HostSpec{run.hosts[i].name};
        learnSecrets(spec.variables);
        learnSecrets(valuesOf(run.hosts[i].environment));
        learnHost(spec.name, {spec.address, run.hosts[i].facts.value_or(HostFacts()).hostName});
        if (!spec.user.empty() && spec.user != "root")
            m_aliases.try_emplace(lower(spec.user), "user");
    }
    for (const HostSpec& host : parseHostLine(profile.login + " " + profile.jump).valueOr({}))
        learnHost(host.name, {});
    for (const Finding& finding : run.findings)
        for (const std::string& host : finding.hosts)
            if (!has(run.start.hosts, host) && !isAddress(AF_INET, host))
                learnHost(host, {});
}

RunState Redactor::clean(RunState run)
{
    learn(run);
    run.start.name = clean(run.start.name);
    run.start.profileYaml = cleanProfile(run.start.profileYaml);
    for (std::string& host : run.start.hosts)
        host = clean(host);
    for (HostState& host : run.hosts) {
        host.name = clean(host.name);
        clean(host.problem);
        clean(host.environment);
        if (host.facts)
            clean(*host.facts);
    }
    clean(run.findings);
    cleanFields(run.checks);
    cleanFields(run.autopsy);
    cleanFields(run.experiments);
    cleanFields(run.groups);
    cleanFields(run.judged);
    cleanFields(run.tuning);
    for (Difference& difference : run.comparison ? std::span(run.comparison->differences) : std::span<Difference>())
        for (std::string* value : {&difference.before, &difference.after})
            *value = looksSecret(difference.what.text(), *value) ? hiddenValue : *value;
    cleanFields(run.comparison);
    for (Row& row : run.rows)
        row.variant = row.variant.empty() ? "" : clean(row.variant);
    for (Topology::Host& host : run.topology.hosts) {
        host.name = clean(host.name);
        std::ranges::transform(host.nics, host.nics.begin(), [&](const std::string& nic) { return clean(nic); });
    }
    for (RankFacts& rank : run.topology.ranks)
        rank.host = clean(rank.host);
    if (m_anonymous)
        run.folder.clear();
    return run;
}

} // namespace ringside
