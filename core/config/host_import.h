#pragma once

#include "core/base/files.h"
#include "core/config/hosts.h"

namespace ringside {

// Reads hosts in whichever form the text has: names and Slurm ranges, an Open MPI or MPICH hostfile, ssh_config,
// an Ansible INI inventory, CSV with a header row, or Ringside's own YAML. Errors start with `source` and the line.
Result<Hosts> importHosts(std::string_view text, const std::string& source);
Result<Hosts> importHostFile(const Path& path);

} // namespace ringside
