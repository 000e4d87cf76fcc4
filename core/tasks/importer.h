#pragma once

#include "core/run/run_folder.h"

namespace ringside {

// See RunWriter::create.
struct ImportTarget {
    Path folder;
    Path runsFolder;
};

// What a log does not say of its network. Zero is unknown.
struct NetworkHint {
    double nicGbps = 0;
    int nics = 0; // of a host
};

// Explains logs and gives the result as a run. With a target it is saved there, logs included.
Result<RunState> importLogs(const Strings& paths, const std::string& name, const ImportTarget* target,
                            const std::stop_token& stop = {}, NetworkHint network = {});

} // namespace ringside
