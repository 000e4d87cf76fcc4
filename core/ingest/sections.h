#pragma once

#include "core/ingest/facts.h"
#include "core/model/events.h"

namespace ringside {

// What the band needs to know of the job behind a table.
Sectioned sectionOf(const JobFacts& job, int number);

} // namespace ringside
