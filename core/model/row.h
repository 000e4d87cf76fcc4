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

    RS_FIELDS(min_us, p50_us, p95_us, p99_us, max_us)
};

// One result, measured here or read from another tool's log. What is unknown is empty.
struct Row {
    Keyword collective;
    std::uint64_t sizeBytes = 0;
    std::optional<std::uint64_t> count;
    Keyword type;
    Keyword reduction;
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
    Keyword algorithm;      // "RING/LL", where the log says
    std::string variant;    // the experiment or setting, in a run that tries several
    bool sharedGpu = false; // several ranks took turns on one GPU

    // Bus bandwidth, or that of the copy for a lone rank.
    [[nodiscard]] double rate() const { return (ranks > 1 ? busGBps : algorithmGBps).value_or(0); }

    RS_FIELDS(collective, size_bytes, count, type, redop, root, in_place, time_us, algbw_GBps, busbw_GBps, wrong, ranks,
              cycle, section, at_s, rank_times_us, percentiles, algorithm, variant, shared_gpu)
};

} // namespace ringside
