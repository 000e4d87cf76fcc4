cmake_minimum_required(VERSION 3.22)
project(Ringside VERSION 0.1.0 LANGUAGES CXX)

option(RINGSIDE_GUI "Build ringside-gui" ON)
option(RINGSIDE_TESTS "Build the tests" ON)
option(RINGSIDE_WERROR "Treat warnings as errors" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(installer/cmake/targets.cmake)
find_package(Threads REQUIRED)

add_subdirectory(core)
add_subdirectory(agent)
add_subdirectory(app)
