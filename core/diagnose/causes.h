#pragma once

// The knowledge in resources/causes/. docs/causes.md is made from the same files.

#include "core/model/finding.h"

namespace ringside {

// An error lighter than this is what a failure elsewhere looks like, so it is folded under a heavier one.
inline constexpr int specificWeight = 62;

// Errors lighter than this are catch-alls, which yield to any other reading of the same line.
inline constexpr int catchAllWeight = 20;

// A library or a launcher whose lines have signs of their own, in resources/components/.
struct Component {
    std::string name;
    std::string file;
    std::string marks; // a pattern for its lines; the first group that matches is the message
    std::string unless;
    std::string confirm; // what to collect when it fails for no known cause
};

// A kind of line that points to a cause.
struct Sign {
    std::string match;  // an RE2 pattern, ignoring case
    std::string unless; // on the same line
    std::string says;   // replaces the cause's summary; %2 and up are the pattern's groups
    Strings when;       // conditions on the whole log; see JobEvidence::holds
    int weight = 0;     // among errors, the heaviest is the root cause
    Confidence confidence = Confidence::High;
    Severity severity = Severity::Error;
    std::string confirm; // these replace the cause's
    std::string fix;
    bool fatal = false;           // the line proves that the job failed
    bool soft = false;            // jobs often go on after it
    bool yields = false;          // to any other reading of its line
    bool explainsFailure = false; // a warning that is an error in a job that failed
    bool consequence = false;
    const Component* component = nullptr;
};

struct Cause {
    std::string id;
    std::string title;
    std::string summary; // %1 is " on HOSTS", or nothing when the log names none
    std::string confirm;
    std::string fix;
    Severity severity = Severity::Error;
    int weight = 50;
    bool blamesPeer = false;  // the host that reports it is the victim
    bool ofNetwork = false;   // plain TCP that fails this way shows a fault of the network
    bool ofScheduler = false; // its hosts could not be tested, and may be sound
    bool clue = false;        // never a finding: its id is a condition for other signs
    std::vector<Sign> signs;
    Strings experiments; // worth trying, likeliest first
    Strings variables;   // of NCCL, whose values the advice quotes
};

const std::vector<Cause>& allCauses();
const std::vector<Component>& allComponents();
// In the order in which they are tried.
std::vector<std::pair<const Cause*, Sign>> readSignsOf(const Component& component);
// An id that is not declared gives an empty cause.
const Cause& findCause(const std::string& id);
// The id itself when it is not declared, as in a run saved by a later version.
std::string titleOf(const std::string& id);
Finding makeFinding(const std::string& cause, const Phrase& summary, const Strings& hosts);
// Advice has a host as %1, an address as %2 and a variable as %3, each with a stand-in until it is known.
enum class AdviceValue { Host, Address, Variable };
void fillAdvice(Finding& finding, AdviceValue which, const std::string& value);
// Takes the sign's own advice, where it has any. Its groups are %4 and up.
void adviseAs(Finding& finding, const Sign& sign, const Strings& groups);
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
