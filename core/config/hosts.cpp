#include "core/config/hosts.h"

#include "core/base/shell_words.h"

namespace ringside {
namespace {

bool consistsOf(std::string_view text, std::string_view punctuation)
{
    return !text.empty() && text.front() != '-' && text.size() < 256 && std::ranges::all_of(text, [&](char c) {
        return isLetter(c) || isDigit(c) || contains(punctuation, {&c, 1});
    });
}

bool looksLikeIpv6(std::string_view text)
{
    return std::ranges::count(text, ':') >= 2 && !contains(text, "[");
}

// Host names reach shells through ProxyCommand, so only what a name can hold is let through.
Result<std::string> checkedName(std::string_view name)
{
    if (!consistsOf(name, looksLikeIpv6(name) ? ":.%" : "._-") || parseInteger(name) || name.front() == '.')
        return fail("'%1' is not a host name or address", excerpt(name));
    return lower(name);
}

Result<int> numberBetween(std::string_view text, int low, int high, std::string_view what)
{
    const auto number = parseInteger(trim(text));
    if (!number || *number < low || *number > high)
        return fail("%1 must be a number from %2 to %3, not '%4'", what, low, high, excerpt(text));
    return static_cast<int>(*number);
}

Result<std::vector<int>> parseGpus(std::string_view text)
{
    std::vector<int> gpus;
    for (const std::string& part : splitWords(text, ",; []")) {
        const auto ends = split(part, '-');
        const int first = RS_TRY(numberBetween(ends.size() > 2 ? part : ends.front(), 0, 255, "a GPU"));
        const int last = RS_TRY(numberBetween(ends.back(), first, 255, "a GPU"));
        for (int gpu = first; gpu <= last; ++gpu)
            addOnce(gpus, gpu);
    }
    return gpus;
}

Result<Strings> expandBracket(std::string_view inside)
{
    Strings numbers;
    for (const std::string& part : splitWords(inside, ",")) {
        const std::size_t dash = part.find_first_of("-:");
        const std::string_view first = trim(std::string_view(part).substr(0, dash));
        const auto from = parseInteger(first);
        const auto to = dash == std::string::npos ? from : parseInteger(trim(std::string_view(part).substr(dash + 1)));
        if (!from || !to || *from < 0)
            return fail("'%1' is not a range; write it like [01-08,12]", excerpt(part));
        if (*to < *from)
            return fail("the range [%1] runs backwards", excerpt(part));
        if (static_cast<std::uint64_t>(*to - *from) + numbers.size() >= maxHosts)
            return fail("the range [%1] makes more than %2 hosts", excerpt(part), maxHosts);
        for (std::int64_t step = 0; step <= *to - *from; ++step) {
            const std::string digits = std::to_string(*from + step);
            numbers.push_back(std::string(first.size() - std::min(first.size(), digits.size()), '0') + digits);
        }
    }
    if (numbers.empty())
        return fail("the range [] is empty");
    return numbers;
}

Result<std::string> checkedJump(std::string_view hosts)
{
    const Strings hops = splitWords(hosts, ",");
    for (const std::string& hop : hops)
        RS_TRY(parseHostPattern(hop));
    return join(hops, ",");
}

struct Token {
    std::string text;
    bool joined = false; // to the one before, by a comma
};

// Commas end a pattern but not a setting's value.
Result<std::vector<Token>> tokenize(std::string_view line)
{
    std::vector<Token> tokens(1);
    char closer = 0;
    for (const char c : line) {
        std::string& text = tokens.back().text;
        const bool setting = contains(text, "=");
        if (closer != 0) {
            if (c != closer || c == ']')
                text += c;
            closer = c == closer ? '\0' : closer;
        } else if (setting && (c == '\'' || c == '"')) {
            closer = c;
        } else if (isSpace(c) || c == ';' || (c == ',' && !setting)) {
            if (!text.empty())
                tokens.emplace_back();
            tokens.back().joined = tokens.back().joined || c == ',';
        } else {
            closer = c == '[' && !setting ? ']' : '\0';
            text += c;
        }
    }
    if (closer != 0)
        return fail("'%1' lacks its closing %2", excerpt(tokens.back().text), std::string(1, closer));
    if (tokens.back().text.empty())
        tokens.pop_back();
    return tokens;
}

Status applySetting(std::span<HostSpec> hosts, const std::string& setting)
{
    const std::string key = setting.substr(0, setting.find('='));
    if (hosts.empty())
        return fail("'%1' must follow a host name", excerpt(setting));
    for (HostSpec& host : hosts) {
        if (key.starts_with("env."))
            RS_TRY(assignVariable(host.variables, setting.substr(4)));
        else if (hostFieldFor(key).empty() && key == upper(key) && contains(key, "_"))
            RS_TRY(assignVariable(host.variables, setting));
        else
            RS_TRY(setHostField(host, key, setting.substr(key.size() + 1)));
    }
    return success;
}

std::string quotedSetting(const std::string& key, const std::string& value)
{
    return " " + key + "=" + replaceAll(shellQuote(value), "'\\''", "'\"'\"'");
}

} // namespace

const Strings& hostFieldNames()
{
    static const Strings names{"name",      "address", "user", "port", "slots", "gpus",
                               "interface", "hca",     "jump", "key",  "switch"};
    return names;
}

std::string hostFieldFor(std::string_view key)
{
    static const std::map<std::string, Strings> spellings{
        {"name",
         {"host", "hosts", "hostname", "host_name", "hostnames", "node", "nodes", "nodename", "node_name", "nodelist",
          "server", "servers", "machine", "machines", "alias"}},
        {"address", {"ip", "ip_address", "addr", "ansible_host", "ansible_ssh_host"}},
        {"user", {"username", "user_name", "login", "ssh_user", "ansible_user", "ansible_ssh_user"}},
        {"port", {"ssh_port", "ansible_port", "ansible_ssh_port"}},
        {"slots", {"ranks", "cpu", "count", "gpu_count"}},
        {"gpus", {"gpu", "devices"}},
        {"interface", {"ifname", "iface", "nic"}},
        {"hca", {"hcas", "ib_hca"}},
        {"switch", {"leaf", "leaf_switch", "switch_name", "switchname", "tor", "tor_switch"}},
        {"jump", {"proxyjump", "proxy_jump", "jump_host"}},
        {"key",
         {"identityfile", "identity_file", "ssh_key", "ansible_ssh_private_key_file", "ansible_private_key_file"}}};
    const std::string word = join(splitWords(lower(key), " _-\t"), "_");
    for (const auto& [field, others] : spellings)
        if (word == field || has(others, word))
            return field;
    return {};
}

Status setHostField(HostSpec& host, std::string_view key, std::string_view value)
{
    const std::string field = hostFieldFor(key);
    value = trim(value);
    if (field == "name")
        host.name = RS_TRY(checkedName(value));
    else if (field == "address")
        host.address = value.empty() ? "" : RS_TRY(checkedName(value));
    else if (field == "user" && !value.empty() && !consistsOf(value, "._-@"))
        return fail("'%1' is not a user name", excerpt(value));
    else if (field == "user")
        host.user = value;
    else if (field == "port")
        host.port = value.empty() ? 0 : RS_TRY(numberBetween(value, 1, 65535, "the port"));
    else if (field == "slots")
        host.slotCount = value.empty() ? 0 : RS_TRY(numberBetween(value, 1, 4096, "slots"));
    else if (field == "gpus")
        host.gpus = RS_TRY(parseGpus(value));
    else if (field == "interface")
        host.interface = value;
    else if (field == "hca")
        host.hca = value;
    else if (field == "key")
        host.key = value;
    else if (field == "switch")
        host.leaf = value;
    else if (field == "jump")
        host.jump = RS_TRY(checkedJump(value));
    else if (!has(std::array{"max_slots", "max-slots", "ifhn", "binding"}, lower(key))) // these are for MPI alone
        return fail("unknown host key '%1'; did you mean '%2'?", excerpt(key), nearest(key, hostFieldNames()));
    return success;
}

std::string hostField(const HostSpec& host, std::string_view key)
{
    const auto number = [](int value) { return value == 0 ? std::string() : std::to_string(value); };
    const Strings values{host.name,
                         host.address,
                         host.user,
                         number(host.port),
                         number(host.slotCount),
                         joinNumbers(host.gpus, ","),
                         host.interface,
                         host.hca,
                         host.jump,
                         host.key,
                         host.leaf};
    return values.at(static_cast<std::size_t>(std::ranges::find(hostFieldNames(), key) - hostFieldNames().begin()));
}

Result<Strings> expandRanges(std::string_view pattern)
{
    if (pattern.size() > 4096)
        return fail("'%1' is too long for a host name", excerpt(pattern));
    Strings names{""};
    for (std::string_view rest = pattern; !rest.empty();) {
        const std::size_t open = std::min(rest.find('['), rest.size());
        const std::size_t close = open == rest.size() ? open - 1 : rest.find(']', open);
        if (close == std::string_view::npos)
            return fail("'%1' lacks its closing ]", excerpt(pattern));
        const Strings endings =
            open == rest.size() ? Strings{""} : RS_TRY(expandBracket(rest.substr(open + 1, close - open - 1)));
        if (names.size() * endings.size() > maxHosts)
            return fail("'%1' makes more than %2 hosts", excerpt(pattern), maxHosts);
        for (const std::string& start : std::exchange(names, {}))
            for (const std::string& ending : endings)
                names.push_back(compose("%1%2%3", start, rest.substr(0, open), ending));
        rest.remove_prefix(close + 1);
    }
    return names;
}

std::string compressNames(const Strings& names)
{
    struct Parts {
        std::string before, digits, after;
    };
    const auto partsOf = [](const std::string& name) {
        const std::size_t last = name.find_last_of("0123456789");
        if (last == std::string::npos || contains(name, ":"))
            return Parts{name, "", ""};
        const std::size_t first = name.find_last_not_of("0123456789", last) + 1;
        return Parts{name.substr(0, first), name.substr(first, last + 1 - first), name.substr(last + 1)};
    };
    Strings groups;
    for (std::size_t start = 0, end = 0; start < names.size(); start = end) {
        const Parts head = partsOf(names[start]);
        std::vector<std::pair<std::string, std::string>> runs{{head.digits, head.digits}};
        for (end = start + 1; end < names.size() && !head.digits.empty() && head.digits.size() < 10; ++end) {
            const Parts next = partsOf(names[end]);
            if (next.before != head.before || next.after != head.after || next.digits.empty() || next.digits.size() > 9)
                break;
            auto& [first, last] = runs.back();
            std::string successor = std::to_string(parseInteger(last).value_or(0) + 1);
            successor.insert(0, first.size() - std::min(first.size(), successor.size()), '0');
            if (next.digits == successor)
                last = successor;
            else
                runs.emplace_back(next.digits, next.digits);
        }
        Strings ranges;
        for (const auto& [first, last] : runs)
            ranges.push_back(first == last ? first : compose("%1-%2", first, last));
        groups.push_back(end == start + 1 ? names[start]
                                          : compose("%1[%2]%3", head.before, join(ranges, ","), head.after));
    }
    return join(groups, ",");
}

Result<Hosts> parseHostPattern(std::string_view pattern, NumberAfterColon number)
{
    HostSpec common;
    if (const std::size_t sign = pattern.rfind('@'); sign != std::string_view::npos) {
        if (sign == 0)
            return fail("'%1' has no user before the @", excerpt(pattern));
        RS_TRY(setHostField(common, "user", pattern.substr(0, sign)));
        pattern.remove_prefix(sign + 1);
    }
    const std::size_t colon = pattern.rfind(':');
    if (colon != std::string_view::npos && !looksLikeIpv6(pattern) && !contains(pattern.substr(colon), "]")) {
        const int value = RS_TRY(numberBetween(pattern.substr(colon + 1), 1, 65535, "the port"));
        const bool slots = number == NumberAfterColon::UsuallySlots ? value != 22 && value < 1024 : value <= 16;
        (slots ? common.slotCount : common.port) = value;
        pattern = pattern.substr(0, colon);
    }
    if (pattern.starts_with('[') && pattern.ends_with(']') && looksLikeIpv6(pattern.substr(1)))
        pattern = pattern.substr(1, pattern.size() - 2);
    Hosts hosts;
    for (const std::string& name : RS_TRY(expandRanges(pattern)))
        RS_TRY(setHostField(hosts.emplace_back(common), "name", name));
    return hosts;
}

Result<Hosts> parseHostLine(std::string_view line, NumberAfterColon number)
{
    Hosts listed;
    std::size_t groupStart = 0;
    for (const Token& token : RS_TRY(tokenize(line))) {
        if (contains(token.text, "=")) {
            RS_TRY(applySetting(std::span(listed).subspan(groupStart), token.text));
            continue;
        }
        groupStart = token.joined ? groupStart : listed.size();
        std::ranges::move(RS_TRY(parseHostPattern(token.text, number)), std::back_inserter(listed));
        if (listed.size() > maxHosts)
            return fail("there are more than %1 hosts", maxHosts);
    }
    HostMerger merger;
    for (const HostSpec& host : listed)
        RS_TRY(merger.add(host));
    return merger.hosts;
}

Hosts groupAlike(const Hosts& hosts)
{
    Hosts groups;
    for (auto first = hosts.begin(), end = first; first != hosts.end(); first = end) {
        Strings names;
        for (HostSpec twin = *first; end != hosts.end() && (twin.name = end->name, twin == *end); ++end)
            names.push_back(end->name);
        groups.push_back(*first);
        groups.back().name = compressNames(names);
    }
    return groups;
}

std::string hostsAsLine(const Hosts& hosts)
{
    Strings entries;
    for (const HostSpec& group : groupAlike(hosts)) {
        std::string& entry = entries.emplace_back(group.name);
        for (const std::string& key : hostFieldNames())
            if (const std::string value = hostField(group, key); key != "name" && !value.empty())
                entry += quotedSetting(key, value);
        for (const auto& [name, value] : group.variables)
            entry += quotedSetting(name.starts_with("NCCL_") && name == upper(name) ? name : "env." + name, value);
    }
    return join(entries, "; ");
}

Result<HostSpec*> HostIndex::findOrAppend(Hosts& hosts, const HostSpec& host, int port)
{
    if (++m_mentions > maxHostMentions)
        return fail("hosts are named more than %1 times", maxHostMentions);
    const auto [place, added] = m_places.try_emplace({host.name, port}, hosts.size());
    if (added)
        hosts.push_back(host);
    if (hosts.size() > maxHosts)
        return fail("there are more than %1 hosts", maxHosts);
    return added ? nullptr : &hosts[place->second];
}

Status HostMerger::add(const HostSpec& host)
{
    HostSpec* known = RS_TRY(m_index.findOrAppend(hosts, host, host.port == 0 ? 22 : host.port));
    if (known == nullptr)
        return success;
    for (const std::string& key : hostFieldNames()) {
        const std::string before = hostField(*known, key);
        const std::string now = hostField(host, key);
        if (!before.empty() && !now.empty() && before != now)
            return fail("%1 is listed twice, with %2 '%3' and '%4'", host.name, key, before, now);
        if (!now.empty())
            RS_TRY(setHostField(*known, key, now));
    }
    for (const auto& [name, value] : host.variables)
        known->variables[name] = value;
    return success;
}

Strings labelsOf(const Hosts& hosts)
{
    std::map<std::string, int> uses;
    for (const HostSpec& host : hosts)
        ++uses[host.name];
    Strings labels;
    for (const HostSpec& host : hosts)
        labels.push_back(uses[host.name] > 1 && host.port != 0 ? compose("%1:%2", host.name, host.port) : host.name);
    return labels;
}

Status checkVariableName(std::string_view name)
{
    if (!consistsOf(name, "_") || isDigit(name.front()))
        return fail("'%1' is not a variable name: use letters, digits and _", excerpt(name));
    return success;
}

std::string spelledForNccl(std::string_view name)
{
    return upper(name).starts_with("NCCL_") ? upper(name) : std::string(name);
}

Status setVariable(Variables& variables, std::string_view name, std::string_view value)
{
    RS_TRY(checkVariableName(name));
    variables[spelledForNccl(name)] = value;
    return success;
}

Status assignVariable(Variables& variables, std::string_view assignment)
{
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        return fail("'%1' has no value; write NAME=VALUE", excerpt(assignment));
    return setVariable(variables, trim(assignment.substr(0, equals)), assignment.substr(equals + 1));
}

} // namespace ringside
