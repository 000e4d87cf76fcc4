#pragma once

// The knowledge in resources/causes/. docs/causes.md is made from the same files.

#include "core/model/finding.h"

namespace ringside {

// An error lighter than this is what a failure elsewhere looks like, so it is folded under a heavier one.
inline constexpr int specificWeight = 62;

// A kind of line that points to a cause.
struct Sign {
    std::string match;  // an RE2 pattern, ignoring case
    std::string unless; // on the same line
    std::string says;   // replaces the cause's summary; %2 and up are the pattern's groups
    Strings when;       // conditions on the whole log; see JobEvidence::holds
    int weight = 0;     // among errors, the heaviest is the root cause
    Confidence confidence = Confidence::High;
    Severity severity = Severity::Error;
};

struct Cause {
    std::string id;
    std::string title;
    std::string summary; // %1 is " on HOSTS", or nothing when the log names none
    std::string confirm;
    std::string fix;
    Severity severity = Severity::Error;
    int weight = 50;
    bool blamesPeer = false; // the host that reports it is the victim
    bool ofNetwork = false;  // plain TCP that fails this way shows a fault of the network
    bool clue = false;       // never a finding: its id is a condition for other signs
    std::vector<Sign> signs;
    Strings experiments; // worth trying, likeliest first
};

const std::vector<Cause>& allCauses();
// An id that is not declared gives an empty cause.
const Cause& findCause(const std::string& id);
// The id itself when it is not declared, as in a run saved by a later version.
std::string titleOf(const std::string& id);
Finding makeFinding(const std::string& cause, const Phrase& summary, const Strings& hosts);
// The cause that one error message points to by itself.
std::string causeOfMessage(std::string_view message, const std::string& fallback);

std::string causesAsMarkdown();

// "node[1-3]", cut short when there are many.
std::string listNames(Strings names);
// " on node[1-3]", or nothing.
Phrase onHosts(const Strings& names);
// "Rank 3", "Ranks 0-3, 8".
Phrase describeRanks(std::vector<int> ranks);
std::string listNumbers(std::vector<int> numbers);

} // namespace ringside
