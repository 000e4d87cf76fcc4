#pragma once

// For looking at a job that someone else started. None of these orders signals it or changes it.

#include "core/base/posix.h"
#include "core/protocol/readings.h"
#include "core/protocol/service_id.h"

namespace ringside {

// A rank, by what its launcher told it.
struct JobProcess {
    int pid = 0;
    int number = -1; // its rank, where known
    int ranks = 0;
    int localRanks = 0;
    int gpu = -1;
    std::string meetingHost; // with `key`, the same for all ranks of one job
    std::string key;
    int storePort = 0;
    std::string slurmJob;
    std::string user;
    std::string command;
    bool torch = false;
    bool nccl = false;
    bool rdma = false;
    bool dumpPipe = false;
    bool timing = false;

    RS_FIELDS(pid, number, ranks, local_ranks, gpu, meeting_host, key, store_port, slurm_job, user, command, torch,
              nccl, rdma, dump_pipe, timing)
};

struct TcpConnection {
    std::string address;
    int port = 0;
    std::string peerAddress;
    int peerPort = 0;
    std::uint64_t unsentBytes = 0; // or sent and not acknowledged
    std::uint64_t unreadBytes = 0;
    int retransmissions = 0;
    std::optional<std::uint64_t> bytes; // acknowledged and received, since it was opened

    RS_FIELDS(address, port, peer_address, peer_port, unsent_bytes, unread_bytes, retransmissions, bytes)
};

struct ProcessLook {
    JobProcess process;
    double ageSeconds = 0;
    Keyword state;
    std::string waitingIn;
    double cpuSeconds = 0;     // of its main thread
    std::uint64_t ioBytes = 0; // with its data loaders
    std::uint64_t ioCalls = 0;
    std::uint64_t interfaceBytes = 0; // of its whole network namespace
    bool ras = false;
    std::vector<TcpConnection> connections;

    RS_FIELDS(process, age_s, state, waiting_in, cpu_s, io_bytes, io_calls, interface_bytes, ras, connections)
};

// Starts a child that answers each TakeLook until Kill.
struct OpenLooks {
    static constexpr const char* tag = "open_looks";
    static constexpr Service starts = Service::Looks;
    Meters meters;

    RS_FIELDS(meters)
};

struct TakeLook {
    static constexpr const char* tag = "look";
    static constexpr Service goesTo = Service::Looks;
    bool search = true; // otherwise it looks only at the ranks that it found last

    RS_FIELDS(search)
};

struct Looked {
    static constexpr const char* tag = "looked";
    std::string machine; // the same for hosts that share a kernel
    std::vector<ProcessLook> processes;
    int unreadable = 0; // processes of other users
    Reading meters;

    RS_FIELDS(machine, processes, unreadable, meters)
};

// Answered with the parts of a file named ras.json or ras.txt, if RAS answers, and then with RasAsked.
struct AskRas {
    static constexpr const char* tag = "ask_ras";
    static constexpr Service starts = Service::Gatherer;
    std::vector<int> pids; // the job's on this host

    RS_FIELDS(pids)
};

struct RasAsked {
    static constexpr const char* tag = "ras_asked";
};

// Answered with the parts of dumps, stacks and the kernel's Xid lines, and then with Gathered.
struct GatherEvidence {
    static constexpr const char* tag = "gather";
    static constexpr Service starts = Service::Gatherer;
    std::vector<JobProcess> processes;
    bool pause = false; // for the stacks

    RS_FIELDS(processes, pause)
};

struct EvidencePart {
    static constexpr const char* tag = "evidence_part";
    std::string name;
    std::string hex;

    RS_FIELDS(name, hex)
};

struct Gathered {
    static constexpr const char* tag = "gathered";
    std::int64_t unixSeconds = 0;
    std::string stackProblem;
    bool kernelLogRead = false;

    RS_FIELDS(unix_seconds, stack_problem, kernel_log_read)
};

inline std::string dumpName(int rank)
{
    return compose("trace_rank_%1", rank);
}
inline std::string stackName(int rank)
{
    return compose("rank-%1.log", rank);
}
inline constexpr const char* kernelLogName = "kernel.log";

} // namespace ringside
