#pragma once

#include "core/base/text.h"

namespace ringside {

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

} // namespace ringside
