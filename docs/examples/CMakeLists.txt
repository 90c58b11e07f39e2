add_executable(game_loop game_loop.cc)
flownav_configure(game_loop)
target_link_libraries(game_loop PRIVATE flownav::flownav)

add_test(NAME example.game_loop COMMAND game_loop)
set_tests_properties(example.game_loop PROPERTIES PASS_REGULAR_EXPRESSION "all 20 arrived")
