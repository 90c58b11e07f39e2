# A game with no C++. Its source is a copy of docs/examples/game_loop.c.
cmake_minimum_required(VERSION 3.22)
project(c_game LANGUAGES C)

if(FLOWNAV_URL)
  include(FetchContent)
  FetchContent_Declare(flownav GIT_REPOSITORY ${FLOWNAV_URL} GIT_TAG main)
  FetchContent_MakeAvailable(flownav)
else()
  find_package(flownav 0.1 REQUIRED)
endif()

add_executable(game game_loop.c)
target_link_libraries(game PRIVATE flownav::c)
add_custom_target(play COMMAND game)
