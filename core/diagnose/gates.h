#pragma once

#include "core/model/events.h"

namespace ringside {

// The only ways for a gate to end. One that is asked for and never ends counts as not judged.

namespace gate {
inline constexpr const char* floor = "floor";
inline constexpr const char* latency = "latency";
inline constexpr const char* band = "band";
inline constexpr const char* baseline = "baseline";
inline constexpr const char* rdma = "rdma";
inline constexpr const char* hosts = "hosts";
inline constexpr const char* gpus = "gpus";
} // namespace gate

Phrase titleOfGate(const std::string& gate);

// A gate that ends several times keeps the worst end.
void passGate(Concluded& run, const char* gate, const Phrase& detail);
void failGate(Concluded& run, const char* gate, Finding finding);
void leaveGateUnjudged(Concluded& run, const char* gate, const Phrase& why);

// Gives each gate that was asked for an end, and makes a pass with any but passed gates a failure.
void closeGates(Concluded& run, const Strings& asked);

} // namespace ringside
