find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(hwy 1.0 REQUIRED CONFIG)
find_package(spdlog REQUIRED)

# Parsing GoogleTest and the standard library is most of the time that a test file takes to
# compile, so each program is one translation unit. Names in anonymous namespaces must therefore
# differ across the files of a program.
option(FLOWNAV_UNITY_TESTS "Compile each test program as one translation unit" ON)

# Test code gains little from the optimiser, which would double its compile time.
function(flownav_configure_test target optimisation)
  flownav_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FLOWNAV_UNITY_TESTS}
                        UNITY_BUILD_BATCH_SIZE 0)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE ${optimisation})
  endif()
endfunction()

# flownav_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [LABELS <label>...])
#
# A GoogleTest program, linked to the core library, and its CTest entries. LABELS go to all of it.
# A suite may also take a label by the end of its name:
#
#   ...DataTest   `data` and `slow`: reads the maps in $FLOWNAV_DATA, and skips when that is unset
#   ...SlowTest   `slow`: too slow to run under sanitizers
function(flownav_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(${name} ${arg_SOURCES})
  flownav_configure_test(${name} -O0)
  target_link_libraries(${name} PRIVATE flownav::flownav GTest::gmock GTest::gtest_main
                        ${arg_LIBRARIES})

  set(text "")
  foreach(source IN LISTS arg_SOURCES)
    file(READ ${source} source_text)
    string(APPEND text "${source_text}")
  endforeach()

  add_test(NAME ${name} COMMAND ${name} --gtest_filter=-*DataTest.*:*SlowTest.*)
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}")
  if(text MATCHES "SlowTest,")
    add_test(NAME ${name}.slow COMMAND ${name} --gtest_filter=*SlowTest.*)
    set_tests_properties(${name}.slow PROPERTIES LABELS "slow;${arg_LABELS}")
  endif()
  if(text MATCHES "DataTest,")
    add_test(NAME ${name}.data COMMAND ${name} --gtest_filter=*DataTest.*)
    set_tests_properties(${name}.data PROPERTIES LABELS "data;slow;${arg_LABELS}"
                         SKIP_REGULAR_EXPRESSION "FLOWNAV_DATA is (not set|unset)")
  endif()
endfunction()

if(FLOWNAV_PORTABLE_TESTS_ONLY)
  add_subdirectory(support)
  add_subdirectory(portable)
  return()
endif()

foreach(folder support profiles/grid profiles/footprints nav/levels/formats nav/levels/streaming
        nav/levels/world3d nav/fields nav/service nav/http nav/agents nav/sensors nav/state
        nav/bindings/c limits bench fuzz)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(../docs/examples examples)
