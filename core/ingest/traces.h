#pragma once

// The calls that a job's ranks made, from Flight Recorder dumps, COLL lines or NCCL's Inspector.

#include "core/base/phrase.h"
#include "core/protocol/collective.h"

#include <map>
#include <set>
#include <unordered_map>

namespace ringside {

enum class CallState : std::uint8_t { Queued, Started, Finished };
// PyTorch records a batch as its members, and then one entry that closes it.
enum class CallRole : std::uint8_t { Collective, Send, Receive, ClosesBatch };

// There may be ten million of these.
struct TracedCall {
    std::int64_t createdNs = 0;
    std::int64_t elements = 0; // NCCL's count; of an all-to-all, all that the rank sends
    std::int32_t rank = 0;
    std::int32_t sequence = 0;  // of the group's collectives; a transfer repeats the last
    std::int32_t transfers = 0; // that this rank has made in the group
    std::int32_t peer = -1;     // or root, as numbered in the group
    float milliseconds = -1;    // with its wait for the others
    std::uint32_t group = 0;
    std::uint16_t operation = 0;
    std::uint16_t type = 0;
    CallState state = CallState::Queued;
    CallRole role = CallRole::Collective;

    [[nodiscard]] bool isTransfer() const { return role == CallRole::Send || role == CallRole::Receive; }
};

struct TracedGroup {
    std::string name;
    std::string description;
    std::vector<int> members; // empty until known
    bool hasTransfers = false;

    [[nodiscard]] std::string label() const;
};

struct RankTrace {
    struct Counts {
        std::int64_t enqueued = -1;
        std::int64_t finished = -1;
    };

    std::string source;
    std::vector<TracedCall> calls;
    std::map<std::uint32_t, Counts> counts; // by group; transfers overwrite them
    std::map<std::size_t, Strings> stacks;  // of the last call and the first unfinished ones, innermost first
    bool fromTheStart = false;              // no call is missing before the first
    bool timed = false;                     // tells a started call from a queued one, and has exact durations
    std::int64_t timeoutMs = 0;
    std::size_t worldSize = 0; // of its largest group
};

// The Inspector knows processes, and each one's rank only in each communicator.
struct InspectedProcess {
    std::string host;
    std::string source;
    int rank = -1;
    int ofRanks = 0;
};

struct Traces {
    std::map<int, RankTrace> ranks;
    std::vector<TracedGroup> groups;
    Strings names{""};                                 // of operations and types
    std::vector<std::pair<std::string, int>> replaced; // older dumps of a rank that has a newer one
    std::set<int> unreadable;

    std::vector<InspectedProcess> processes;
    std::map<std::pair<std::string, std::int64_t>, int> processIndexes;
    // The processes and their milliseconds, for each operation of each communicator and kind.
    std::map<std::string, std::map<std::int64_t, std::vector<std::pair<int, float>>>> inspected;
    std::size_t inspectedCount = 0;

    std::uint16_t nameIndex(std::string_view name);
    // A name alone does not tell groups apart. `members` is as PyTorch writes it: "[0, 4, 8]".
    std::uint32_t groupIndex(std::string_view name, std::string_view description, std::string_view members);
    // Gives a group that no dump lists the ranks that use it.
    void completeGroups();
    [[nodiscard]] std::optional<Collective> collectiveOf(const TracedCall& call) const;
    [[nodiscard]] std::optional<DataType> typeOf(const TracedCall& call) const;
    // The job's rank at the other end of a transfer, or -1.
    [[nodiscard]] int peerOf(const TracedCall& call) const;
    // "all_reduce of 1024 Float"
    [[nodiscard]] Phrase describeShape(const TracedCall& call) const;
    // "all_reduce 6 of the group dp (4)", "recv from rank 3"
    [[nodiscard]] Phrase describe(const TracedCall& call) const;

private:
    std::unordered_map<std::string, std::uint32_t> m_groupIndexes;
};

// PyTorch's name for it, in any of its forms.
std::optional<Collective> collectiveOfTorch(std::string_view name);

} // namespace ringside
