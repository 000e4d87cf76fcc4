# Settings and helpers that every folder's CMakeLists.txt shares.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# GCC 12 reports overlaps and overruns inside std::string that cannot happen, so two of its warnings are off.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers -ffunction-sections
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-array-bounds>" $<$<BOOL:${RINGSIDE_WERROR}>:-Werror>)
add_link_options(-Wl,--gc-sections)
if(RINGSIDE_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
    add_compile_options(-fsanitize=${RINGSIDE_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${RINGSIDE_SANITIZE})
endif()


file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/common.cpp CONTENT "")
add_library(ringside_common OBJECT ${PROJECT_BINARY_DIR}/common.cpp)
target_precompile_headers(ringside_common PRIVATE <algorithm> <array> <chrono> <cmath> <condition_variable> <deque>
    <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map>
    <variant> <vector>)

# Lets the target, and whatever links it, include that folder's headers. The project's root is on no layer's include
# path, so an include of a layer that is not linked does not compile.
function(ringside_layer name folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(RELATIVE_PATH inside ${PROJECT_SOURCE_DIR} ${folder})
    set(root ${PROJECT_BINARY_DIR}/layers/${name})
    get_filename_component(parent ${root}/${inside} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${folder} ${root}/${inside} SYMBOLIC)
    target_include_directories(${name} PUBLIC ${root})
endfunction()

# A static library from the sources of one folder; the remaining arguments are its dependencies.
function(ringside_library name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
    ringside_layer(${name} ${folder})
    target_precompile_headers(${name} REUSE_FROM ringside_common)
endfunction()

# Compiles each library's sources in batches, because most of a file's time goes into templates that its neighbours
# use too. Names must therefore be unique within a folder.
function(ringside_compile_in_batches)
    set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
endfunction()

# For code that waits on hosts or on the user. It compiles in 0.4 of the time of -O2.
function(ringside_optimise_lightly)
    foreach(name ${ARGN})
        target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Og>)
    endforeach()
endfunction()

# A library that holds the given files of a folder, for core/base/resources.h.
function(ringside_resources name root)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    list(JOIN ARGN "|" files)
    list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE paths)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${paths} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DFILES=${files} -DOUTPUT=${output} -P ${script})
    add_library(${name} STATIC ${output})
    target_link_libraries(${name} PRIVATE ringside_base)
endfunction()
