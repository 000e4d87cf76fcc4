#include "agent/bench/replayer.h"

namespace ringside {

Status runReplay(Driver& driver, const Replay& order, Reporter& reporter)
{
    reporter.enter(Phase::Bootstrap);
    RS_TRY(driver.leave());

    const Buffers buffers = RS_TRY(driver.join({order.sweep, order.world, {}}));
    RS_TRY(driver.joinGroups(order.groups));
    reporter.enter(Phase::Connecting);
    std::vector<TeamPosition> positions;
    for (const Team& group : order.groups)
        positions.push_back(positionIn(group, reporter.rank()));

    for (int pass = 0; pass <= order.sweep.cycles; ++pass) {
        ReplayPass result{reporter.rank()};
        const bool checking = pass == 0 && order.sweep.checks > 0;
        RS_TRY(driver.barrier());
        for (const ReplayCall& call : order.calls) {
            const auto [place, ranks] = positions.at(call.group);
            if (place == ranks || !call.involves(place))
                continue;
            const Operation operation{{call.collective, call.type, Reduction::Sum, call.root},
                                      call.shapeIn(static_cast<std::size_t>(ranks)),
                                      false,
                                      place,
                                      ranks,
                                      call.peer};
            // Hosts get only their own calls, so the seed comes from the call itself.
            const Bits seed = scramble(call.count, call.group);
            driver.useGroup(call.group, order.groups[call.group]);
            if (checking)
                RS_TRY(driver.write(contentBefore(operation, buffers, seed)));
            const auto start = Clock::now();
            RS_TRY(driver.runOnce(operation, pointersFor(operation, buffers, 0)));
            if (pass > 0)
                result.timesUs.push_back(std::round(secondsSince(start) * 1e9) / 1e3);
            if (checking)
                result.wrong.push_back(RS_TRY(driver.countWrong(contentAfter(operation, buffers, seed))));
            reporter.enter(Phase::Measuring);
            reporter.countOperations(1);
        }
        reporter.send(result);
    }
    return driver.barrier();
}

} // namespace ringside
