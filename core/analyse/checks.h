#pragma once

#include "core/config/node.h"
#include "core/model/records.h"

// The preflight: pure functions from what the hosts told to grades and findings.
namespace ringside {

struct CheckedHost {
    std::string name;
    HostFacts facts;
    Variables variables;   // as its ranks would have them
    std::vector<int> gpus; // those that the test would use

    [[nodiscard]] Node node() const { return {facts, variables, gpus}; }
};

struct CheckScope {
    std::vector<CheckedHost> hosts;
    bool usesGpus = false; // the back end does
    std::uint64_t largestBytes = 0;
    // Before a run: leaves out what that run does not use, and only what would break it is an error.
    bool quick = false;
    bool testsPorts = false; // the back end does
    bool onlyGpus = false;
};

struct Answer {
    Grade grade = Grade::Unknown;
    Phrase detail;
    std::string cause;  // of the finding that a warning or a failure makes
    bool fatal = false; // no run can work
    Strings parts;      // of the host
};

// Nothing where the check does not apply.
using Answered = std::optional<Answer>;

struct Check {
    const char* id;
    const char* title;
    Answered (*ask)(const CheckedHost& host, const CheckScope& scope);
};

std::vector<Check> gpuChecks();
std::vector<Check> networkChecks();
std::vector<Check> systemChecks();

struct Preflight {
    std::vector<CheckResult> results;
    Findings findings;
};

Preflight runChecks(const CheckScope& scope);
// Only the NCCL versions, which the quick preflight learns from the ranks.
Findings compareNcclVersions(const CheckScope& scope);
// Different machines with one address on the interface that NCCL would choose.
std::optional<Finding> findDuplicateAddresses(const CheckScope& scope);
std::string checkTitle(const std::string& id);

// For the checks.
const HostHealth& healthOf(const CheckedHost& host);
std::string variableOf(const CheckedHost& host, const std::string& name);
// Empty for a link at its best, or one that cannot be read.
Phrase describeShortfall(const std::string& device, const PciLink& link);
Answered checkPciLinks(const std::vector<std::pair<std::string, PciLink>>& links);

} // namespace ringside
