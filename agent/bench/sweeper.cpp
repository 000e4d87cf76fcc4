#include "agent/bench/sweeper.h"

#include "agent/bench/trace_range.h"

namespace ringside {
namespace {

constexpr double slowOperationSeconds = 0.002;

class Sweeper {
public:
    Sweeper(Driver& driver, const Measure& plan, Reporter& reporter, Buffers buffers)
        : m_driver(driver),
          m_sweep(plan.sweep),
          m_reporter(reporter),
          m_buffers(buffers),
          m_seat(seatIn(groupOf(plan, reporter.rank()), reporter.rank()))
    {
    }

    Status run()
    {
        const Schedule schedule(m_sweep, m_seat.ranks);
        for (std::uint64_t index = 0; schedule.hasPoint(index); ++index) {
            const Point point = schedule.point(index);
            if (point.startsSeries)
                RS_TRY(warmUp(point.series));
            m_reporter.send(RS_TRY(measure(point, index)));
        }
        return success;
    }

private:
    [[nodiscard]] Operation operationFor(const Series& series, std::uint64_t bytes, bool inPlace) const
    {
        return {series, shapeOf(series.collective, series.type, bytes, m_seat.ranks), inPlace, m_seat.rank,
                m_seat.ranks};
    }

    Status runOnce(const Operation& operation)
    {
        RS_TRY(m_driver.runOnce(operation, pointersFor(operation, m_buffers, 0)));
        m_reporter.countOperations(1);
        return success;
    }

    Status warmUp(const Series& series)
    {
        const TraceRange range("warm-up");
        for (std::uint64_t bytes = std::max<std::uint64_t>(m_sweep.minBytes, 1); bytes <= m_sweep.maxBytes;
             bytes *= static_cast<unsigned>(std::max(m_sweep.stepFactor, 2)))
            for (int i = 0; i < m_sweep.warmupIterations; ++i)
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

    struct Untimed {
        double seconds = 0;
        std::optional<std::uint64_t> wrong;
    };

    Result<Untimed> runUntimed(const Operation& operation, bool checked, std::uint64_t seed)
    {
        if (checked)
            RS_TRY(m_driver.write(contentBefore(operation, m_buffers, seed)));
        const auto start = Clock::now();
        RS_TRY(runOnce(operation));
        Untimed untimed{secondsSince(start), std::nullopt};
        if (checked)
            untimed.wrong = RS_TRY(m_driver.countWrong(contentAfter(operation, m_buffers, seed)));
        return untimed;
    }

    Result<Sample> measure(const Point& point, std::uint64_t index)
    {
        const Operation operation = operationFor(point.series, point.requestedBytes, point.inPlace);
        const TraceRange range(compose("%1 %2%3", nameOf(point.series.collective),
                                       formatBytes(operation.shape.sizeBytes), point.inPlace ? " in place" : ""));
        const int checks = point.inPlace && undefinedInPlace(point.series.collective) ? 0 : m_sweep.checks;
        // The first round of checking is also the untimed call that makes the connections.
        const Untimed first = RS_TRY(runUntimed(operation, checks > 0, scramble(index, 0)));
        const Loop loop{operation, rotationFor(operation), first.seconds > slowOperationSeconds};
        m_reporter.enter(Phase::Measuring);

        Timing timing = RS_TRY([&] {
            const TraceRange timed("timed loop");
            return m_driver.time(loop, m_sweep);
        }());
        m_reporter.countOperations(callsInALoop() * static_cast<unsigned>(std::max(m_sweep.graphLaunches, 1)));
        Sample sample{m_reporter.rank(), index, timing.timeUs, first.wrong, std::move(timing.iterationsUs)};
        RS_TRY(m_driver.barrier()); // so that no rank's next traffic slows another's last iteration
        for (int round = 1; round < checks; ++round)
            sample.wrong = std::max(
                sample.wrong, RS_TRY(runUntimed(operation, true, scramble(index, static_cast<Bits>(round)))).wrong);
        return sample;
    }

    Driver& m_driver;
    const Sweep& m_sweep;
    Reporter& m_reporter;
    Buffers m_buffers;
    Seat m_seat;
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
