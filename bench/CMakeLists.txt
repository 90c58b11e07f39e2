find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 2.1 REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

# flownav_add_bench_library(<folder> [SOURCES <file>...] [LIBRARIES <target>...])
#
# flownav_bench_<folder>, as one translation unit.
function(flownav_add_bench_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  set(target flownav_bench_${folder})
  add_library(${target} STATIC ${sources} ${arg_SOURCES})
  flownav_configure(${target})
  target_link_libraries(${target} PUBLIC flownav::flownav absl::str_format absl::strings
                        ${arg_LIBRARIES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# A few files are shared with the flownav program. Linking its libraries instead would double the
# wait for a first run.
set(service ${flownav_SOURCE_DIR}/nav/service)

flownav_add_bench_library(maps LIBRARIES flownav::formats PNG::PNG)
flownav_add_bench_library(match)
flownav_add_bench_library(skirmish LIBRARIES flownav_bench_match absl::flat_hash_map)
flownav_add_bench_library(scenes LIBRARIES flownav_bench_maps)
flownav_add_bench_library(peers LIBRARIES flownav_bench_scenes Boost::headers)
flownav_add_bench_library(results SOURCES ${service}/program/text_table.cc
                          LIBRARIES flownav::formats nlohmann_json::nlohmann_json)
flownav_add_bench_library(measures SOURCES machine.cc
                          LIBRARIES flownav_bench_peers flownav_bench_results)
flownav_add_bench_library(targets LIBRARIES flownav_bench_measures flownav_bench_skirmish
                                            flownav::tbb Threads::Threads)
flownav_add_bench_library(baseline LIBRARIES flownav_bench_targets)
flownav_add_bench_library(program
                          SOURCES ${service}/program/map_flags.cc
                                  ${service}/program/shared_options.cc
                                  ${service}/commands/write_file.cc
                          LIBRARIES flownav_bench_baseline CLI11::CLI11)
target_compile_definitions(flownav_bench_program PRIVATE FLOWNAV_BUILD_TYPE="$<CONFIG>"
                           FLOWNAV_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

# The driver is built twice: here, and on request against 0.1.0, with the same compiler
# and flags.
include(baseline/driver.cmake)
include(ExternalProject)
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
set(same)
foreach(name BUILD_TYPE CXX_COMPILER CXX_COMPILER_LAUNCHER CXX_FLAGS CXX_FLAGS_${config}
        EXE_LINKER_FLAGS PREFIX_PATH)
  string(REPLACE ";" "|" value "${CMAKE_${name}}")
  list(APPEND same "-DCMAKE_${name}=${value}")
endforeach()
set(release ${CMAKE_CURRENT_BINARY_DIR}/release)
ExternalProject_Add(flownav_baseline SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/baseline/release
                    BINARY_DIR ${release} CMAKE_ARGS --no-warn-unused-cli ${same} LIST_SEPARATOR |
                    INSTALL_COMMAND "" BUILD_ALWAYS ON EXCLUDE_FROM_ALL ON USES_TERMINAL_BUILD ON)
# Only this one small object depends on the folder of the checkout.
set_source_files_properties(baseline/drivers.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "FLOWNAV_DRIVER=\"$<TARGET_FILE:flownav_driver>\";\
FLOWNAV_BASELINE_DRIVER=\"${release}/flownav_driver\"")
add_dependencies(flownav_bench_baseline flownav_driver)

if(NOT MSVC)
  # Nothing in these is timed, and they are slow to optimise.
  target_compile_options(flownav_bench_baseline PRIVATE -O0)
  target_compile_options(flownav_bench_results PRIVATE -O0)
  target_compile_options(flownav_bench_program PRIVATE -O0)
endif()
# In a large unit the compiler runs out of its budget for inlining, which would slow the peers.
set_source_files_properties(peers/dijkstra.cc peers/boost_graph.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These two peers are optional, and Debian's packages of them have no CMake files.
find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
find_library(RECAST_LIBRARY Recast)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY AND RECAST_LIBRARY)
  target_sources(flownav_bench_peers PRIVATE peers/detour/nav_mesh.cc)
  target_compile_definitions(flownav_bench_peers PUBLIC FLOWNAV_HAVE_DETOUR)
  target_include_directories(flownav_bench_peers SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
  target_link_libraries(flownav_bench_peers PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY}
                        ${RECAST_LIBRARY})
else()
  message(STATUS "DetourCrowd was not found, so flownav_bench will leave it out")
endif()

find_path(TCOD_INCLUDE_DIR libtcod/path.h)
find_library(TCOD_LIBRARY tcod)
if(TCOD_INCLUDE_DIR AND TCOD_LIBRARY)
  target_compile_definitions(flownav_bench_peers PUBLIC FLOWNAV_HAVE_TCOD)
  target_include_directories(flownav_bench_peers SYSTEM PRIVATE ${TCOD_INCLUDE_DIR})
  target_link_libraries(flownav_bench_peers PRIVATE ${TCOD_LIBRARY})
else()
  message(STATUS "libtcod was not found, so flownav_bench will leave it out")
endif()

add_executable(flownav_bench main.cc)
flownav_configure(flownav_bench)
target_link_libraries(flownav_bench PRIVATE flownav_bench_program)
set_target_properties(flownav_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${flownav_BINARY_DIR})
