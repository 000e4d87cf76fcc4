#pragma once

#include "core/config/host_import.h"

namespace ringside {

// The nodes in the output of sinfo, scontrol or kubectl, or in a slurm.conf. Nothing when the text is none of those.
std::optional<Result<ImportedHosts>> readSchedulerListing(std::string_view text, const std::string& source);

} // namespace ringside
