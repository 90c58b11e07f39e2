find_package(absl REQUIRED)

file(GLOB formats_sources CONFIGURE_DEPENDS *.cc)
flownav_add_library(flownav_formats formats ${formats_sources})
set_target_properties(flownav_formats PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(flownav_formats PUBLIC flownav::flownav PRIVATE absl::str_format absl::strings)
