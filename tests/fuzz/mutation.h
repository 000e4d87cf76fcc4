#pragma once

#include "core/base/files.h"

#include <random>

namespace ringside::test {

// Good inputs for one of the fuzz targets, from the source tree at `root`.
Strings fuzzSeeds(const Path& root, const std::string& target);

// A few edits, most of which leave the syntax whole and put an awkward value in it.
std::string mutated(std::string text, std::mt19937& random);

} // namespace ringside::test
