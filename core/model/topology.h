#pragma once

#include "core/base/text.h"

namespace ringside {

struct InitPhase {
    std::string name;
    double seconds = 0;

    RS_FIELDS(name, seconds)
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

    RS_FIELDS(rank, host, device, bus_id, gpu, ring_next, tree_parent, init_complete, init_phases)
};

struct Connection {
    int from = 0;
    int to = 0;
    Keyword transport; // "P2P/CUMEM", "SHM", "NET/IB"
    bool gpuDirect = false;

    RS_FIELDS(from, to, transport, gpu_direct)
};

// The part of the facts that is drawn. It is saved with a run.
struct Topology {
    struct Host {
        std::string name;
        Strings nics;
        std::string drawing;
        Strings adaptersUsed; // by its connections; empty when the log does not tell

        RS_FIELDS(name, nics, drawing, adapters_used)
    };

    std::vector<Host> hosts;
    std::vector<RankFacts> ranks;
    std::vector<Connection> connections;

    RS_FIELDS(hosts, ranks, connections)
};

} // namespace ringside
