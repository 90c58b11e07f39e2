cmake_minimum_required(VERSION 3.22)

file(STRINGS include/flownav/version.h version_line REGEX "kVersion = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(flownav VERSION ${version} LANGUAGES CXX
        DESCRIPTION "The navigation backend for real-time strategy games")

option(FLOWNAV_BUILD_PROGRAM "Build the flownav program" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_BUILD_BENCH "Build flownav_bench" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(nav)
if(EXISTS ${PROJECT_SOURCE_DIR}/profiles/formats/CMakeLists.txt)
  add_subdirectory(profiles/formats)
endif()
if(FLOWNAV_BUILD_PROGRAM AND EXISTS ${PROJECT_SOURCE_DIR}/nav/service/CMakeLists.txt)
  add_subdirectory(nav/service)
endif()
if(FLOWNAV_BUILD_BENCH AND EXISTS ${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt)
  add_subdirectory(bench)
endif()
if(FLOWNAV_BUILD_TESTS AND EXISTS ${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt)
  enable_testing()
  add_subdirectory(tests)
endif()
