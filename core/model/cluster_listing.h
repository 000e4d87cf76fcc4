#pragma once

#include "core/base/phrase.h"
#include "core/base/text.h"

namespace ringside {

// Why a scheduler gave a host no agent, or took it away.
struct HostTrouble {
    std::string cause;
    Phrase problem;
};

struct ListedNode {
    std::string name;
    int gpus = 0;
    Phrase obstacle; // why a test would have to wait for it
};

// What there is to choose from. A part that the user may not list is empty.
struct ClusterListing {
    Strings contexts;
    Strings namespaces;
    Strings partitions;
    std::vector<ListedNode> nodes;
    Phrase problem;
};

} // namespace ringside
