#include "core/analyse/checks.h"

#include "core/config/catalogue.h"
#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"

#include "core/diagnose/ranker.h"
#include <functional>
#include <set>

namespace ringside {
namespace {

const std::vector<Check>& allChecks()
{
    static const std::vector<Check> checks = [] {
        std::vector<Check> all = gpuChecks();
        for (const std::vector<Check>& more : {networkChecks(), systemChecks()})
            all.insert(all.end(), more.begin(), more.end());
        return all;
    }();
    return checks;
}

// Hosts that give the same answer share a result, and those with the same cause share a finding.
class CheckAnswers {
public:
    explicit CheckAnswers(bool quick) : m_quick(quick) {}

    void add(const std::string& check, const Answer& answer, const Strings& hosts)
    {
        const auto [place, added] = m_places.try_emplace({check, answer.detail.text()}, m_preflight.results.size());
        if (added) {
            m_preflight.results.push_back({check, answer.grade, {}, answer.detail});
            m_answers.push_back(answer);
        }
        Strings& same = m_preflight.results[place->second].hosts;
        same.insert(same.end(), hosts.begin(), hosts.end());
    }

    Preflight finish()
    {
        for (std::size_t i = 0; i < m_answers.size(); ++i)
            if (m_answers[i].grade >= Grade::Warn)
                report(m_preflight.results[i], m_answers[i]);
        m_preflight.findings = rank(eachAlone(std::move(m_preflight.findings)));
        return std::move(m_preflight);
    }

private:
    void report(const CheckResult& result, const Answer& answer)
    {
        constexpr std::size_t mostEvidence = 8;
        const Severity severity = answer.grade == Grade::Fail && (answer.fatal || !m_quick)
                                      ? Severity::Error
                                      : std::max(findCause(answer.cause).severity, Severity::Warning);
        Findings& findings = m_preflight.findings;
        auto same = std::ranges::find_if(findings, [&](const Finding& finding) {
            return finding.cause == answer.cause && finding.severity == severity;
        });
        if (same == findings.end())
            same = findings.insert(
                same, makeFinding(answer.cause, phrase("On %1: %2.", listNames(result.hosts), answer.detail), {}));
        else if (same->evidence.size() < mostEvidence)
            same->evidence.push_back({listNames(result.hosts), 0, answer.detail.text()});
        same->severity = severity;
        for (const std::string& host : result.hosts) {
            addOnce(same->hosts, host);
            for (const std::string& part : answer.parts)
                addOnce(same->parts, partName(host, part));
        }
        std::ranges::sort(same->hosts, naturalLess);
    }

