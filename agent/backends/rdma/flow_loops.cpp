#include "agent/backends/rdma/flow_loops.h"
#include "core/base/statistics.h"

namespace ringside {

namespace {

constexpr std::uint32_t lastPing = 1;

Status writeMessages(QueuePair& queue, std::uint64_t bytes, int messages, const FlowPace& pace, EndReport& report)
{
    constexpr std::uint64_t alwaysSignalledBytes = 8 * kibibyte; // below it, completions would limit the rate
    const auto depth = static_cast<std::uint64_t>(pace.depth);
    const std::uint64_t period = bytes > alwaysSignalledBytes ? 1 : std::max<std::uint64_t>(depth / 4, 1);
    std::uint64_t posted = 0;
    for (int message = 1; message <= messages; ++message) {
        for (std::uint64_t sent = 0; sent < bytes; sent += largestWriteBytes) {
            RS_TRY(queue.awaitInFlight(depth - 1, pace, report));
            RS_TRY(queue.write(sent % queue.buffer().size(), std::min(bytes - sent, largestWriteBytes),
                               ++posted % period == 0 || message == messages));
        }
    }
    return queue.awaitInFlight(0, pace, report);
}

// The largest size of which one message takes little time.
Result<std::uint64_t> sizeForLink(QueuePair& queue, std::uint64_t most, const FlowPace& pace, EndReport& report)
{
    constexpr double longSeconds = 0.02;
    for (std::uint64_t bytes = std::min(64 * kibibyte, most);; bytes = std::min(4 * bytes, most)) {
        const auto start = Clock::now();
        RS_TRY(writeMessages(queue, bytes, 1, pace, report));
        if (bytes == most || secondsSince(start) > longSeconds)
            return bytes;
    }
}

} // namespace

// Both are posted at once, so the receiver can tell what arrives even when no acknowledgement comes back.
Status sendProbe(QueuePair& queue, const FlowPace& pace, EndReport& report)
{
    RS_TRY(queue.write(0, sizeof(std::uint64_t), true));
    RS_TRY(queue.write(0, flowProbeBytes, true));
    return queue.awaitInFlight(0, pace, report);
}

Status timeWrites(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report)
{
    RS_TRY(writeMessages(queue, bytes, pace.warmupIterations, pace, report));
    const auto start = Clock::now();
    RS_TRY(writeMessages(queue, bytes, pace.iterations, pace, report));
    std::tie(report.bytes, report.timeUs) = std::pair(bytes, secondsSince(start) * 1e6 / pace.iterations);
    return success;
}

Status saturate(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report)
{
    constexpr double usualSeconds = 0.3;
    constexpr double longestSeconds = 3;
    constexpr std::uint64_t fewestMessages = 6;
    constexpr double queuedSeconds = 0.05; // a full queue would take minutes to drain on a broken link
    report.bytes = RS_TRY(sizeForLink(queue, std::min(bytes, largestWriteBytes), pace, report));
    const std::uint64_t before = queue.completedWrites();
    const auto start = Clock::now();
    std::uint64_t posted = 0;
    for (;; ++posted) {
        const double spent = secondsSince(start);
        if (spent >= (posted < fewestMessages ? longestSeconds : usualSeconds))
            break;
        const double perSecond = static_cast<double>(queue.completedWrites() - before) / std::max(spent, 1e-6);
        const double window = std::min(std::max(perSecond * queuedSeconds, 3.0), static_cast<double>(pace.depth));
        RS_TRY(queue.awaitInFlight(static_cast<std::uint64_t>(window) - 1, pace, report));
        RS_TRY(queue.write(0, report.bytes, true));
    }
    RS_TRY(queue.awaitInFlight(0, pace, report));
    report.timeUs = secondsSince(start) * 1e6 / static_cast<double>(posted);
    return success;
}

// The CPU cannot watch GPU memory, so each write carries a mark.
Status timePings(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report)
{
    constexpr double longestSeconds = 1;
    Values times;
    const auto began = Clock::now();
    bool last = false;
    for (int ping = -std::max(pace.warmupIterations, 1); !last; ++ping) { // the first waits for the peer to begin
        last = ping >= 0 && (ping + 1 >= pace.iterations || secondsSince(began) > longestSeconds);
        const auto start = Clock::now();
        RS_TRY(queue.write(0, bytes, true, last ? lastPing : 0));
        RS_TRY(queue.awaitMark(pace, report));
        if (ping >= 0)
            times.push_back(secondsSince(start) * 1e6 / 2);
        RS_TRY(queue.awaitInFlight(last ? 0 : 1, pace, report));
    }
    std::tie(report.bytes, report.timeUs) = std::pair(bytes, medianOf(times));
    return success;
}

Status answerPings(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report)
{
    for (bool last = false; !last;) {
        last = RS_TRY(queue.awaitMark(pace, report)) == lastPing;
        RS_TRY(queue.write(0, bytes, true, 0));
        RS_TRY(queue.awaitInFlight(last ? 0 : 1, pace, report));
    }
    return success;
}

} // namespace ringside
