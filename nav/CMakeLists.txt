find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(hwy 1.0 REQUIRED CONFIG)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)

# Each of these folders is one translation unit, and the manager with the grid is another. That
# builds several times as fast, and lets the phases of a tick be inlined into each other.
set(folders ${flownav_core_folders} levels/streaming ../profiles/footprints)
file(GLOB core_sources CONFIGURE_DEPENDS *.cc ../profiles/*.cc ../profiles/grid/*.cc
     ../profiles/editing/*.cc)
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP core)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  cmake_path(GET folder FILENAME group)
  set_property(SOURCE ${sources} PROPERTY UNITY_GROUP core${group})
  list(APPEND core_sources ${sources})
endforeach()
flownav_add_library(flownav_core flownav ${core_sources})
set_target_properties(flownav_core PROPERTIES OUTPUT_NAME flownav UNITY_BUILD ON
                      UNITY_BUILD_MODE GROUP)

# Highway compiles a file named *_kernel.cc once for each instruction set, and the graph headers of
# the reference solver break Boost's disjoint sets.
set(kernels ${core_sources})
list(FILTER kernels INCLUDE REGEX "_kernel\\.cc$")
set_source_files_properties(${kernels} fields/reference.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
  # There spdlog includes windows.h, whose macros take such names as `near` and `far`.
  set_source_files_properties(../profiles/log.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

target_link_libraries(flownav_core
  PUBLIC absl::function_ref absl::span absl::status absl::statusor
  PRIVATE absl::flat_hash_map absl::flat_hash_set absl::hash absl::inlined_vector
          absl::str_format absl::strings
          $<BUILD_INTERFACE:Boost::headers> hwy::hwy spdlog::spdlog ZLIB::ZLIB)

if(FLOWNAV_BUILD_TBB)
  find_package(TBB REQUIRED)
  flownav_add_library(flownav_tbb tbb tbb/tbb_executor.cc)
  target_link_libraries(flownav_tbb PUBLIC flownav::flownav PRIVATE TBB::tbb)
endif()
