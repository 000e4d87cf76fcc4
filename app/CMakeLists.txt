find_package(CLI11 REQUIRED)

ringside_library(ringside_cli cli ringside_engine ringside_report)
add_executable(ringside cli/main.cpp)
target_link_libraries(ringside PRIVATE ringside_cli CLI11::CLI11)
target_compile_definitions(ringside PRIVATE RINGSIDE_VERSION="${PROJECT_VERSION}")
# Option parsing runs once, and optimising CLI11 takes longer than all the rest of the folder.
target_compile_options(ringside PRIVATE -O0)
add_dependencies(ringside ringside-agent)
install(TARGETS ringside)
