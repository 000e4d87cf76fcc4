#pragma once

// What a log says about one job, before any judgement.

#include "core/ingest/traces.h"
#include "core/model/finding.h"
#include "core/model/row.h"
#include "core/model/topology.h"

#include <map>
#include <memory>
#include <set>

namespace ringside {

// A value and the line that gave it.
struct Stated {
    std::string value;
    Quote quote;

    explicit operator bool() const { return quote.line != 0; }
};

struct NetDevice {
    std::string name;
    std::string detail; // an interface's address, or an adapter's link layer
};

struct ProcessFacts {
    std::string host;
    std::int64_t pid = -1;
    std::vector<int> ranks;
    Stated version;    // "2.28.9+cuda13.0"
    Stated cudaDriver; // "13000"
    Stated network;    // "Socket", "IB" or a plugin's name
    Stated plugin;
    Stated bootstrap;
    Stated socketList;
    Stated hcaList;
    std::vector<NetDevice> bootstrapInterfaces;
    std::vector<NetDevice> sockets; // by NCCL's device number
    std::vector<NetDevice> hcas;
    std::map<std::string, Stated> variables;
    std::map<std::size_t, Quote> socketsUsed;
    std::uint64_t hcasUsed = 0; // a bit for each of NCCL's device numbers
    int initsStarted = 0;
    int initsCompleted = 0;
    Quote lastInit;
    std::string topology; // NCCL's own drawing of the node
    bool inTopology = false;
};

// One nvidia-smi listing.
struct SmiFacts {
    struct Tenant {
        std::int64_t pid = 0;
        std::int64_t mebibytes = 0;
        Quote quote;
    };

    std::string host;
    Stated driver; // "550.90.07"
    std::string cuda;
    std::vector<Tenant> tenants;
};

// One rank's call of a collective, from a COLL log.
struct CallFacts {
    std::string description; // "AllReduce: count 1024 datatype 7 op 0 root 0"
    std::string host;
    std::int64_t pid = -1;
    Quote quote;
    bool grouped = false; // the calls of one group share a number, so they cannot be compared
};

// What PyTorch's watchdog said on one rank.
struct WatchdogFacts {
    int rank = 0;
    std::string group;
    std::int64_t sequence = -1;
    std::string operation;
    std::int64_t elements = -1;
    bool timedOut = false;
    bool busy = false; // it has enqueued more than it completed, or does not say
    Quote quote;

    [[nodiscard]] bool waits() const { return timedOut || busy; }
};

// From a report of NCCL's RAS.
struct RasFacts {
    struct Rank {
        int rank = -1; // in its communicator
        int gpu = -1;
        std::string node;
        Quote quote;
        std::int64_t pid = -1;
    };
    // A communicator whose ranks have launched unequal numbers of one collective.
    struct Lag {
        std::string communicator;
        std::vector<Rank> ahead;
        std::vector<Rank> behind;
        std::size_t ranks = 0;
    };
    bool complete = false; // in text, only the smaller groups are listed
    std::vector<Rank> missing;
    bool dead = false;
    Quote mismatch;
    std::vector<Lag> lags;
    std::vector<Rank> world; // the largest communicator
    std::uint64_t launched = 0;
};

// One process's stack, from py-spy or gdb.
struct StackFacts {
    std::string host;
    Strings frames; // innermost first
    Quote quote;
    int rank = -1;
};

// From ibstat or ibv_devinfo.
struct PortFacts {
    std::string host;
    std::string adapter;
    std::string type;
    Quote quote;
    bool active = false;
    bool linkUp = false;
    bool disabled = false;
    double gigabits = 0;
    std::string linkLayer;
};

// Rates from nvbandwidth, or numbers of NVLinks from `nvidia-smi topo -m`. A cell with no value is negative.
struct GpuMatrix {
    std::string host;
    std::string title;
    bool nvlinks = false;
    std::vector<std::vector<double>> rows;
    std::vector<Quote> quotes; // of each row
};

struct JobFacts {
    std::string tool; // nccl, osu or nvshmem
    Stated command;
    std::string collective;
    std::vector<ProcessFacts> processes;
    std::map<int, RankFacts> ranks;
    int worldSize = 0;
    int nodes = 0;
    std::map<std::pair<int, int>, Connection> connections;
    Quote lastConnection;
    std::map<std::pair<std::string, std::uint64_t>, std::string> algorithms; // by collective and bytes
    std::vector<std::pair<CallFacts, CallFacts>> disagreements;
    std::vector<SmiFacts> smi;
    std::map<int, WatchdogFacts> watchdogs; // by the job's rank
    RasFacts ras;
    std::shared_ptr<Traces> traces;         // null without any
    std::map<int, std::string> placedRanks; // their hosts, by Ringside's own lines
    std::map<std::string, std::string> placedAddresses;
    // For each host, the local ranks whose connections were closed, and who said so.
    std::map<std::string, std::map<int, std::map<std::int64_t, Quote>>> closedLocally;
    std::set<std::string> hostsShuttingDown;
    std::vector<StackFacts> stacks;
    std::vector<PortFacts> ports;
    std::vector<GpuMatrix> matrices;
    std::map<std::string, Stated> ncclPackages;

    // A benchmark's own output.
    std::vector<Quote> banners;
    std::vector<Stated> firstRanks; // each "Rank 0" or "mype: 0", with who said it
    std::set<std::string> listedProcesses;
    int gpusPerProcess = 1;
    std::set<int> otherGroups; // the ranks outside the first group of a split test
    std::uint64_t largestAsked = 0;
    std::uint64_t largestMeasured = 0;
    bool amongWholeRuns = false; // so its file is no excerpt
    std::vector<Quote> tableHeaders;
    std::vector<Quote> footers;
    bool footersAdjacent = false;
    bool concluded = false;
    Quote openRow;
    std::uint64_t rows = 0;
    std::vector<Quote> wrongRows;
    bool onlyCheckRows = false; // there is no room to keep more
    bool endsInLogLine = false;
    bool overflowed = false; // holds several jobs, because the file has too many

    [[nodiscard]] Strings hosts() const;
    // The host that has this address or name; the text itself when none does.
    [[nodiscard]] std::string hostAt(const std::string& peer) const;
};

Topology topologyOf(const JobFacts& job);

} // namespace ringside
