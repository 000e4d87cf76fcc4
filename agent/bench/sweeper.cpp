#include "agent/bench/sweeper.h"

#include "agent/bench/trace_range.h"

namespace ringside {
namespace {

constexpr double slowOperationSeconds = 0.002;
constexpr std::uint64_t lightBytes = 4096; // a few packets

class Sweeper {
public:
    Sweeper(Driver& driver, const Measure& plan, Reporter& reporter, Buffers buffers)
        : m_driver(driver),
          m_sweep(plan.sweep),
          m_reporter(reporter),
          m_buffers(buffers),
          m_position(positionIn(groupOf(plan, reporter.rank()), reporter.rank())),
          m_schedule(m_sweep, m_position.ranks)
    {
    }

    Status run()
    {
        for (std::uint64_t index = 0; m_schedule.hasPoint(index); index += 2) {
            if (const Point point = m_schedule.point(index); point.startsSeries)
                RS_TRY(warmUp(point.series));
            RS_TRY(measureSize(index));
        }
        return success;
    }

private:
    [[nodiscard]] Operation operationFor(const Series& series, std::uint64_t bytes, bool inPlace) const
    {
        return {series, shapeOf(series.collective, series.type, bytes, m_position.ranks), inPlace, m_position.rank,
                m_position.ranks};
    }

    Status runOnce(const Operation& operation)
    {
        RS_TRY(m_driver.runOnce(operation, pointersFor(operation, m_buffers, 0)));
        m_reporter.countOperations(1);
        return success;
    }

    // The calls of prepare() are untimed too, and stand for the first iteration.
    Status warmUp(const Series& series)
    {
        const TraceRange range("warm-up");
        for (std::uint64_t bytes = std::max<std::uint64_t>(m_sweep.minBytes, 1); bytes <= m_sweep.maxBytes;
             bytes *= static_cast<unsigned>(std::max(m_sweep.stepFactor, 2)))
            for (int i = 1; i < m_sweep.warmupIterations; ++i)
                RS_TRY(runOnce(operationFor(series, bytes, false)));
        return success;
    }

    [[nodiscard]] std::uint64_t callsInALoop() const
    {
        return static_cast<std::uint64_t>(m_sweep.iterations) * static_cast<unsigned>(m_sweep.aggregated);
    }

    // Successive calls walk through the buffers, so that a small message does not live in the cache.
    [[nodiscard]] std::vector<Buffers> rotationFor(const Operation& operation) const
    {
        const std::uint64_t size = operation.shape.sizeBytes;

        const std::uint64_t steps = size == 0 ? 1 : std::min({m_sweep.maxBytes / size, callsInALoop(), mebibyte});
        std::vector<Buffers> rotation;
        for (std::uint64_t step = 0; step < std::max<std::uint64_t>(steps, 1); ++step)
            rotation.push_back(pointersFor(operation, m_buffers, step * size));
        return rotation;
    }

    static std::string rangeName(const Operation& operation)
    {
        return compose("%1 %2%3", nameOf(operation.series.collective), formatBytes(operation.shape.sizeBytes),
                       operation.inPlace ? " in place" : "");
    }

    struct Prepared {
        std::uint64_t index = 0;
        Loop loop;
        std::optional<std::uint64_t> wrong;
    };

    // The untimed calls of a point, which make its connections and check its results.
    Result<Prepared> prepare(std::uint64_t index)
    {
        const Point point = m_schedule.point(index);
        const Operation operation = operationFor(point.series, point.requestedBytes, point.inPlace);
        const TraceRange range(rangeName(operation));
        const int checks = point.inPlace && undefinedInPlace(point.series.collective) ? 0 : m_sweep.checks;
        Prepared prepared{index, {operation, rotationFor(operation)}, std::nullopt};
        // Capture can register the buffers, a path of its own, so what is timed as a graph is checked as one.
        const bool captured = checks > 0 && m_sweep.graphLaunches > 0;
        if (captured)
            RS_TRY(runOnce(operation)); // which connects
        for (int round = 0; round < std::max(checks, 1); ++round) {
            const Bits seed = scramble(index, static_cast<Bits>(round));
            if (checks > 0)
                RS_TRY(m_driver.write(contentBefore(operation, m_buffers, seed)));
            const auto start = Clock::now();
            RS_TRY(captured ? m_driver.runAsGraph(operation, pointersFor(operation, m_buffers, 0))
                            : runOnce(operation));
            prepared.loop.slow = secondsSince(start) > slowOperationSeconds;
            m_reporter.enter(Phase::Measuring);
            if (checks > 0)
                prepared.wrong = std::max(prepared.wrong.value_or(0),
                                          RS_TRY(m_driver.countWrong(contentAfter(operation, m_buffers, seed))));
        }
        return prepared;
    }

    Result<Sample> time(const Prepared& point)
    {
        const TraceRange range(rangeName(point.loop.operation));
        const TraceRange timed("timed loop");
        Timing timing = RS_TRY(m_driver.time(point.loop, m_sweep));
        m_reporter.countOperations(callsInALoop() * static_cast<unsigned>(std::max(m_sweep.graphLaunches, 1)));
        return Sample{m_reporter.rank(), point.index, timing.timeUs, point.wrong, std::move(timing.iterationsUs)};
    }

    // A size is two points, out of place and then in place. No rank's next traffic may slow another's last iteration,
    // so a barrier follows each timed loop. With nothing between the two loops, one barrier serves both.
    Status measureSize(std::uint64_t index)
    {
        const Prepared inPlace = RS_TRY(prepare(index + 1));
        const Prepared outOfPlace = RS_TRY(prepare(index));
        m_reporter.send(RS_TRY(time(outOfPlace)));
        const Sample last = RS_TRY(time(inPlace));
        if (!isAsLightAsABarrier(index + 2))
            RS_TRY(m_driver.barrier());
        m_reporter.send(last);
        return success;
    }

    [[nodiscard]] bool isAsLightAsABarrier(std::uint64_t index) const
    {
        if (!m_schedule.hasPoint(index))
            return false;
        const Point point = m_schedule.point(index);
        return point.requestedBytes <= lightBytes && !(point.startsSeries && m_sweep.warmupIterations > 1);
    }

    Driver& m_driver;
    const Sweep& m_sweep;
    Reporter& m_reporter;
    Buffers m_buffers;
    TeamPosition m_position;
    Schedule m_schedule;
};

} // namespace

Status runSweep(Driver& driver, const Measure& plan, Reporter& reporter, Buffers& buffers)
{
    if (!plan.again) {
        reporter.enter(Phase::Bootstrap);
        RS_TRY(driver.leave());
        buffers = RS_TRY(driver.join(plan));
    }
    reporter.enter(Phase::Connecting);
    RS_TRY(driver.barrier());
    return Sweeper(driver, plan, reporter, buffers).run();
}

} // namespace ringside
