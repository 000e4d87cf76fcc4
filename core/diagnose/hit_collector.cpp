#include "core/diagnose/hit_collector.h"

#include <algorithm>
#include <re2/re2.h>

namespace ringside {
namespace {

constexpr std::size_t memorySlots = 1 << 14;
constexpr std::size_t mostQuotes = 4;
constexpr std::uint64_t mostCaptured = 256;
constexpr std::size_t mostSpeakers = 16384;
// Signs are near the start of a line, and a progress bar or a dump of data can be megabytes long.
constexpr std::size_t longestExamined = 4096;

// Every sign that cares for a number's value has one of these words.
bool numbersMayMatter(std::string_view text)
{
    const std::string small = lower(text);
    return std::ranges::any_of(std::array{"err", "fail", "status", "xid", "signal", "code", "nccl_", "nvls", "->",
                                          "mlx", "ib0", "ecc", "pmi", "smi", "kill", "clique", "mnnvl"},
                               [&](const char* word) { return contains(small, word); });
}

// Remembered by a hash of the text, since logs repeat themselves.
const std::vector<SignMatch>& matchesOf(std::string_view text, std::uint64_t shape = 0)
{
    thread_local std::vector<std::pair<std::uint64_t, std::vector<SignMatch>>> memory(memorySlots);
    const std::uint64_t loose = shape != 0 ? shape : hashOfText(text, true);
    if (memory[loose % memorySlots].first == loose)
        return memory[loose % memorySlots].second;
    const std::uint64_t exact = hashOfText(text, false);
    if (memory[exact % memorySlots].first == exact)
        return memory[exact % memorySlots].second;
    const std::uint64_t hash = numbersMayMatter(text) ? exact : loose;
    return (memory[hash % memorySlots] = {hash, matchSigns(text)}).second;
}

// Seconds since the start of the year, as many logs give none.
std::optional<double> timeOf(std::string_view line)
{
    static const RE2 stamp(R"((?:\d{4}[-/]?|[EWIF] ?)(\d\d?)[-/]?(\d\d)[T ](\d\d):(\d\d):(\d\d(?:\.\d+)?))",
                           RE2::Latin1);
    std::array<double, 5> parts{};
    auto& [month, day, hour, minute, second] = parts;
    if (!RE2::PartialMatch({line.data(), std::min<std::size_t>(line.size(), 120)}, stamp, &month, &day, &hour, &minute,
                           &second))
        return std::nullopt;
    return (((month * 31 + day) * 24 + hour) * 60 + minute) * 60 + second;
}

const SignMatch* clueAmong(const std::vector<SignMatch>& matches, std::string_view id)
{
    const auto found = std::ranges::find_if(matches, [&](const SignMatch& match) { return match.cause->id == id; });
    return found != matches.end() ? &*found : nullptr;
}

} // namespace

bool HitCollector::isAside(SourceState& source, std::string_view text)
{
    static const RE2 listed(R"(\s*(?:[*-]|\(?\d\)|\d\.)\s.*|\s{2,}[a-z].*)", RE2::Latin1);
    static const RE2 exception(R"(\s*[\w.]*(?:Error|Exception|Interrupt|Exit)\b.*)", RE2::Latin1);
    const std::string_view own =
        source.context == Context::Guesses && trim(text).starts_with('(') ? text : stripTags(text).rest;
    const Context context = ++source.contextLines > 200 ? Context::None : source.context;
    const bool aside = context == Context::IgnoredException
                           ? !parseLogLine(text).prefixed()
                           : context == Context::Guesses && RE2::FullMatch({own.data(), own.size()}, listed);
    if (!aside || (context == Context::IgnoredException && RE2::FullMatch({own.data(), own.size()}, exception) &&
                   !contains(own, "ignored")))
        source.context = Context::None;
    return aside;
}

void HitCollector::examine(std::string_view text, const LinePlace& place, const Speaker& speaker, bool again,
                           std::uint64_t shape)
{
    if (std::exchange(m_sourceName, &place.source) != &place.source)
        m_source = &m_sources[m_sourceName];
    text = text.substr(0, longestExamined);
    std::string marked;
    if (m_source->context == Context::LastError)
        text = marked = compose("Last error: %1", trim(stripTags(text).rest));
    if (m_source->context != Context::None && !again && isAside(*m_source, text))
        return;
    const std::vector<SignMatch>* matches =
        &matchesOf(text, marked.empty() && text.size() < longestExamined ? shape : 0);
    m_order += again ? 0 : 1;
    if (matches->empty())
        return;
    static constexpr std::array<std::pair<std::string_view, Context>, 3> openings{
        {{"ignored-exception", Context::IgnoredException},
         {"last-error", Context::LastError},
         {"guesses", Context::Guesses}}};
    for (const auto& [id, context] : openings) {
        if (const SignMatch* clue = clueAmong(*matches, id)) {
            std::tie(m_source->context, m_source->contextLines) = std::pair(context, 0);
            matches = &matchesOf(text = textBefore(*clue->sign, text));
        }
    }
    if (clueAmong(*matches, "progress") != nullptr && matches->size() == 1)
        ++m_source->progress;
    for (const SignMatch& match : *matches)
        if (!again || (!m_hits.contains(match.sign) && match.sign->weight >= catchAllWeight && !match.sign->yields))
            record(match, text, place, speaker);
}

void HitCollector::record(const SignMatch& match, std::string_view text, const LinePlace& place, const Speaker& speaker)
{
    Hit& hit = m_hits[match.sign];
    const bool mere = match.cause->clue || match.sign->severity == Severity::Info;
    if (hit.count >= mostCaptured && mere)
        return; // only that it was seen matters
    m_progressAtLastLine[match.sign] = {m_source, m_source->progress};
    const Part part{std::string(speaker.host), speaker.rank};
    const bool newSource = hit.sources.size() < mostSpeakers && hit.sources.insert(place.source).second;
    const bool newSpeaker = hit.speakers.size() < mostSpeakers && hit.speakers.emplace(part, place.source).second;
    const std::optional<double> time = newSource && !mere ? timeOf(place.text) : std::nullopt;
    const bool first = hit.count++ == 0 || (time && hit.time && time < hit.time);
    const bool telling =
        match.cause->blamesPeer || match.cause->id == "connect-trouble" || contains(match.sign->match, "(?P<");
    if (first || (telling && (newSpeaker || hit.count < mostCaptured))) {
        const Captures captures = capturesOf(*match.sign, text);
        hit.complaints.emplace(part, captures.peer);
        if (!captures.peer.empty())
            addOnce(hit.peers, captures.peer);
        hit.ranks.insert(captures.ranks.begin(), captures.ranks.end());
        if (!captures.host.empty())
            addOnce(hit.namedHosts, captures.host);
        if (first)
            std::tie(hit.match, hit.order, hit.time, hit.first, hit.firstSpeaker) =
                std::tuple(match, m_order, time, captures, part);
    }
    if (first)
        hit.quotes.insert(hit.quotes.begin(), place.quote());
    else if (newSpeaker && hit.quotes.size() < mostQuotes && part.host != hit.firstSpeaker.host)
        hit.quotes.push_back(place.quote());
    hit.quotes.resize(std::min(hit.quotes.size(), mostQuotes));
    if (speaker.process >= 0)
        hit.processes.insert(speaker.process);
}

Hits HitCollector::take()
{
    for (const auto& [sign, last] : std::exchange(m_progressAtLastLine, {}))
        m_hits[sign].progressAfter = last.first->progress - last.second;
    return std::exchange(m_hits, {});
}

} // namespace ringside
