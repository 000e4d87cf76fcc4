#pragma once

#include "core/diagnose/job_evidence.h"
#include "core/ingest/log_parser.h"

namespace ringside {

// Matches a job's lines against the signs, each in the context of the lines before it.
class HitCollector {
public:
    // `again` marks a wrapped line, joined to what came before.
    void examine(std::string_view text, const LinePlace& place, const Speaker& speaker, bool again,
                 std::uint64_t shape);
    // All since the last call.
    Hits take();

private:
    // What the lines so far make of the next one.
    enum class Context { None, Guesses, IgnoredException, LastError };
    struct SourceState {
        Context context = Context::None;
        int contextLines = 0;
        std::uint64_t progress = 0; // lines that show the job at work
    };

    static bool isAside(SourceState& source, std::string_view text);
    void record(const SignMatch& match, std::string_view text, const LinePlace& place, const Speaker& speaker);

    Hits m_hits;
    std::map<const std::string*, SourceState> m_sources;
    std::map<const Sign*, std::pair<const SourceState*, std::uint64_t>> m_progressAtLastLine;
    const std::string* m_sourceName = nullptr;
    SourceState* m_source = nullptr;
    std::uint64_t m_order = 0;
};

} // namespace ringside
