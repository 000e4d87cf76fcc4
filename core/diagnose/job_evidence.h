#pragma once

#include "core/diagnose/sign_matcher.h"
#include "core/ingest/facts.h"

#include "core/diagnose/ranker.h"
#include "core/model/observation.h"
#include <functional>
#include <set>

namespace ringside {

// All the lines of one job that matched one sign.
struct Hit {
    SignMatch match;
    std::uint64_t count = 0;
    std::uint64_t order = 0;    // of its first line among all hits
    std::optional<double> time; // of that line, where it has one
    Captures first;
    Part firstSpeaker;
    std::vector<Quote> quotes;
    std::map<Part, std::string> speakers; // who reported it, and in which file
    std::set<std::string> sources;
    std::set<int> ranks; // that it names
    std::set<int> processes;
    std::set<std::pair<Part, std::string>> complaints; // a speaker, and the peer that it names, if any
    Strings peers;
    Strings namedHosts;
    std::uint64_t progressAfter = 0; // lines of the job's work after its last
};

using Hits = std::map<const Sign*, Hit>;

// What rules look at: one job's facts and hits.
class JobEvidence {
public:
    JobEvidence(const JobFacts& facts, const Hits& allHits) : job(facts), hits(allHits), hosts(facts.hosts()) {}

    // A condition is the id of a clue that was seen, or one of: finished, measured, initialised, one-host,
    // several-hosts, sockets, rdma, mixed-link-layers, versions-differ, before-cumem-host, nvshmem. `!` negates it;
    // `a|b` is either.
    [[nodiscard]] bool holds(std::string_view condition) const;
    // The earliest hit of a clue or cause, or null.
    [[nodiscard]] const Hit* find(std::string_view id) const;
    // The part's own host; else its rank's; else the one host of the job that the file is named after.
    [[nodiscard]] std::string hostOf(const Part& part, std::string_view source = {}) const;

    // The hosts that hold each value, for processes where `valueOf` gives one; the commonest value comes first.
    struct ValueGroup {
        std::string value;
        Strings hosts;
        Quote quote;
    };
    [[nodiscard]] std::vector<ValueGroup> groupsBy(const std::function<Stated(const ProcessFacts&)>& valueOf) const;

    [[nodiscard]] std::vector<ValueGroup> versionGroups() const;

    const JobFacts& job;
    const Hits& hits;
    const Strings hosts;

private:
    [[nodiscard]] bool builtIn(std::string_view name) const;
};

// Rules for what no single line shows. Each group is a file.
void compareRanks(const JobEvidence& evidence, Observations& all);
void examineNetwork(const JobEvidence& evidence, Observations& all);
void examineLaunch(const JobEvidence& evidence, Observations& all);
Traced examineWaits(const JobEvidence& evidence, Observations& all);
struct TraceVerdict {
    bool decides = false;
    Traced picture;
};
TraceVerdict examineTraces(const JobEvidence& evidence, Observations& all);
void examineRas(const JobEvidence& evidence, bool callsKnown, Observations& all);
void examineAttachments(const JobEvidence& evidence, Observations& all);
// These come last, since they ask whether anything else was found.
void examineEnding(const JobEvidence& evidence, Observations& all);
void addContext(const JobEvidence& evidence, Finding& finding);

// What the signs and rules find in one job.
Observations observeLog(const JobEvidence& evidence, bool endingKnown, Traced& picture);

} // namespace ringside
