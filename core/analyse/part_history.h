#pragma once

#include "core/analyse/part_record.h"

namespace ringside {

// What the saved runs say of one host, or of the part with one serial number, UUID or GUID.

struct Sighting {
    std::string run; // its name in the history
    std::int64_t unixSeconds = 0;
    Keyword kind;
    PartRecord part;
    RS_FIELDS(run, unix_seconds, kind, part)
};

struct PartHistory {
    std::vector<Sighting> sightings; // oldest first
    std::vector<Phrase> changes;     // parts that were swapped or moved, or are getting worse
    RS_FIELDS(sightings, changes)
};

// `wanted` is a host, a part such as node2:gpu5, or an identity.
PartHistory historyOfPart(const Path& runsFolder, const std::string& wanted);
std::vector<Phrase> changesIn(const std::vector<Sighting>& sightings);

} // namespace ringside
