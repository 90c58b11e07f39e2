find_package(absl REQUIRED)
find_package(EXPAT 2.4 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED CONFIG)

file(GLOB formats_sources CONFIGURE_DEPENDS *.cc)
flownav_add_library(flownav_formats formats ${formats_sources})
set_target_properties(flownav_formats PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(WIN32)
  # The macros of windows.h must not reach other files.
  set_source_files_properties(confine.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
# The sanitize preset optimises a little, for the core's sake. Here that only slows the build.
if(NOT MSVC AND NOT FLOWNAV_LIBFUZZER)
  target_compile_options(flownav_formats PRIVATE $<$<CONFIG:Debug>:-O0>)
endif()

set(zstd_library zstd::libzstd_shared)
if(NOT TARGET ${zstd_library})
  set(zstd_library zstd::libzstd_static)
endif()
target_link_libraries(flownav_formats PUBLIC flownav::flownav
                      PRIVATE absl::flat_hash_map absl::function_ref absl::str_format absl::strings
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PNG::PNG
                              EXPAT::EXPAT ZLIB::ZLIB ${zstd_library})
