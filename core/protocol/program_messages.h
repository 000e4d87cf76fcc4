#pragma once

// For running other programs on a host. A program service, one child of the agent, owns them and their scratch folders.

#include "core/base/posix.h"

#include "core/protocol/service_id.h"

namespace ringside {

// Starts the service. It makes the private folders PREFIX-host<host> and PREFIX-<rank>.
struct OpenScratch {
    static constexpr const char* tag = "keep";
    static constexpr Service starts = Service::Programs;
    std::string prefix;
    std::size_t host = 0;
    std::vector<int> ranks;

    RS_FIELDS(prefix, host, ranks)
};

// The files that the program service puts in those folders.
namespace scratch {
inline constexpr const char* remoteShell = "ringside-rsh"; // a launcher takes it for rsh, and it asks the desk
inline constexpr const char* requests = "requests";
inline constexpr const char* rankScript = "run";
inline constexpr const char* rankOutput = "output";
inline constexpr const char* report = "report"; // a profiler adds its suffix

inline std::string hostFolder(const std::string& prefix, std::size_t host)
{
    return compose("%1-host%2", prefix, host);
}
inline std::string rankFolder(const std::string& prefix, int rank)
{
    return compose("%1-%2", prefix, rank);
}
} // namespace scratch

// What a launcher's process of that rank is to run.
struct RankCommand {
    int rank = 0;
    Strings arguments;
    Variables variables;

    RS_FIELDS(rank, arguments, variables)
};

// Answered with a Ran of the same id.
struct Exec {
    static constexpr const char* tag = "exec";
    static constexpr Service goesTo = Service::Programs;
    int id = 0;
    std::vector<RankCommand> prepare;
    Strings arguments; // may be empty
    Variables variables;
    Strings unset; // prefixes of inherited variables
    bool sendReports = false;

    RS_FIELDS(id, prepare, arguments, variables, unset, send_reports)
};

struct Printed {
    static constexpr const char* tag = "printed";
    int id = 0;
    std::string lines;

    RS_FIELDS(id, lines)
};

struct Ran {
    static constexpr const char* tag = "ran";
    int id = 0;
    bool clean = false;
    std::string how;

    RS_FIELDS(id, clean, how)
};

// A launcher wants its daemon started on another host.
struct RemoteShell {
    static constexpr const char* tag = "remote_shell";
    std::string target;
    std::string command;

    RS_FIELDS(target, command)
};

struct ReportPart {
    static constexpr const char* tag = "report_part";
    int ofRank = 0;
    std::string suffix;
    std::string hex;

    RS_FIELDS(of_rank, suffix, hex)
};

} // namespace ringside
