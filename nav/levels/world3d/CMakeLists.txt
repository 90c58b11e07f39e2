find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)

file(GLOB world3d_sources CONFIGURE_DEPENDS *.cc)
flownav_add_library(flownav_world3d world3d ${world3d_sources})
set_target_properties(flownav_world3d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Boost.Geometry takes as long to compile as all the rest.
set_source_files_properties(plan_geometry.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(flownav_world3d
  PUBLIC flownav::flownav
  PRIVATE absl::flat_hash_map absl::inlined_vector absl::str_format absl::strings
          $<BUILD_INTERFACE:Boost::headers>)
