cmake_minimum_required(VERSION 3.22)

file(STRINGS include/flownav/version.h version_line REGEX "kVersion = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(flownav VERSION ${version} LANGUAGES CXX
        DESCRIPTION "The navigation backend for real-time strategy games")

option(FLOWNAV_BUILD_PROGRAM "Build the flownav program" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_BUILD_BENCH "Build flownav_bench" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(nav)
# These cannot share a translation unit: Highway compiles the kernel once for each instruction set,
# and the graph headers of the reference solver break Boost's disjoint sets.
set_source_files_properties(nav/fields/reference.cc nav/fields/sweep_kernel.cc
                            TARGET_DIRECTORY flownav_core PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_subdirectory(profiles/formats)
if(FLOWNAV_BUILD_PROGRAM)
  add_subdirectory(nav/service)
endif()
if(FLOWNAV_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(FLOWNAV_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/package)
endif()
if(FLOWNAV_INSTALL)
  include(cmake/Install.cmake)
endif()
