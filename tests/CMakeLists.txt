find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/doubles)

# Each double has the file name of the library that it stands in for.
function(ringside_double name library version)
    add_library(${name} SHARED doubles/${name}.cpp)
    set_target_properties(${name} PROPERTIES OUTPUT_NAME ${library} SOVERSION ${version})
endfunction()
ringside_double(fake_cuda cuda 1)
ringside_double(fake_nvml nvidia-ml 1)
ringside_double(fake_nccl nccl 2)
target_link_libraries(fake_nccl PRIVATE fake_cuda)
# Linking with the fake only records the name libnccl.so.2; without a search path, the real one answers to it.
add_library(corrupting_nccl SHARED doubles/corrupting_nccl.cpp)
target_link_libraries(corrupting_nccl PRIVATE -Wl,--no-as-needed fake_nccl)
set_target_properties(corrupting_nccl PROPERTIES SKIP_BUILD_RPATH ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Tests spend their time compiling, not running. Each program is one translation unit for the same reason.
add_compile_options(-O0)
add_library(test_support STATIC support/support.cpp support/lab.cpp)
target_link_libraries(test_support PUBLIC ringside_base GTest::gmock)
target_compile_definitions(test_support PRIVATE RINGSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(ringside_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
    set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
    add_dependencies(${folder}_tests ringside fake_cuda fake_nvml fake_nccl)
endfunction()

ringside_tests(unit ringside_engine ringside_report agent_tcp GTest::gtest_main)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
ringside_tests(system GTest::gtest_main)
target_compile_definitions(system_tests PRIVATE RINGSIDE_WITH_NCCL=$<TARGET_EXISTS:agent_nccl>)
gtest_discover_tests(system_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(RINGSIDE_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    ringside_tests(window ringside_gui Qt6::Test)
    add_dependencies(window_tests ringside-gui)
    gtest_discover_tests(window_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endif()

add_test(NAME Gpu.RealNccl COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu/check ${PROJECT_BINARY_DIR}/bin/ringside $<TARGET_FILE:corrupting_nccl>)
set_tests_properties(Gpu.RealNccl PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ON TIMEOUT 900)
