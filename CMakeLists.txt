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
