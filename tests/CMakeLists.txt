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

set(program "")
if(FLOWNAV_BUILD_PROGRAM)
  set(program $<TARGET_FILE:flownav>)
endif()
set(paths ${CMAKE_CURRENT_BINARY_DIR}/paths$<CONFIG>.cc)
file(GENERATE OUTPUT ${paths} CONTENT "#include \"tests/support/paths.h\"
const char* flownav::test::SourceFolder() { return \"${flownav_SOURCE_DIR}\"; }
const char* flownav::test::ProgramPath() { return \"${program}\"; }
")
add_library(flownav_test_paths STATIC ${paths})
flownav_configure(flownav_test_paths)
set_target_properties(flownav_test_paths PROPERTIES UNITY_BUILD OFF)

# The programs whose tests have the label `core`.
add_custom_target(core_tests)

# flownav_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [LABELS <label>...])
#
# A GoogleTest program, linked to the core library, and its CTest entries. LABELS go to all of it.
# A suite may also take a label by the end of its name:
#
#   ...DataTest   `data` and `slow`: reads the maps in $FLOWNAV_DATA, and skips when that is unset
#   ...SlowTest   `slow`: too slow for sanitizers and for `./dev check`
#
# The label `release` is for what is too slow for `./dev test`. The label `core` goes by itself to
# the programs in the folders of the core library, and to those of its agents.
function(flownav_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(${name} ${arg_SOURCES})
  flownav_configure_test(${name} -O0)
  target_link_libraries(${name} PRIVATE flownav::flownav GTest::gmock GTest::gtest_main
                        flownav_test_paths ${arg_LIBRARIES})

  file(RELATIVE_PATH folder ${flownav_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  list(JOIN flownav_core_folders "|" core_folders)
  if(folder MATCHES "^(profiles|nav/(agents|${core_folders}))(/|$)" AND NOT release IN_LIST arg_LABELS)
    list(APPEND arg_LABELS core)
    add_dependencies(core_tests ${name})
  endif()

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

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt
     profiles/*/CMakeLists.txt nav/*/CMakeLists.txt nav/*/*/CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM folders portable)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(../docs/examples examples)
