find_package(nlohmann_json REQUIRED)
ringside_library(ringside_base base Threads::Threads)
ringside_library(ringside_protocol protocol ringside_base nlohmann_json::nlohmann_json)
if(RINGSIDE_AGENT_ONLY)
    return()
endif()

find_package(yaml-cpp REQUIRED)
find_package(libssh REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_library(RE2_LIBRARY re2 REQUIRED)
# The target's name changed in yaml-cpp 0.8.
set(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE text_resources CONFIGURE_DEPENDS RELATIVE ${resources}
    ${resources}/*.yaml ${resources}/*.tsv ${resources}/*.sh ${resources}/*.css ${resources}/*.js ${resources}/*.svg)
file(GLOB translations CONFIGURE_DEPENDS RELATIVE ${resources} ${PROJECT_SOURCE_DIR}/translations/*.ts)
ringside_resources(ringside_resources ${resources} ${text_resources} ${translations})

ringside_library(ringside_model model ringside_protocol)
ringside_library(ringside_config config ringside_protocol ringside_resources ${yaml})
ringside_library(ringside_backends backends ringside_config)
ringside_library(ringside_kubernetes kubernetes ringside_config ringside_model)
ringside_library(ringside_cluster cluster ringside_kubernetes ssh OpenSSL::Crypto)
ringside_library(ringside_ingest ingest ringside_model LibArchive::LibArchive ${RE2_LIBRARY})
ringside_library(ringside_diagnose diagnose ringside_config ringside_ingest)
ringside_library(ringside_run run ringside_diagnose)
ringside_library(ringside_analyse analyse ringside_run ringside_backends)
ringside_library(ringside_tools tools ringside_config ringside_model)
ringside_library(ringside_engine engine ringside_analyse ringside_tools ringside_cluster)
ringside_library(ringside_tasks tasks ringside_engine)
ringside_library(ringside_report report ringside_analyse pugixml::pugixml)
set(waiting ringside_backends ringside_config ringside_kubernetes ringside_cluster ringside_analyse ringside_tools
    ringside_engine ringside_tasks ringside_report)
ringside_compile_in_batches(${waiting} ringside_run ringside_diagnose)
ringside_optimise_lightly(${waiting})

# Gigabytes pass through these, one short comparison after another, so they are inlined into each other.
set(line_readers attachments job_reports line_scan log_line log_parser nccl_messages nccl_tests_table plain_table
    program_output)
list(TRANSFORM line_readers REPLACE .+ ingest/\\0.cpp)
get_target_property(other_readers ringside_ingest SOURCES)
set_source_files_properties(${other_readers} PROPERTIES UNITY_GROUP files)
set_source_files_properties(${line_readers} PROPERTIES UNITY_GROUP lines)
set_target_properties(ringside_ingest PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
if(NOT RINGSIDE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/ringside_ingest.dir/Unity/unity_lines_cxx.cxx
        PROPERTIES COMPILE_OPTIONS "-O3;--param=inline-unit-growth=200" SKIP_PRECOMPILE_HEADERS ON)
endif()
