#pragma once

#include "core/base/named_enum.h"

#include <array>

namespace ringside {

// What a child of the agent does.
enum class Service { Rank, Probe, Paths, Meters, Examiner, Programs, Looks, Gatherer, Flows, GpuTests, Spare };
constexpr auto enumNames(Service)
{
    return std::array{"rank",  "probe",    "paths", "meters",    "examiner", "programs",
                      "looks", "gatherer", "flows", "gpu-tests", "spare"};
}

struct ServiceId {
    Service service = Service::Rank;
    int rank = 0; // a host has one of each other service

    bool operator==(const ServiceId&) const = default;
};

} // namespace ringside
