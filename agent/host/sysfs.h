#pragma once

#include "core/base/files.h"
#include "core/protocol/host_facts.h"
#include "core/protocol/readings.h"

// Readers of /sys, /proc and /dev. `root` is "/" on a host; a test lays out a tree of its own.
namespace ringside {

// A file's trimmed text, or nothing.
std::string attribute(const Path& path);
// Attributes such as "4: ACTIVE" and "200 Gb/sec (4X HDR)" start with their number.
double leadingNumber(std::string_view text);

// With its links followed; empty when it is missing.
Path resolved(const Path& path);

std::vector<HcaFacts> findHcas(const Path& root);

// Everything in the health that the kernel's files tell.
void readKernelHealth(const Path& root, const HostFacts& facts, HostHealth& health);
// Of the machine and its ports.
void readIdentities(const Path& root, const HostFacts& facts, HostHealth& health);
std::vector<NicReading> readNics(const Path& root, const Meters& meters);

} // namespace ringside
