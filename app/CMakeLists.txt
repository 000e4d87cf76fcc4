find_package(CLI11 REQUIRED)

ringside_library(ringside_cli cli ringside_tasks ringside_report)
ringside_compile_in_batches(ringside_cli)
add_executable(ringside cli/main.cpp)
target_link_libraries(ringside PRIVATE ringside_cli CLI11::CLI11)
target_compile_definitions(ringside PRIVATE RINGSIDE_VERSION="${PROJECT_VERSION}")
add_dependencies(ringside ringside-agent)

# The window's decisions. They cannot include Qt, so they are tested without widgets.
ringside_library(ringside_policy gui/policy ringside_analyse)
ringside_compile_in_batches(ringside_policy)
ringside_optimise_lightly(ringside ringside_cli ringside_policy)

if(RINGSIDE_GUI)
    find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg DBus PrintSupport GLOBAL)
    find_package(QCustomPlotQt6 REQUIRED)

    file(GLOB_RECURSE gui_sources CONFIGURE_DEPENDS gui/*.cpp gui/*.h)
    list(FILTER gui_sources EXCLUDE REGEX "/main\\.cpp$|/gui/policy/")
    add_library(ringside_gui STATIC ${gui_sources})
    ringside_layer(ringside_gui gui)
    ringside_compile_in_batches(ringside_gui)
    # With the compiler's own macros, Qt 6.4's moc enters <concepts> and cannot parse it.
    set_target_properties(ringside_gui PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF)
    target_link_libraries(ringside_gui PUBLIC ringside_policy ringside_tasks ringside_report Qt6::Widgets
        PRIVATE Qt6::Svg Qt6::DBus Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
    file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
    qt6_add_resources(ringside_gui manual PREFIX / BASE ${PROJECT_SOURCE_DIR}
        FILES ${PROJECT_SOURCE_DIR}/README.md ${pages} ${PROJECT_SOURCE_DIR}/resources/samples/rdma-slow-port/events.jsonl)
    target_precompile_headers(ringside_gui PRIVATE <QtWidgets> <filesystem> <ranges> <set> <span> <thread>)

    add_executable(ringside-gui gui/main.cpp)
    target_link_libraries(ringside-gui PRIVATE ringside_gui)
    ringside_optimise_lightly(ringside_gui ringside-gui)
    target_compile_definitions(ringside-gui PRIVATE RINGSIDE_VERSION="${PROJECT_VERSION}")
    add_dependencies(ringside-gui ringside-agent)
endif()
