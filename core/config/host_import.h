#pragma once

#include "core/base/files.h"
#include "core/config/hosts.h"

namespace ringside {

struct ImportedHosts {
    Hosts hosts;
    std::vector<Phrase> notes; // what was left out, or had to be guessed
};

// Reads hosts in whichever form the text has: names and Slurm ranges, an Open MPI or MPICH hostfile, /etc/hosts,
// ssh_config, an Ansible inventory, CSV with a header row, a scheduler's listing, or Ringside's own YAML. Errors start
// with `source` and the line. Relative paths are from `folder`.
Result<ImportedHosts> readHostList(std::string_view text, const std::string& source, const Path& folder = {});
Result<ImportedHosts> readHostFile(const Path& path);
// The hosts alone.
Result<Hosts> importHosts(std::string_view text, const std::string& source);

} // namespace ringside
