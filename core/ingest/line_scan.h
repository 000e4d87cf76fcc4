#pragma once

#include "core/ingest/log_line.h"
#include "core/ingest/nccl_messages.h"

namespace ringside {

// Text that is not NCCL's.
struct TaggedText {
    std::string_view text;
    Tags tags;
    bool command = false; // it launches a job
    bool banner = false;
    std::optional<std::span<const std::string_view>> words; // from appendTableWords, where they were worked out ahead
};
TaggedText tagText(std::string_view text);

// All that a line says without the lines before it, which another thread can therefore work out ahead.
struct ScannedLine {
    std::string_view text;
    LogLine line;
    TaggedText output;          // what precedes NCCL's prefix, or else the whole line
    bool mayHoldPrefix = false; // pasting glues lines together
    MessageKind kind = MessageKind::Other;
    std::uint64_t shape = 0; // of its body, or else of the whole; 0 when not worked out
};
ScannedLine scanLine(std::string_view text);

bool mayHoldPrefix(std::string_view message);
// One line may be several: after a carriage return, or at a tag that Open MPI put in mid-line.
std::size_t endOfSegment(std::string_view line);
// With `blindToNumbers` it is the text's shape, where a digit counts the same as any other.
std::uint64_t hashOfText(std::string_view text, bool blindToNumbers);

inline constexpr std::size_t longestLine = 65536;

// A piece of a file, cut anywhere.
class ScannedPiece {
public:
    struct Line {
        std::string_view whole;
        ScannedLine scanned; // empty for one that has colour or is several
    };

    // Fills in the rest from `bytes`.
    void scan();

    std::string bytes;
    std::string_view head; // before the lines: the end of one that began earlier
    std::vector<Line> lines;
    std::string_view tail;

private:
    struct KnownShape {
        std::uint64_t shape = 0;
        bool mayHoldPrefix = false;
        MessageKind kind = MessageKind::Other;
    };

    // False when no line before it has the same prefix.
    bool scanLikeAnEarlierLine(std::string_view text, ScannedLine& scanned);

    std::array<std::uint32_t, 4096> m_lastWithPrefix{}; // in `lines`, by the prefix's hash; may be stale
    std::vector<std::string_view> m_words;
    std::array<KnownShape, 1024> m_shapes{};
};

} // namespace ringside
