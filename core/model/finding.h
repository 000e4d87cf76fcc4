#pragma once

#include "core/base/named_enum.h"
#include "core/base/phrase.h"

#include <map>

namespace ringside {

enum class Severity { Error, Warning, Info };
constexpr auto enumNames(Severity)
{
    return std::array{"error", "warning", "info"};
}

enum class Confidence { High, Medium, Low };
constexpr auto enumNames(Confidence)
{
    return std::array{"high", "medium", "low"};
}

struct Quote {
    std::string source;
    std::uint64_t line = 0; // from 1; 0 for what was observed rather than logged
    std::string text;

    RS_FIELDS(source, line, text)
};

using Evidence = Quote;

struct Finding {
    Keyword cause;
    Severity severity = Severity::Error;
    Confidence confidence = Confidence::High;
    Strings hosts; // at fault, not the victims
    std::vector<int> ranks;
    Phrase summary;
    Phrase confirm;
    Phrase fix;
    std::vector<Evidence> evidence;
    std::vector<Finding> consequences;
    std::map<std::string, std::string> remedy; // variables that were seen to work
    Strings parts;                             // at fault below the host, such as node2:gpu5

    RS_FIELDS(cause, severity, confidence, hosts, ranks, summary, confirm, fix, evidence, consequences, remedy, parts)
};

// A port is named by its adapter alone, unless it is not the first.
inline std::string partName(const std::string& host, std::string_view part)
{
    const bool firstPort = part.ends_with(":1") && part.find(':') + 2 == part.size();
    return compose("%1:%2", host, part.substr(0, part.size() - (firstPort ? 2 : 0)));
}

using Findings = std::vector<Finding>;

inline void append(Findings& findings, Findings more)
{
    std::ranges::move(more, std::back_inserter(findings));
}

inline bool hasError(const Findings& findings)
{
    return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::Error; });
}

} // namespace ringside
