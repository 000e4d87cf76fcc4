#include "core/ingest/plain_data.h"
#include "core/ingest/ras_json.h"
#include "core/ingest/reader.h"

#include <re2/re2.h>

namespace ringside {
namespace {

RasFacts::Rank rasRankOf(const PlainData::Value& entry, const std::string& source, const std::string& what)
{
    const auto small = [&](const char* key) {
        return static_cast<int>(std::clamp<std::int64_t>(entry[key].integer(-1), -1, maxRanks - 1));
    };
    RasFacts::Rank rank{
        small("rank"), small("nvml_dev"), excerpt(entry["host"].text(), 255), {}, entry["pid"].integer(-1)};
    rank.quote = {source, 0, compose("process %1 on %2 %3", rank.pid, rank.node, what)};
    return rank;
}

void compareCounts(const PlainData::Value& communicator, const std::string& source, RasFacts& ras)
{
    const PlainData::Value ranks = communicator["ranks"];
    const PlainData::Value kinds = ranks.item(0)["collective_counts"];
    for (std::size_t kind = 0; kind < std::min<std::size_t>(kinds.size(), 32); kind += 2) {
        const std::string_view name = kinds.item(kind).text();
        const auto countAt = [&](std::size_t i) { return ranks.item(i)["collective_counts"][name].integer(); };
        std::int64_t most = 0;
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            most = std::max(most, countAt(i));
            ras.launched += static_cast<std::uint64_t>(countAt(i));
        }
        RasFacts::Lag lag{
            compose("%1%2", excerpt(communicator["hash"].text()), excerpt(communicator["secondary_hash"].text()))};
        for (std::size_t i = 0; i < ranks.size(); ++i)
            (countAt(i) == most ? lag.ahead : lag.behind)
                .push_back(rasRankOf(ranks.item(i), source,
                                     compose("has launched %1 of %2 %3 in a communicator of %4", countAt(i), most,
                                             excerpt(name), communicator["size"].integer())));
        lag.ranks = ranks.size();
        if (!lag.behind.empty())
            ras.lags.push_back(std::move(lag));
    }
}

} // namespace

Status readRasJson(std::string_view text, const std::string& source, RasFacts& ras)
{
    // 2.28 leaves out a comma in each missing rank.
    static const RE2 noComma(R"(("nvml_dev": *-?\d+)(\s*"status"))", RE2::Latin1);
    std::string mended(text.substr(std::min(text.find('{'), text.size())));
    RE2::GlobalReplace(&mended, noComma, R"(\1,\2)");
    PlainData data;
    const PlainData::Value communicators = RS_TRY(data.readJson(mended))["communicators"];
    // It lists every rank, so it takes the place of a report in text.
    ras = {.complete = true, .dead = ras.dead};
    for (std::size_t index = 0; index < communicators.size(); ++index) {
        const PlainData::Value communicator = communicators.item(index);
        const auto [ranks, missing] = std::pair(communicator["ranks"], communicator["missing_ranks"]);
        const bool largest = ranks.size() + missing.size() > ras.world.size();
        if (largest)
            ras.world.clear();
        for (std::size_t i = 0; i < missing.size(); ++i) {
            const bool dead = missing.item(i)["status"]["considered_dead"].integer() != 0;
            // One that answers, and lacks this communicator, has left it or is yet to join.
            if (dead || missing.item(i)["status"]["unresponsive"].integer(1) != 0)
                ras.missing.push_back(rasRankOf(missing.item(i), source, dead ? "is dead" : "does not answer"));
            ras.dead = ras.dead || dead;
        }
        for (const PlainData::Value& list : {ranks, missing})
            for (std::size_t i = 0; largest && i < list.size(); ++i)
                ras.world.push_back(rasRankOf(list.item(i), source, ""));
        compareCounts(communicator, source, ras);
    }
    return success;
}

Reader makeRasJsonReader()
{
    return {[](std::string_view start) {
                const std::string_view before = trim(start.substr(0, start.find('{')));
                return before.size() < 40 && contains(start.substr(0, 1024), "\"communicators_count\"");
            },
            [](const InputText& text, LogParser& parser) -> Status {
                return readRasJson(RS_TRY(wholeText(text, 256 * mebibyte)), text.name, parser.ras());
            },
            true};
}

} // namespace ringside
