#pragma once

#include <map>
#include <string>

namespace ringside::test {

// Takes any bytes through one parser and through what uses its result, and may not crash, hang or eat memory. Throws
// when something that was read is lost by saving it. Gives how much it understood, so that a test can tell that its
// inputs got past the door.
using FuzzTarget = std::size_t (*)(std::string_view bytes);

// By name, which is also the folder of its seeds.
const std::map<std::string, FuzzTarget>& fuzzTargets();

} // namespace ringside::test
