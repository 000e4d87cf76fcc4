find_package(nlohmann_json REQUIRED)

ringside_library(ringside_base base Threads::Threads)
ringside_library(ringside_protocol protocol ringside_base)
