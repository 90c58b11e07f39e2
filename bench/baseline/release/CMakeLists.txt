# A project of its own, which builds today's driver against 0.1.0. The release comes from
# the repository's history.
cmake_minimum_required(VERSION 3.22)
project(flownav_baseline LANGUAGES CXX)

set(commit 87c02a56d56d631a64aac864a64ea3413c132f4d)
cmake_path(SET checkout NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(release ${PROJECT_BINARY_DIR}/source)

# Without its own bench/, so that every scene is today's.
execute_process(COMMAND git -C ${checkout} archive --output=${release}.tar ${commit}
                        CMakeLists.txt cmake include nav profiles
                RESULT_VARIABLE failure ERROR_VARIABLE complaint)
if(failure)
  message(FATAL_ERROR "The baseline is commit ${commit}, and git cannot read it from the history of "
                      "${checkout}. Use a full clone; in a shallow one, run: git fetch --unshallow\n"
                      "git: ${failure}: ${complaint}")
endif()
file(ARCHIVE_EXTRACT INPUT ${release}.tar DESTINATION ${release})

foreach(part FORMATS WORLD3D TBB C)
  set(FLOWNAV_BUILD_${part} OFF)
endforeach()
add_subdirectory(${release} flownav)

include(../driver.cmake)
