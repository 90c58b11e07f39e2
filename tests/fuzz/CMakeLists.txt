if(NOT FLOWNAV_BUILD_PROGRAM)
  return()
endif()
find_package(ZLIB REQUIRED)

option(FLOWNAV_LIBFUZZER "Build flownav_fuzz, which needs Clang; see the fuzz preset" OFF)

# The rest of the program, with CLI11, would take as long again to instrument.
add_library(flownav_fuzz_targets STATIC checks.cc commands.cc long_work.cc maps.cc parts.cc
            places.cc saves.cc service.cc targets.cc ../../nav/service/program/place_syntax.cc)
flownav_configure_test(flownav_fuzz_targets -O0)
target_link_libraries(flownav_fuzz_targets PRIVATE flownav_http flownav_test_paths ZLIB::ZLIB)

flownav_add_test(fuzz_replay_test SOURCES replay_test.cc
                 LIBRARIES flownav_fuzz_targets flownav_commands)

# Any compiler builds these, so that they are checked and linted with the rest.
add_library(flownav_fuzz_hooks OBJECT main.cc mutate.cc)
flownav_configure_test(flownav_fuzz_hooks -O1)

if(FLOWNAV_LIBFUZZER)
  add_executable(flownav_fuzz $<TARGET_OBJECTS:flownav_fuzz_hooks>)
  # Of the copies of a template the linker keeps the first, and those of flownav_http are slow.
  foreach(target fuzz_targets commands formats core)
    target_link_libraries(flownav_fuzz PRIVATE $<TARGET_FILE:flownav_${target}>)
  endforeach()
  target_link_libraries(flownav_fuzz PRIVATE flownav_fuzz_targets)
  target_link_options(flownav_fuzz PRIVATE -fsanitize=fuzzer)
  # Tracing comparisons helps to guess the numbers of a binary file, and makes all else far slower.
  foreach(target core formats commands picture fuzz_targets)
    target_compile_options(flownav_${target} PRIVATE -O1
                           -fno-sanitize-coverage=trace-cmp,stack-depth)
  endforeach()
  set_source_files_properties(
    ${flownav_BINARY_DIR}/nav/CMakeFiles/flownav_core.dir/Unity/unity_corestate_cxx.cxx
    TARGET_DIRECTORY flownav_core PROPERTIES COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
  # The search gains nothing from the paths through its own mutations.
  target_compile_options(flownav_fuzz_hooks PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
