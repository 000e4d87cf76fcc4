#include "core/diagnose/sign_matcher.h"

#include "core/config/hosts.h"
#include "core/ingest/log_line.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <re2/re2.h>
#include <re2/set.h>
#include <span>

namespace ringside {
namespace {

RE2::Options signOptions()
{
    RE2::Options options(RE2::Latin1); // logs hold any bytes
    options.set_case_sensitive(false);
    options.set_max_mem(64 << 20);
    return options;
}

const RE2& compiled(const std::string& pattern)
{
    static std::mutex lock;
    static std::map<const std::string*, RE2> patterns;
    const std::scoped_lock guard(lock);
    return patterns.try_emplace(&pattern, pattern, signOptions()).first->second;
}

bool isExcepted(const std::string& unless, std::string_view line)
{
    return !unless.empty() && RE2::PartialMatch({line.data(), line.size()}, compiled(unless));
}

// The whole match comes first.
std::vector<re2::StringPiece> groupsOf(const RE2& pattern, std::string_view line)
{
    std::vector<re2::StringPiece> groups(static_cast<std::size_t>(pattern.NumberOfCapturingGroups()) + 1);
    pattern.Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups.data(),
                  static_cast<int>(groups.size()));
    return groups;
}

// Patterns that are tried in one pass.
class PatternSet {
public:
    explicit PatternSet(const std::vector<const std::string*>& patterns)
    {
        for (const std::string* pattern : patterns)
            if (std::string problem; m_set.Add(*pattern, &problem) < 0)
                throw std::logic_error(compose("a sign is not a pattern: %1", problem));
        m_set.Compile();
    }

    [[nodiscard]] std::vector<std::size_t> matching(std::string_view line) const
    {
        std::vector<int> indexes;
        m_set.Match({line.data(), line.size()}, &indexes);
        std::ranges::sort(indexes);
        return {indexes.begin(), indexes.end()};
    }

private:
    RE2::Set m_set{signOptions(), RE2::UNANCHORED};
};

// Read when the component first speaks, since most logs have few of them.
struct ComponentSigns {
    std::once_flag read;
    std::vector<std::pair<const Cause*, Sign>> signs;
    std::optional<PatternSet> patterns;
};

struct AllSigns {
    std::vector<SignMatch> general;
    std::optional<PatternSet> patterns; // of the general signs, then the components' marks
    std::deque<ComponentSigns> components{allComponents().size()};

    AllSigns()
    {
        std::vector<const std::string*> all;
        for (const Cause& cause : allCauses()) {
            for (const Sign& sign : cause.signs) {
                general.push_back({&cause, &sign});
                all.push_back(&sign.match);
            }
        }
        for (const Component& component : allComponents())
            all.push_back(&component.marks);
        patterns.emplace(all);
    }
};

AllSigns& allSigns()
{
    static AllSigns signs;
    return signs;
}

// The first sign that needs no condition decides.
void addComponentMatches(std::size_t index, std::string_view line, std::vector<SignMatch>& matches)
{
    const Component& component = allComponents()[index];
    ComponentSigns& own = allSigns().components[index];
    if (isExcepted(component.unless, line))
        return;
    std::call_once(own.read, [&] {
        own.signs = readSignsOf(component);
        std::vector<const std::string*> patterns;
        for (const auto& [cause, sign] : own.signs)
            patterns.push_back(&sign.match);
        own.patterns.emplace(patterns);
    });
    bool decided = false;
    for (const std::size_t found : own.patterns.value().matching(line)) {
        const auto& [cause, sign] = own.signs[found];
        if ((decided && !sign.fatal) || isExcepted(sign.unless, line))
            continue;
        if (decided)
            return matches.push_back({&findCause("failure"), findCause("failure").signs.data()});
        matches.push_back({cause, &sign});
        decided = sign.when.empty();
        if (decided && sign.severity != Severity::Error)
            return;
    }
}

bool isCatchAll(const SignMatch& match)
{
    return !match.cause->clue && match.sign->severity != Severity::Info &&
           (match.sign->weight < catchAllWeight || match.sign->yields) && !match.sign->consequence;
}

std::vector<SignMatch> withoutWeakerReadings(std::vector<SignMatch> matches)
{
    const auto any = [&](const auto& condition) {
        return std::ranges::any_of(
            matches, [&](const SignMatch& one) { return !one.cause->clue && condition(*one.sign, isCatchAll(one)); });
    };
    // A component knows its own harmless lines best.
    if (any([](const Sign& sign, bool) {
            return sign.component != nullptr && sign.severity == Severity::Info && sign.when.empty();
        }))
        std::erase_if(matches, [](const SignMatch& one) {
            return one.cause->clue ? has(std::array{"failure", "peer-closed"}, one.cause->id)
                                   : one.sign->severity != Severity::Info;
        });
    const bool harmless =
        any([](const Sign& sign, bool) { return sign.severity == Severity::Info && sign.component == nullptr; });
    if (!harmless && any([](const Sign& sign, bool) { return sign.fatal && sign.when.empty(); }))
        matches.push_back({&findCause("failure"), findCause("failure").signs.data()});
    if (harmless || any([](const Sign& sign, bool catchAll) { return !catchAll && sign.when.empty(); }))
        std::erase_if(matches, isCatchAll);
    return matches;
}

} // namespace

