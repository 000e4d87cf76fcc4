#pragma once

#include "core/base/text.h"

namespace ringside {

// Over the iterations of one point, each taken from its slowest rank.
struct Percentiles {
    double minUs = 0;
    double p50Us = 0;
    double p95Us = 0;
    double p99Us = 0;
    double maxUs = 0;

    static void fields(auto& self, auto&& field)
    {
        field("min_us", self.minUs);
        field("p50_us", self.p50Us);
        field("p95_us", self.p95Us);
        field("p99_us", self.p99Us);
        field("max_us", self.maxUs);
    }
};

// One result, measured here or read from another tool's log. What is unknown is empty.
struct Row {
    std::string collective;
    std::uint64_t sizeBytes = 0;
    std::optional<std::uint64_t> count;
    std::string type;
    std::string reduction;
    std::optional<int> root;
    bool inPlace = false;
    std::optional<double> timeUs;
    std::optional<double> algorithmGBps;
    std::optional<double> busGBps;
    std::optional<std::uint64_t> wrong;
    std::optional<int> ranks; // in one group
    std::uint64_t cycle = 0;
    int section = 0; // which of the tests in an imported log
    std::optional<double> atSeconds;
    std::vector<double> rankTimesUs;
    std::optional<Percentiles> percentiles;
    std::string algorithm; // "RING/LL", where the log says
    std::string variant;   // the experiment or setting, in a run that tries several

    // Bus bandwidth, or that of the copy for a lone rank.
    [[nodiscard]] double rate() const { return (ranks > 1 ? busGBps : algorithmGBps).value_or(0); }

    static void fields(auto& self, auto&& field)
    {
        field("collective", self.collective);
        field("size_bytes", self.sizeBytes);
        field("count", self.count);
        field("type", self.type);
        field("redop", self.reduction);
        field("root", self.root);
        field("in_place", self.inPlace);
        field("time_us", self.timeUs);
        field("algbw_GBps", self.algorithmGBps);
        field("busbw_GBps", self.busGBps);
        field("wrong", self.wrong);
        field("ranks", self.ranks);
        field("cycle", self.cycle);
        field("section", self.section);
        field("at_s", self.atSeconds);
        field("rank_times_us", self.rankTimesUs);
        field("percentiles", self.percentiles);
        field("algorithm", self.algorithm);
        field("variant", self.variant);
    }
};

} // namespace ringside
