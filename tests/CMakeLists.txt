find_package(GTest REQUIRED)
include(GoogleTest)

# Building this must fail: the model may not include the engine.
file(CONFIGURE OUTPUT against_the_layers.cpp CONTENT "#include \"core/engine/session.h\"")
add_library(against_the_layers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/against_the_layers.cpp)
target_link_libraries(against_the_layers PRIVATE ringside_model)
add_test(NAME Layers.AnIncludeAgainstThemIsRefused COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target against_the_layers)
set_tests_properties(Layers.AnIncludeAgainstThemIsRefused PROPERTIES PASS_REGULAR_EXPRESSION "session.h.*(No such file|not found)")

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
ringside_double(fake_cublas cublas 13)
target_link_libraries(fake_cublas PRIVATE fake_cuda)
# Linking with the fake only records the name libnccl.so.2; without a search path, the real one answers to it.
add_library(corrupting_nccl SHARED gpu/corrupting_nccl.cpp)
target_link_libraries(corrupting_nccl PRIVATE -Wl,--no-as-needed fake_nccl)
set_target_properties(corrupting_nccl PROPERTIES SKIP_BUILD_RPATH ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Tests spend their time compiling, not running. Each program is one translation unit for the same reason.
add_compile_options(-Og)
add_library(test_support STATIC support/support.cpp support/lab.cpp)
target_link_libraries(test_support PUBLIC ringside_base GTest::gmock)
ringside_layer(test_support ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE RINGSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

set(test_seconds 300)
if(RINGSIDE_SANITIZE)
    set(test_seconds 1200)
endif()

function(ringside_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
    set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
    add_dependencies(${folder}_tests ringside fake_cuda fake_nvml fake_nccl fake_cublas)
endfunction()

add_library(fuzz_targets STATIC fuzz/targets.cpp fuzz/mutation.cpp)
target_link_libraries(fuzz_targets PUBLIC ringside_tasks ringside_report agent_host)
ringside_layer(fuzz_targets fuzz)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD ON)

set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60) # a busy machine can take over the usual 5 s
ringside_tests(unit fuzz_targets ringside_policy agent_tcp agent_gpu agent_host GTest::gtest_main)
gtest_discover_tests(unit_tests ${discovery} PROPERTIES TIMEOUT ${test_seconds})
ringside_tests(system GTest::gtest_main)
target_compile_definitions(system_tests PRIVATE RINGSIDE_WITH_NCCL=$<TARGET_EXISTS:agent_nccl>)

# The tests that judge rates run alone: another lab on the same cores slows their links by a third.
set(judge_rates *Verdicts.*:*.AnAcceptanceIs*:*.AShapedLink*)
function(ringside_discover program)
    string(JOIN : left_out ${judge_rates} ${ARGN})
    gtest_discover_tests(${program} ${discovery} TEST_FILTER -${left_out} PROPERTIES TIMEOUT ${test_seconds})
    gtest_discover_tests(${program} ${discovery} TEST_FILTER ${judge_rates}
        PROPERTIES TIMEOUT ${test_seconds} RUN_SERIAL ON)
endfunction()
ringside_discover(system_tests *.Kubernetes*)
# Its first run downloads Kubernetes, and its cost makes it start first.
gtest_discover_tests(system_tests ${discovery} TEST_FILTER *.Kubernetes* PROPERTIES TIMEOUT 1200 COST 1000)

if(RINGSIDE_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    ringside_tests(window ringside_gui agent_host Qt6::Test)
    add_dependencies(window_tests ringside-gui)
    add_executable(window_benchmark EXCLUDE_FROM_ALL benchmarks/window_benchmark.cpp)
    target_link_libraries(window_benchmark PRIVATE ringside_gui Qt6::Test)
    ringside_discover(window_tests)
endif()

add_test(NAME Gpu.RealNccl COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu/check ${PROJECT_BINARY_DIR}/bin/ringside $<TARGET_FILE:corrupting_nccl>)
set_tests_properties(Gpu.RealNccl PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ON TIMEOUT 900)

if(RINGSIDE_SANITIZE)
    add_library(sanitizer_options OBJECT support/sanitizer_options.cpp)
    target_compile_definitions(sanitizer_options PRIVATE RINGSIDE_REPORTS="${PROJECT_BINARY_DIR}/reports")
    foreach(program ringside ringside-agent unit_tests system_tests ringside-gui window_tests)
        if(TARGET ${program})
            target_link_libraries(${program} PRIVATE sanitizer_options)
        endif()
    endforeach()
endif()

if(RINGSIDE_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer fuzz/fuzzer.cpp)
    target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
    target_compile_definitions(fuzzer PRIVATE RINGSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