std::vector<SignMatch> matchSigns(std::string_view line)
{
    const AllSigns& all = allSigns();
    // These two list what they looked for, in the words that other signs take for its finding.
    const bool diagnostics = line.starts_with(diagnosticsMark);
    const bool queried = line.starts_with(gpuQueryMark);
    std::vector<SignMatch> matches;
    for (const std::size_t index : all.patterns.value().matching(line)) {
        if (index >= all.general.size()) {
            if (!diagnostics)
                addComponentMatches(index - all.general.size(), line, matches);
        } else if (const SignMatch& match = all.general[index];
                   !queried && (!diagnostics || match.sign->match.starts_with(diagnosticsMark)) &&
                   !isExcepted(match.sign->unless, line)) {
            matches.push_back(match);
        }
    }
    return withoutWeakerReadings(std::move(matches));
}

Captures capturesOf(const Sign& sign, std::string_view line)
{
    const auto shown = [](re2::StringPiece group) {
        return printable(excerpt(trim({group.data(), group.size()}), 200));
    };
    Captures captures;
    if (sign.component != nullptr) {
        const auto marks = groupsOf(compiled(sign.component->marks), line);
        const auto message =
            std::find_if(marks.begin() + 1, marks.end(), [](re2::StringPiece one) { return !one.empty(); });
        captures.groups = {shown(message != marks.end() ? *message : marks.front()), sign.component->name};
    }
    const RE2& pattern = compiled(sign.match);
    const auto groups = groupsOf(pattern, line);
    std::ranges::transform(std::span(groups).subspan(1), std::back_inserter(captures.groups), shown);
    const auto named = [&](const char* name) {
        const auto found = pattern.NamedCapturingGroups().find(name);
        return found != pattern.NamedCapturingGroups().end() ? shown(groups.at(static_cast<std::size_t>(found->second)))
                                                             : "";
    };
    captures.host = named("host");
    for (const std::string& part : splitWords(named("ranks"), ", ."))
        for (const std::string& rank : expandRanges(compose("r[%1]", part)).valueOr({}))
            captures.ranks.push_back(std::atoi(rank.c_str() + 1));
    static const RE2 ncclPeer(R"((?:peer|from|to|address)\s+(?:::ffff:)?([\w.:-]+)(?:%[\w.-]+)?<\d+>)", signOptions());
    static const RE2 glooPeer(R"((?:peer |error |remote=)\[([\d.]+)\]:\d+)", signOptions());
    captures.peer = named("address");
    if (const re2::StringPiece text(line.data(), line.size()); !RE2::PartialMatch(text, ncclPeer, &captures.peer))
        RE2::PartialMatch(text, glooPeer, &captures.peer);
    return captures;
}

std::string_view textBefore(const Sign& sign, std::string_view line)
{
    const re2::StringPiece found = groupsOf(compiled(sign.match), line).front();
    return found.data() == nullptr ? line : line.substr(0, static_cast<std::size_t>(found.data() - line.data()));
}

std::string classOfLine(std::string_view line)
{
    SignMatch best;
    const auto standing = [](const SignMatch& match) { return std::pair(!isCatchAll(match), match.sign->weight); };
    for (const SignMatch& match : matchSigns(line))
        if (!match.cause->clue && (best.sign == nullptr || standing(match) > standing(best)))
            best = match;
    if (best.sign == nullptr)
        return "unknown\t";
    const bool vague = !standing(best).first;
    return compose("%1\t%2",
                   best.sign->severity == Severity::Info                       ? "harmless"
                   : best.sign->consequence || best.cause->id == "peer-exited" ? "consequence"
                   : !vague                                                    ? "cause"
                   : best.sign->component != nullptr                           ? "component"
                                                                               : "unknown",
                   best.cause->id);
}

std::string causeOfMessage(std::string_view message, const std::string& fallback)
{
    SignMatch best;
    for (const SignMatch& match : matchSigns(message))
        if (!match.cause->clue && match.sign->severity == Severity::Error && !isCatchAll(match) &&
            !match.sign->consequence && match.sign->when.empty() &&
            (best.sign == nullptr || match.sign->weight > best.sign->weight))
            best = match;
    return best.cause != nullptr ? best.cause->id : fallback;
}

} // namespace ringside
