# flownav_driver, on whichever flownav::flownav the including project has. Both versions get their
# scenes from this one list, which may use only the API that both have.
find_package(absl REQUIRED)
cmake_path(SET scenes NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/..)
add_executable(flownav_driver ${scenes}/baseline/driver/main.cc ${scenes}/scenes/armies.cc
               ${scenes}/match/arena.cc ${scenes}/match/battlefield.cc ${scenes}/match/match.cc
               ${scenes}/match/players.cc)
flownav_configure(flownav_driver)
target_include_directories(flownav_driver PRIVATE ${scenes}/..)
target_link_libraries(flownav_driver PRIVATE flownav::flownav absl::str_format absl::strings)
set_target_properties(flownav_driver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
