#include "core/ingest/job_reports.h"

#include <re2/re2.h>

namespace ringside {
namespace {

constexpr std::size_t mostListed = 4096;
constexpr std::size_t mostFrames = 512;

template <class... Values>
bool found(std::string_view text, const RE2& pattern, Values*... values)
{
    return RE2::PartialMatch({text.data(), text.size()}, pattern, values...);
}

void readWatchdog(std::string_view line, int taggedRank, const LinePlace& place, JobFacts& job)
{
    static const RE2 timeout(
        R"(\[Rank (\d+)\] Watchdog caught collective operation timeout: WorkNCCL\((?:SeqNum=(\d+), )?(?:OpType=(\w+)[,)])?)",
        RE2::Latin1);
    static const RE2 elements(R"(NumelIn=(\d+),)", RE2::Latin1);
    static const RE2 group(R"(\[PG (?:ID \d+ PG GUID )?(\w+)[^\]]*? Rank (\d+)\])", RE2::Latin1);
    static const RE2 counts(R"((?i)last enqueued (?:NCCL )?work: (-?\d+), last completed (?:NCCL )?work: (-?\d+))",
                            RE2::Latin1);
    int ownRank = -1;
    std::string sequence;
    std::string operation;
    std::string name;
    const bool caught = found(line, timeout, &ownRank, &sequence, &operation);
    const bool grouped = found(line, group, &name, &ownRank);
    std::int64_t enqueued = 0;
    std::int64_t completed = 0;
    const bool counted = grouped && found(line, counts, &enqueued, &completed);
    // The line's own number is that in the group.
    const int rank = taggedRank >= 0 ? taggedRank : ownRank;
    if ((!caught && !counted) || !isRank(rank))
        return;
    WatchdogFacts& facts = job.watchdogs[rank];
    facts.rank = rank;
    if (caught && facts.operation.empty()) {
        std::tie(facts.timedOut, facts.operation, facts.quote) =
            std::tuple(true, excerpt(operation, 40), place.quote());
        facts.sequence = parseInteger(sequence).value_or(-1);
        found(line, elements, &facts.elements);
    }
    if (!counted)
        return;
    // A signal from another rank comes with the numbers of the default group, which may never have been used.
    const bool own = !contains(line, "signal");
    facts.busy = facts.busy || enqueued > completed || enqueued < 0;
    facts.timedOut = facts.timedOut || contains(line, "Timeout at NCCL work");
    if (own && facts.group.empty())
        facts.group = excerpt(name, 64);
    if (own && facts.sequence < 0)
        facts.sequence = completed + 1;
    if (facts.quote.line == 0)
        facts.quote = place.quote();
}

} // namespace

void JobReportReader::readRas(std::string_view text, const LinePlace& place, RasFacts& ras)
{
    static const RE2 count(R"(^(?:(\d+) ranks have|Rank \d+ has) (?:not launched any|launched up to operation (\d+)))",
                           RE2::Latin1);
    static const RE2 rank(R"(^Rank (\d+) .*GPU (\d+).* managed by process (\d+) on node (\S+))", RE2::Latin1);
    std::string ranks;
    std::string launched;
    if (text.starts_with('#')) {
        m_rasPart = RasPart::None;
    } else if (m_rasPart != RasPart::Missing && found(text, count, &ranks, &launched)) {
        RasFacts::Lag& lag = ras.lags.back();
        const std::int64_t operations = parseInteger(launched).value_or(0);
        if (operations > m_highestCount)
            std::ranges::move(std::exchange(lag.ahead, {}), std::back_inserter(lag.behind));
        m_rasPart = operations >= m_highestCount ? RasPart::Ahead : RasPart::Behind;
        m_highestCount = std::max(m_highestCount, operations);
        lag.ranks += static_cast<std::size_t>(parseInteger(ranks).value_or(1));
    }
    RasFacts::Rank listed;
    if (m_rasPart == RasPart::None || !found(text, rank, &listed.rank, &listed.gpu, &listed.pid, &listed.node))
        return;
    listed.quote = place.quote();
    auto& list = m_rasPart == RasPart::Missing ? ras.missing
                 : m_rasPart == RasPart::Ahead ? ras.lags.back().ahead
                                               : ras.lags.back().behind;
    if (list.size() < mostListed)
        list.push_back(std::move(listed));
}

void JobReportReader::readStack(std::string_view text, std::string_view host, const LinePlace& place, JobFacts& job)
{
    static const RE2 python(R"(^([\w<>.]+ \(\S+(?::\d+)?\))$)", RE2::Latin1);
    static const RE2 native(R"(^#\d+ +(?:0x[0-9a-f]+ in )?(\S.*?) ?\(.*\)(?: (?:at|from) |$))", RE2::Latin1);
    std::string frame;
    if (!found(text, m_inPythonStack ? python : native, &frame)) {
        m_inPythonStack = false;
        return;
    }
    // gdb's threads are taken together, since any of them may be the one in NCCL.
    if (!m_inPythonStack && (job.stacks.empty() || job.stacks.back().quote.source != place.source) &&
        job.stacks.size() < mostListed)
        job.stacks.push_back({std::string(host), {}, place.quote()});
    if (Strings& frames = job.stacks.back().frames; frames.size() < mostFrames)
        frames.push_back(excerpt(frame, 120));
}

void JobReportReader::read(std::string_view text, std::string_view host, int rank, const LinePlace& place,
                           JobFacts& job)
{
    if (job.ras.complete)
        m_rasPart = RasPart::None;
    if (m_rasPart != RasPart::None)
        readRas(text, place, job.ras);
    if (text.starts_with('#') && text.ends_with("MISMATCH"))
        m_communicator = excerpt(text);
    if (m_inPythonStack || (text.front() == '#' && text.size() > 8 && isDigit(text[1])))
        readStack(text, host, place, job);
    Scanner scanner(text);
    if (text.starts_with("Thread ") && text.ends_with("\"MainThread\"") && job.stacks.size() < mostListed) {
        job.stacks.push_back({std::string(host), {}, place.quote(), rank});
        m_inPythonStack = true;
    } else if (text.starts_with("Missing communicator data from") && contains(text, "rank")) {
        m_rasPart = RasPart::Missing;
    } else if (text.starts_with("Communicator ranks have different") && contains(text, "operation counts") &&
               !job.ras.complete && job.ras.lags.size() < mostListed) {
        std::tie(m_rasPart, m_highestCount) = std::pair(RasPart::Ahead, -1);
        job.ras.lags.push_back({m_communicator});
        job.ras.mismatch = job.ras.mismatch.line != 0 ? job.ras.mismatch : place.quote();
    } else if (text == "DEAD" || (text.starts_with("Asynchronous errors on") && !job.ras.missing.empty())) {
        job.ras.dead = true;
    } else if (text.starts_with("host ") && scanner.take("host") && scanner.take(":")) {
        const std::string_view name = scanner.word().substr(0, 255);
        m_failedHost = name.empty() || isDigit(name.front()) ? name : name.substr(0, name.find('.'));
    } else if (text.starts_with("rank ") && contains(text, "(local_rank") && !m_failedHost.empty()) {
        if (const int failed = scanner.numberAfter(":"); isRank(failed) && job.ranks[failed].host.empty())
            job.ranks[failed] = {failed, m_failedHost};
    } else if (text.size() > 60 && contains(place.text, "Rank ")) {
        readWatchdog(place.text, rank, place, job);
    }
}

} // namespace ringside
