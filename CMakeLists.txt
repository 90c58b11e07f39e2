cmake_minimum_required(VERSION 3.22)

file(STRINGS include/flownav/version.h version_line REGEX "kVersion = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(flownav VERSION ${version} LANGUAGES CXX
        DESCRIPTION "The navigation backend for real-time strategy games")

option(FLOWNAV_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(FLOWNAV_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Parts.cmake)
include(cmake/QuickRebuilds.cmake)
include(cmake/Targets.cmake)

# The folders under nav/ that make the core library. One that does not exist adds nothing.
set(flownav_core_folders fields routes crowd orders sensors vision state)

add_subdirectory(nav)
if(FLOWNAV_BUILD_FORMATS)
  add_subdirectory(nav/levels/formats)
endif()
if(FLOWNAV_BUILD_WORLD3D)
  add_subdirectory(nav/levels/world3d)
endif()
if(FLOWNAV_BUILD_C)
  add_subdirectory(nav/bindings/c)
endif()
if(FLOWNAV_BUILD_PROGRAM)
  add_subdirectory(nav/service)
endif()
if(FLOWNAV_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(FLOWNAV_BUILD_TESTS)
  enable_language(C)  # For the programs that use the C API.
  find_package(Python3 3.9 REQUIRED)
  enable_testing()
  add_subdirectory(tests)
endif()
if(FLOWNAV_INSTALL)
  include(cmake/Install.cmake)
endif()
