find_package(nlohmann_json REQUIRED)
ringside_library(ringside_base base Threads::Threads)
ringside_library(ringside_protocol protocol ringside_base nlohmann_json::nlohmann_json)
if(RINGSIDE_AGENT_ONLY)
    return()
endif()

find_package(yaml-cpp REQUIRED)
find_package(libssh REQUIRED)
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
ringside_library(ringside_cluster cluster ringside_config ringside_model ssh)
ringside_library(ringside_ingest ingest ringside_model LibArchive::LibArchive ${RE2_LIBRARY})
ringside_library(ringside_diagnose diagnose ringside_config ringside_ingest)
ringside_library(ringside_run run ringside_diagnose)
ringside_library(ringside_analyse analyse ringside_run ringside_backends)
ringside_library(ringside_tools tools ringside_config ringside_model)
ringside_library(ringside_engine engine ringside_analyse ringside_tools ringside_cluster)
ringside_library(ringside_tasks tasks ringside_engine)
ringside_library(ringside_report report ringside_analyse pugixml::pugixml)
ringside_compile_in_batches(ringside_backends ringside_config ringside_cluster ringside_run ringside_analyse
    ringside_tools ringside_engine ringside_tasks ringside_report)

# Gigabytes pass through these, one short comparison after another, so inlining decides their speed.
foreach(hot ringside_ingest ringside_diagnose)
    if(RINGSIDE_SANITIZE)
        break()
    endif()
    target_compile_options(${hot} PRIVATE $<$<CONFIG:Release>:-O3> $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
    set_target_properties(${hot} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endforeach()
