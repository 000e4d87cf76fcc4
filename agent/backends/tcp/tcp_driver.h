#pragma once

#include "agent/bench/driver.h"

#include <memory>

namespace ringside {

std::unique_ptr<Driver> makeTcpDriver(Reporter& reporter);

} // namespace ringside
