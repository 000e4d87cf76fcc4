#pragma once

// What a log says about one job, before any judgement.

#include "core/protocol/row.h"

#include <map>
#include <set>

namespace ringside {

struct Quote {
    std::string source;
    std::uint64_t line = 0; // from 1; 0 for what was observed rather than logged
    std::string text;

    static void fields(auto& self, auto&& field)
    {
        field("source", self.source);
        field("line", self.line);
        field("text", self.text);
    }
};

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
    int initsStarted = 0;
    int initsCompleted = 0;
    Quote lastInit;
    std::string topology; // NCCL's own drawing of the node
    bool inTopology = false;
};

struct InitPhase {
    std::string name;
    double seconds = 0;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("seconds", self.seconds);
    }
};

// A rank of the job's largest communicator.
struct RankFacts {
    int rank = 0;
    std::string host;
    int device = -1;
    std::string busId;
    std::string gpu;
    int ringNext = -1; // on channel 0, like the tree
    int treeParent = -1;
    bool initComplete = false;
    std::vector<InitPhase> initPhases;

    static void fields(auto& self, auto&& field)
    {
        field("rank", self.rank);
        field("host", self.host);
        field("device", self.device);
        field("bus_id", self.busId);
        field("gpu", self.gpu);
        field("ring_next", self.ringNext);
        field("tree_parent", self.treeParent);
        field("init_complete", self.initComplete);
        field("init_phases", self.initPhases);
    }
};

struct Connection {
    int from = 0;
    int to = 0;
    std::string transport; // "P2P/CUMEM", "SHM", "NET/IB"
    bool gpuDirect = false;

    static void fields(auto& self, auto&& field)
    {
        field("from", self.from);
        field("to", self.to);
        field("transport", self.transport);
        field("gpu_direct", self.gpuDirect);
    }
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

    // A benchmark's own output.
    std::vector<Quote> banners;
    std::vector<Stated> firstRanks; // each "Rank 0" or "mype: 0", with who said it
    std::set<std::string> listedProcesses;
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

// The part of the facts that is drawn. It is saved with a run.
struct Topology {
    struct Host {
        std::string name;
        Strings nics;
        std::string drawing;

        static void fields(auto& self, auto&& field)
        {
            field("name", self.name);
            field("nics", self.nics);
            field("drawing", self.drawing);
        }
    };

    std::vector<Host> hosts;
    std::vector<RankFacts> ranks;
    std::vector<Connection> connections;

    static void fields(auto& self, auto&& field)
    {
        field("hosts", self.hosts);
        field("ranks", self.ranks);
        field("connections", self.connections);
    }
};

Topology topologyOf(const JobFacts& job);

} // namespace ringside
