if(NOT FLOWNAV_BUILD_PROGRAM)
  return()
endif()
find_package(ZLIB REQUIRED)

option(FLOWNAV_LIBFUZZER "Build flownav_fuzz, which needs Clang; see the fuzz preset" OFF)

add_library(flownav_fuzz_targets STATIC checks.cc commands.cc maps.cc parts.cc saves.cc targets.cc)
flownav_configure_test(flownav_fuzz_targets -O0)
target_compile_definitions(flownav_fuzz_targets PRIVATE
                           FLOWNAV_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(flownav_fuzz_targets PRIVATE flownav_commands ZLIB::ZLIB)

flownav_add_test(fuzz_replay_test SOURCES replay_test.cc LIBRARIES flownav_fuzz_targets)

# Any compiler builds these, so that they are checked and linted with the rest.
add_library(flownav_fuzz_hooks OBJECT main.cc mutate.cc)
flownav_configure_test(flownav_fuzz_hooks -O1)

if(FLOWNAV_LIBFUZZER)
  add_executable(flownav_fuzz $<TARGET_OBJECTS:flownav_fuzz_hooks>)
  target_link_libraries(flownav_fuzz PRIVATE flownav_fuzz_targets)
  target_link_options(flownav_fuzz PRIVATE -fsanitize=fuzzer)
  # The search gains nothing from the paths through its own code.
  target_compile_options(flownav_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(flownav_fuzz_hooks PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