    bool m_quick;
    Preflight m_preflight;
    std::vector<Answer> m_answers; // beside the results
    std::map<std::pair<std::string, std::string>, std::size_t> m_places;
};

// Something that should be the same on every host.
struct Trait {
    std::string name;
    std::function<std::optional<std::string>(const CheckedHost&)> valueOf; // nothing where it is unknown
    Answer whenOdd{Grade::Warn, {}, "hosts-differ"};
    bool counted = false; // a number of parts, of which fewer is the fault
};

// Names the hosts outside the majority. In a tie, those with no value count as usual; failing that, none does.
bool compare(const std::string& check, const Trait& trait, const CheckScope& scope, CheckAnswers& answers)
{
    std::map<std::string, Strings> hostsByValue;
    for (const CheckedHost& host : scope.hosts)
        if (const auto value = trait.valueOf(host))
            hostsByValue[*value].push_back(host.name);
    if (hostsByValue.size() < 2)
        return true;
    const auto count = [](const auto& entry) { return entry.second.size(); };
    const auto number = [&](const auto& entry) { return trait.counted ? parseInteger(entry.first).value_or(0) : 0; };
    const auto usual = std::ranges::max_element(
        hostsByValue, std::less(), [&](const auto& entry) { return std::pair(count(entry), number(entry)); });
    const bool tie =
        !trait.counted && !usual->first.empty() && std::ranges::count(hostsByValue, count(*usual), count) > 1;
    const auto shown = [](const std::string& value) { return value.empty() ? phrase("not set") : phrase("%1", value); };
    for (auto entry = hostsByValue.begin(); entry != hostsByValue.end(); ++entry) {
        if (entry == usual && !tie)
            continue;
        const auto other = entry != usual                  ? usual
                           : entry == hostsByValue.begin() ? std::next(entry)
                                                           : hostsByValue.begin();
        Answer answer = number(*entry) > number(*usual) ? Trait().whenOdd : trait.whenOdd;
        answer.detail = phrase("%1 is %2, but %3 on %4", phrase(trait.name), shown(entry->first), shown(other->first),
                               listNames(other->second));
        answers.add(check, answer, entry->second);
    }
    return false;
}

std::optional<std::string> unlessEmpty(const std::string& text)
{
    return text.empty() ? std::nullopt : std::optional(text);
}

Trait ncclVersion()
{
    return {"NCCL",
            [](const CheckedHost& host) {
                return unlessEmpty(host.facts.ncclVersion == 0 ? "" : ncclVersionText(host.facts.ncclVersion));
            },
            {Grade::Fail, {}, "nccl-version-mismatch", true}};
}

std::optional<std::string> mtuOf(const CheckedHost& host)
{
    const auto chosen = chooseInterfaces(host.facts, host.variables);
    const auto nic = std::ranges::find(host.facts.nics, chosen.empty() ? "" : chosen.front().name, &NicFacts::name);
    return nic == host.facts.nics.end() || nic->mtu == 0 ? std::nullopt : std::optional(std::to_string(nic->mtu));
}

std::optional<std::string> firmwareOf(const CheckedHost& host)
{
    std::set<std::string> versions;
    for (const NodePort& port : host.node().usedPorts())
        versions.insert(port.facts.firmware);
    return unlessEmpty(join({versions.begin(), versions.end()}, ", "));
}

std::optional<std::string> portRateOf(const CheckedHost& host)
{
    const std::vector<NodePort> ports = host.node().usedPorts();
    return unlessEmpty(
        ports.empty() ? "" : formatFixed(std::ranges::max(ports, std::less(), &NodePort::rateGBps).facts.rateGbps, 0));
}

std::vector<Trait> versionTraits(const CheckScope& scope)
{
    std::vector<Trait> traits{{translatable("the MTU"), mtuOf}};
    if (!scope.quick)
        traits.push_back(
            {translatable("the kernel"), [](const CheckedHost& host) { return unlessEmpty(host.facts.kernel); }});
    if (!scope.usesGpus)
        return traits;
    traits.insert(traits.end(),
                  {ncclVersion(),
                   {translatable("the driver"), [](const CheckedHost& host) { return unlessEmpty(host.facts.driver); }},
                   {translatable("the GPU"),
                    [](const CheckedHost& host) {
                        return unlessEmpty(host.facts.gpus.empty() ? "" : host.facts.gpus.front().name);
                    }},
                   {translatable("the number of GPUs"),
                    [](const CheckedHost& host) { return std::to_string(host.facts.gpus.size()); },
                    {Grade::Warn, {}, "part-missing"},
                    true},
                   {translatable("the number of RDMA ports in use"),
                    [](const CheckedHost& host) { return std::to_string(host.node().usedPorts().size()); },
                    {Grade::Warn, {}, "part-missing"},
                    true},
                   {translatable("the rate of the RDMA ports in Gbit/s"),
                    portRateOf,
                    {Grade::Warn, {}, "link-rate-differs"},
                    true},
                   {translatable("the adapters' firmware"), firmwareOf}});
    return traits;
}

std::vector<Trait> settingTraits(const CheckScope& scope)
{
    std::set<std::string> names;
    for (const CheckedHost& host : scope.hosts)
        for (const auto& [name, value] : host.variables)
            if (const KnownVariable* known = findVariable(name); known != nullptr && known->mustMatch)
                names.insert(name);
    std::vector<Trait> traits;
    for (const std::string& name : names) {
        const bool fatal = name == "NCCL_PROTO" || name == "NCCL_ALGO";
        traits.push_back({name, [name](const CheckedHost& host) { return lower(variableOf(host, name)); },
                          fatal ? Answer{Grade::Fail, {}, "collective-mismatch", true}
                                : Answer{Grade::Warn, {}, "settings-differ"}});
    }
    return traits;
}

// A host from another rack has another cluster. One with no domain, or alone in its clique, has dropped out of its own.
void compareNvlinkDomains(const CheckScope& scope, CheckAnswers& answers)
{
    Strings domains;
    std::map<std::string, int> sizes;
    for (const CheckedHost& host : scope.hosts)
        ++sizes[domains.emplace_back(host.node().nvlinkDomain())];
    sizes.erase("");
    for (std::size_t i = 0; i < domains.size() && !sizes.empty(); ++i) {
        const std::string& own = domains[i];
        const bool outside =
            own.empty() || (sizes[own] == 1 && std::ranges::any_of(sizes, [&](const auto& other) {
                                return other.second > 1 && other.first.starts_with(own.substr(0, own.find('.') + 1));
                            }));
        answers.add("nvlink-domain",
                    outside ? Answer{Grade::Fail, phrase("the GPUs are outside the NVLink domain of the other hosts"),
                                     "outside-nvlink-domain"}
                            : Answer{Grade::Pass, phrase("%1 hosts in the domain %2", sizes[own], own)},
                    {scope.hosts[i].name});
    }
}

void compareAll(const std::string& check, const std::vector<Trait>& traits, const CheckScope& scope,
                CheckAnswers& answers)
{
    bool alike = true;
    for (const Trait& trait : traits)
        alike = compare(check, trait, scope, answers) && alike;
    for (const CheckedHost& host : scope.hosts)
        if (alike)
            answers.add(check, {Grade::Pass, phrase("the same on every host")}, {host.name});
}

} // namespace

const HostHealth& healthOf(const CheckedHost& host)
{
    static const HostHealth unread;
    return host.facts.health ? *host.facts.health : unread;
}

std::string variableOf(const CheckedHost& host, const std::string& name)
{
    const auto found = host.variables.find(name);
    return found != host.variables.end() ? found->second : "";
}

Phrase describeShortfall(const std::string& device, const PciLink& link)
{
    if (link.width != 0 && link.width < link.maxWidth)
        return phrase("%1 runs on %2 PCIe lanes of its %3", device, link.width, link.maxWidth);
    if (link.generation != 0 && link.generation < link.maxGeneration)
        return phrase("%1 runs at PCIe generation %2 and can do %3", device, link.generation, link.maxGeneration);
    return {};
}

Answered checkPciLinks(const std::vector<std::pair<std::string, PciLink>>& links)
{
    if (links.empty())
        return std::nullopt;
    Strings kinds;
    for (const auto& [name, link] : links) {
        if (const Phrase shortfall = describeShortfall(name, link); !shortfall.empty())
            return Answer{Grade::Warn, shortfall, "pcie-link-degraded", false, {name}};
        addOnce(kinds,
                link.width == 0 || link.generation == 0 ? "" : compose("Gen%1 x%2", link.generation, link.width));
    }
    return has(kinds, "") ? Answer{Grade::Unknown, phrase("the link cannot be read")}
                          : Answer{Grade::Pass, phrase("%1", join(kinds, ", "))};
}

Preflight runChecks(const CheckScope& scope)
{
    CheckAnswers answers(scope.quick);
    std::vector<Check> checks = scope.onlyGpus ? gpuChecks() : allChecks();
    std::erase_if(checks, [&](const Check& check) {
        return scope.onlyGpus && has(Strings{"nccl", "driver", "architecture"}, check.id);
    });
    for (const Check& check : checks)
        for (const CheckedHost& host : scope.hosts)
            if (const Answered answer = check.ask(host, scope))
                answers.add(check.id, *answer, {host.name});
    if (scope.hosts.size() > 1 && !scope.onlyGpus)
        compareAll("versions", versionTraits(scope), scope, answers);
    if (scope.hosts.size() > 1 && scope.usesGpus && !scope.onlyGpus) {
        compareAll("settings", settingTraits(scope), scope, answers);
        compareNvlinkDomains(scope, answers);
    }
    return answers.finish();
}

Findings compareNcclVersions(const CheckScope& scope)
{
    CheckAnswers answers(scope.quick);
    compare("versions", ncclVersion(), scope, answers);
    return answers.finish().findings;
}

std::string checkTitle(const std::string& id)
{
    const std::map<std::string, std::string> across{
        {"ssh", translatable("Login and agent")},       {"versions", translatable("Versions and parts")},
        {"settings", translatable("Settings")},         {"nvlink-domain", translatable("NVLink domain")},
        {"paths", translatable("Paths between hosts")}, {"rdma-paths", translatable("RDMA paths")}};
    const auto found = std::ranges::find(allChecks(), std::string_view(id), &Check::id);
    return found != allChecks().end() ? found->title : across.contains(id) ? across.at(id) : id;
}

} // namespace ringside
