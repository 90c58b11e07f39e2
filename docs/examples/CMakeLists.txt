add_executable(game_loop game_loop.cc)
flownav_configure(game_loop)
target_link_libraries(game_loop PRIVATE flownav::flownav)

add_test(NAME example.game_loop COMMAND game_loop)
set_tests_properties(example.game_loop PROPERTIES PASS_REGULAR_EXPRESSION "all 20 arrived")

add_executable(skirmish skirmish.cc)
flownav_configure(skirmish)
target_link_libraries(skirmish PRIVATE flownav::flownav)

add_test(NAME example.skirmish COMMAND skirmish)
set_tests_properties(example.skirmish PROPERTIES PASS_REGULAR_EXPRESSION
                     "Blue attacks\n.* a wall falls\n.* the keep falls")

flownav_add_c_program(game_loop_c game_loop.c)
add_test(NAME example.game_loop_c COMMAND game_loop_c)

add_test(NAME example.find_route
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/find_route.py
                 $<TARGET_FILE:flownav_c>)
# Labelled because Python cannot load a library that was built with sanitizers.
set_tests_properties(example.find_route PROPERTIES LABELS slow PASS_REGULAR_EXPRESSION
                     "costs 16\\.[4-7]:\n\\(0.5, 0.5\\) -> .* -> \\(11.5, 4.5\\)\n.* is stale")
