#include "core/diagnose/sign_matcher.h"

#include "core/config/hosts.h"
#include "core/ingest/log_line.h"
#include <map>
#include <mutex>
#include <re2/re2.h>
#include <re2/set.h>

namespace ringside {
namespace {

RE2::Options signOptions()
{
    RE2::Options options(RE2::Latin1); // logs hold any bytes
    options.set_case_sensitive(false);
    options.set_max_mem(64 << 20);
    return options;
}

struct CompiledSigns {
    RE2::Set set{signOptions(), RE2::UNANCHORED};
    std::vector<SignMatch> signs;
    std::map<const Sign*, RE2> exceptions;

    CompiledSigns()
    {
        for (const Cause& cause : allCauses()) {
            for (const Sign& sign : cause.signs) {
                if (std::string problem; set.Add(sign.match, &problem) < 0)
                    throw std::logic_error(compose("a sign of %1 is not a pattern: %2", cause.id, problem));
                signs.push_back({&cause, &sign});
                if (!sign.unless.empty())
                    exceptions.try_emplace(&sign, sign.unless, signOptions());
            }
        }
        set.Compile();
    }
};

} // namespace

std::vector<SignMatch> matchSigns(std::string_view line)
{
    static const CompiledSigns compiled;
    const re2::StringPiece text(line.data(), line.size());
    std::vector<int> indexes;
    std::vector<SignMatch> matches;
    compiled.set.Match(text, &indexes);
    std::ranges::sort(indexes);
    for (const int index : indexes) {
        const SignMatch& match = compiled.signs[static_cast<std::size_t>(index)];
        const auto exception = compiled.exceptions.find(match.sign);
        // The diagnostics list what they looked for, in the words that other signs take for its finding.
        if (line.starts_with(diagnosticsMark) && !match.sign->match.starts_with(diagnosticsMark) &&
            match.cause->id != "relevant")
            continue;
        if (exception == compiled.exceptions.end() || !RE2::PartialMatch(text, exception->second))
            matches.push_back(match);
    }
    return matches;
}

Captures capturesOf(const Sign& sign, std::string_view line)
{
    static std::mutex lock;
    static std::map<const Sign*, RE2> patterns;
    const std::scoped_lock guard(lock);
    const RE2& pattern = patterns.try_emplace(&sign, sign.match, signOptions()).first->second;
    std::vector<re2::StringPiece> groups(static_cast<std::size_t>(pattern.NumberOfCapturingGroups()) + 1);
    pattern.Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups.data(),
                  static_cast<int>(groups.size()));
    Captures captures;
    for (const re2::StringPiece& group : std::span(groups).subspan(1))
        captures.groups.push_back(printable(excerpt(trim({group.data(), group.size()}), 200)));
    const auto named = [&](const char* name) {
        const auto found = pattern.NamedCapturingGroups().find(name);
        return found != pattern.NamedCapturingGroups().end()
                   ? captures.groups.at(static_cast<std::size_t>(found->second) - 1)
                   : "";
    };
    captures.host = named("host");
    for (const std::string& part : splitWords(named("ranks"), ", ."))
        for (const std::string& rank : expandRanges(compose("r[%1]", part)).valueOr({}))
            captures.ranks.push_back(std::atoi(rank.c_str() + 1));

    static const RE2 peer(R"((?:peer|from|to|address)\s+(?:::ffff:)?([\w.:-]+)(?:%[\w.-]+)?<\d+>)", signOptions());
    RE2::PartialMatch({line.data(), line.size()}, peer, &captures.peer);
    return captures;
}

std::string causeOfMessage(std::string_view message, const std::string& fallback)
{
    SignMatch best;
    for (const SignMatch& match : matchSigns(message))
        if (!match.cause->clue && match.sign->severity == Severity::Error && match.sign->weight >= 20 &&
            match.sign->when.empty() && (best.sign == nullptr || match.sign->weight > best.sign->weight))
            best = match;
    return best.cause != nullptr ? best.cause->id : fallback;
}

} // namespace ringside
