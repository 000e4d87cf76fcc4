#pragma once

#include "agent/bench/driver.h"

#include <memory>

namespace ringside {

std::unique_ptr<Driver> makeNcclDriver(Reporter& reporter);

} // namespace ringside
