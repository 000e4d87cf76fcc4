#include "core/ingest/own_lines.h"

#include "core/base/json_codec.h"
#include "core/ingest/scan.h"

namespace ringside {
namespace {

// A test that finished may yet fail by its results.
std::string wordFor(RunStatus status)
{
    return status == RunStatus::Passed ? "finished" : nameOf(status);
}

} // namespace

std::string headingLine(const Part& rank)
{
    return compose("%1this is rank %2 on %3\n", ownLineStart, rank.rank, rank.host);
}

std::string addressLine(const PlacedAddress& placed)
{
    return compose("%1the address %2 is on %3\n", ownLineStart, placed.address, placed.host);
}

std::string observationLine(const Observation& observation)
{
    return compose("%1observed: %2\t%3\n", ownLineStart, printable(observation.finding.summary.text()),
                   dumpJson(toJson(observation)));
}

std::string endingLine(RunStatus status)
{
    return compose("%1the test has ended: %2\n", ownLineStart, wordFor(status));
}

OwnLine readOwnLine(std::string_view line)
{
    Scanner scanner(line.substr(ownLineStart.size()));
    if (scanner.take("this is rank")) {
        if (const int rank = scanner.number().value_or(-2); (isRank(rank) || rank == -1) && scanner.take("on"))
            return Part{std::string(scanner.word().substr(0, 255)), rank};
    } else if (scanner.take("the address")) {
        if (const std::string address(scanner.word().substr(0, 255)); scanner.take("is on"))
            return PlacedAddress{address, std::string(scanner.word().substr(0, 255))};
    } else if (scanner.take("observed:")) {
        if (auto observation = parseJson<Observation>(line.substr(line.rfind('\t') + 1))) {
            observation->order = Observation::unordered;
            return std::move(*observation);
        }
    } else if (scanner.take("the test has ended:")) {
        for (const RunStatus status : allOf<RunStatus>())
            if (scanner.rest() == wordFor(status))
                return status;
    }
    return {};
}

} // namespace ringside
