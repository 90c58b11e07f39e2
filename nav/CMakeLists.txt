find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(hwy 1.0 REQUIRED CONFIG)
find_package(spdlog REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS *.cc fields/*.cc agents/*.cc sensors/*.cc state/*.cc
     levels/streaming/*.cc ../profiles/grid/*.cc ../profiles/footprints/*.cc
     ../profiles/editing/*.cc)
flownav_add_library(flownav_core flownav ${core_sources})
# Each folder is one translation unit. That builds several times as fast, and lets the phases of a
# tick be inlined into each other.
set_target_properties(flownav_core PROPERTIES OUTPUT_NAME flownav UNITY_BUILD ON
                      UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources)
  string(REGEX MATCH "/(fields|agents|sensors|state|streaming|footprints)/[^/]*$" in_folder ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP "core${CMAKE_MATCH_1}")
endforeach()
# Highway compiles each kernel once for each instruction set, and the graph headers of the reference
# solver break Boost's disjoint sets.
set_source_files_properties(fields/reference.cc fields/sweep_kernel.cc agents/tick_kernel.cc PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(flownav_core
  PUBLIC absl::function_ref absl::span absl::status absl::statusor
  PRIVATE absl::flat_hash_map absl::flat_hash_set absl::hash absl::inlined_vector
          absl::str_format absl::strings
          $<BUILD_INTERFACE:Boost::headers> hwy::hwy spdlog::spdlog)

if(FLOWNAV_BUILD_TBB)
  find_package(TBB REQUIRED)
  flownav_add_library(flownav_tbb tbb tbb/tbb_executor.cc)
  target_link_libraries(flownav_tbb PUBLIC flownav::flownav PRIVATE TBB::tbb)
endif()
