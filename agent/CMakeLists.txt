ringside_library(agent_host host ringside_protocol ${CMAKE_DL_LIBS})
ringside_library(agent_bench bench ringside_protocol)
ringside_library(agent_service services agent_host)
ringside_compile_in_batches(agent_host agent_bench agent_service)
file(GLOB backends CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/backends backends/*)
list(REMOVE_ITEM backends nccl) # it needs headers, below
foreach(backend ${backends})
    ringside_library(agent_${backend} backends/${backend} agent_bench agent_host)
    target_link_libraries(agent_service PUBLIC agent_${backend})
    ringside_compile_in_batches(agent_${backend})
endforeach()
# Only the structs and inline calls of verbs.h are used. A cross compiler must not see the rest of the system's headers.
find_path(RINGSIDE_VERBS_HEADERS infiniband/verbs.h HINTS /usr/include REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/verbs)
foreach(folder infiniband rdma)
    file(CREATE_LINK ${RINGSIDE_VERBS_HEADERS}/${folder} ${PROJECT_BINARY_DIR}/verbs/${folder} SYMBOLIC)
endforeach()
target_include_directories(agent_rdma SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/verbs)

# The reduction must keep up with the network, so it is vectorised.
target_compile_options(agent_tcp PRIVATE -ftree-vectorize)
set_target_properties(agent_tcp PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

set(header_roots ENV CUDA_HOME ENV CUDA_PATH ENV NCCL_HOME /usr/local/cuda /opt/cuda ${PROJECT_SOURCE_DIR}/.deps/cuda)
set(header_folders include targets/x86_64-linux/include targets/sbsa-linux/include)
option(RINGSIDE_NCCL "Build the NCCL back end when its headers are found" ON)
find_path(RINGSIDE_CUDA_HEADERS cuda.h HINTS ${header_roots} PATH_SUFFIXES ${header_folders})
find_path(RINGSIDE_NCCL_HEADERS nccl.h HINTS ${header_roots} PATH_SUFFIXES ${header_folders})

if(RINGSIDE_NCCL AND RINGSIDE_CUDA_HEADERS AND RINGSIDE_NCCL_HEADERS)
    find_program(RINGSIDE_CLANG NAMES clang++ clang++-14 clang++-18)
    if(RINGSIDE_CLANG)
        add_custom_command(OUTPUT kernels.ptx DEPENDS backends/nccl/kernels.cu bench/pattern.h VERBATIM
            COMMAND ${RINGSIDE_CLANG} -x cuda --cuda-device-only --cuda-gpu-arch=sm_60 -nocudainc -nocudalib
                --cuda-path=/nonexistent -Xclang -target-feature -Xclang +ptx63 -std=c++17 -O2 -Wall -Werror
                -I${PROJECT_SOURCE_DIR} -S ${CMAKE_CURRENT_SOURCE_DIR}/backends/nccl/kernels.cu -o kernels.ptx)
        ringside_resources(agent_kernels ${CMAKE_CURRENT_BINARY_DIR} kernels.ptx)
    else()
        message(WARNING "clang was not found, so results will be checked on the host, which is slower.")
        ringside_resources(agent_kernels ${CMAKE_CURRENT_BINARY_DIR})
    endif()
    add_library(nccl_headers INTERFACE)
    target_include_directories(nccl_headers SYSTEM INTERFACE ${RINGSIDE_NCCL_HEADERS} ${RINGSIDE_CUDA_HEADERS})
    target_link_libraries(agent_bench PRIVATE nccl_headers ${CMAKE_DL_LIBS}) # for NVTX
    ringside_library(agent_nccl backends/nccl agent_bench agent_host agent_kernels nccl_headers)
    target_link_libraries(agent_service PRIVATE agent_nccl)
    target_compile_definitions(agent_service PRIVATE RINGSIDE_WITH_NCCL)
else()
    message(WARNING "cuda.h or nccl.h was not found: this build has no NCCL back end. See docs/installing.md.")
endif()

add_executable(ringside-agent main.cpp)
target_link_libraries(ringside-agent PRIVATE agent_service)
# One small file that needs only glibc. Its own C++ runtime stays hidden from the node's libraries.
if(NOT RINGSIDE_SANITIZE)
    target_link_options(ringside-agent PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL
        $<$<CONFIG:Release>:-s>)
endif()
