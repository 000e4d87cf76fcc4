#pragma once

#include "core/config/host_import.h"

namespace ringside {

// Ansible's inventories.

// Carries one of its variables over, or notes that it cannot. Without `overriding`, a host's own value stays.
Status applyInventoryVariable(HostSpec& host, const std::string& name, const std::string& value, bool overriding,
                              std::vector<Phrase>& notes);

bool isYamlInventory(const std::string& text);
Result<ImportedHosts> readYamlInventory(const std::string& text, const std::string& source);

} // namespace ringside
