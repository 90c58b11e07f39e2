find_package(absl REQUIRED)
find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cc maps/*.cc)
add_executable(flownav_bench ${bench_sources})
flownav_configure(flownav_bench)
target_link_libraries(flownav_bench PRIVATE flownav::flownav flownav::formats flownav::tbb
                      absl::str_format absl::strings benchmark::benchmark Boost::headers
                      Threads::Threads)
set_target_properties(flownav_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${flownav_BINARY_DIR}
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# In a large unit the compiler runs out of its budget for inlining, which would slow the peers.
set_source_files_properties(baselines.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# DetourCrowd is an optional peer. Debian's package of it has no CMake files.
find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY)
  target_sources(flownav_bench PRIVATE detour/detour_crowd.cc)
  target_compile_definitions(flownav_bench PRIVATE FLOWNAV_HAVE_DETOUR)
  target_include_directories(flownav_bench SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
  target_link_libraries(flownav_bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})
else()
  message(STATUS "DetourCrowd was not found, so flownav_bench will skip that comparison")
endif()
