find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(hwy 1.0 REQUIRED CONFIG)
find_package(spdlog REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS *.cc fields/*.cc agents/*.cc state/*.cc
     ../profiles/grid/*.cc ../profiles/footprints/*.cc)
flownav_add_library(flownav_core flownav ${core_sources})
set_target_properties(flownav_core PROPERTIES OUTPUT_NAME flownav)
target_link_libraries(flownav_core
  PUBLIC absl::function_ref absl::span absl::status absl::statusor
  PRIVATE absl::flat_hash_map absl::flat_hash_set absl::hash absl::inlined_vector
          absl::str_format absl::strings
          $<BUILD_INTERFACE:Boost::headers> hwy::hwy spdlog::spdlog)

find_package(TBB REQUIRED)
flownav_add_library(flownav_tbb tbb tbb/tbb_executor.cc)
target_link_libraries(flownav_tbb PUBLIC flownav::flownav PRIVATE TBB::tbb)
