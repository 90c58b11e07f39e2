# The sanitize preset optimises a little, for the library's sake. Here that only slows the build.
add_compile_options($<$<AND:$<CONFIG:Debug>,$<NOT:$<BOOL:${MSVC}>>>:-O0>)

find_package(absl REQUIRED)
find_package(CLI11 2.1 REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED CONFIG)
find_package(PNG REQUIRED)

# A part of the program, from the sources in `folder`. Each is one translation unit, because the
# headers that its files share take far longer to compile than the files do.
function(flownav_add_service_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(flownav_${folder} STATIC ${sources})
  flownav_configure(flownav_${folder})
  target_link_libraries(flownav_${folder} PUBLIC flownav::flownav absl::str_format absl::strings)
  set_target_properties(flownav_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

flownav_add_service_library(commands)
target_link_libraries(flownav_commands PUBLIC flownav::formats flownav::world3d flownav_picture
                      nlohmann_json::nlohmann_json)

flownav_add_service_library(picture)
target_link_libraries(flownav_picture PRIVATE PNG::PNG)

add_subdirectory(http)

flownav_add_service_library(program)
target_link_libraries(flownav_program PUBLIC flownav_commands flownav_picture
                      PRIVATE flownav_http flownav::tbb CLI11::CLI11)

# These only pass work on to the libraries, and full optimisation doubles the wait for a first build.
if(NOT MSVC)
  target_compile_options(flownav_commands PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  target_compile_options(flownav_program PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

add_executable(flownav main.cc)
flownav_configure(flownav)
target_link_libraries(flownav PRIVATE flownav_program)
set_target_properties(flownav PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${flownav_BINARY_DIR})
