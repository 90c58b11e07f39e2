find_package(CLI11 2.1 REQUIRED CONFIG)

# The oracle looks at every tick of every trip, so it repays optimising.
add_library(flownav_trials_oracle STATIC
  combat_checks.cc ground.cc motion_checks.cc oracle.cc outcome_checks.cc stage.cc survey.cc timing.cc)
flownav_configure_test(flownav_trials_oracle -O2)
target_link_libraries(flownav_trials_oracle PUBLIC flownav::flownav absl::flat_hash_set
                      absl::inlined_vector absl::str_format absl::strings)

add_library(flownav_trials_scenes STATIC
  combat_scenes.cc dice.cc far_scenes.cc group_scenes.cc lone_scenes.cc maps.cc muster.cc player.cc
  run.cc scenario.cc summary.cc trial.cc)
flownav_configure_test(flownav_trials_scenes -O1)
target_link_libraries(flownav_trials_scenes PUBLIC flownav_trials_oracle flownav_test_support
                      flownav::formats)

add_executable(flownav_trials main.cc)
flownav_configure_test(flownav_trials -O0)
target_link_libraries(flownav_trials PRIVATE flownav_trials_scenes CLI11::CLI11)

flownav_add_test(trials_oracle_test SOURCES oracle_test.cc timing_test.cc
                 LIBRARIES flownav_trials_scenes)
if(FLOWNAV_BUILD_PROGRAM)
  add_test(NAME trials_replay_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/replay_test.sh
           $<TARGET_FILE:flownav_trials> $<TARGET_FILE:flownav>)
endif()

# About ten seconds of processor time.
add_test(NAME trials COMMAND flownav_trials --count 8000 --out ${CMAKE_CURRENT_BINARY_DIR}/failures)
set_tests_properties(trials PROPERTIES LABELS slow)

# Trials that keep a fault which needs a whole scene to show: tanks beside walls and mud, plugs and
# wedges in narrow ways, arrivals behind a wall or on mud, jams that pass for progress, groups that
# carry their own members off, a march that ends at the edge of the grid, and ways that open just
# before a unit gives up. Then units that circle a full ring, waver at the edge of mud, wait for
# bulky friends or fill one stretch of a rim, and formations in mazes. Then arches at doors, a stray
# that is recalled for ever, throngs that never rest or overlook room, vehicles that change sides
# while they turn, lanes that are laid for friends who only wait, and wide units that a corner keeps
# out of a short range. Then units that lean on a wall behind a mate, turn slowly in a throng or see
# their target past a plug; and those that are built over in range, in mud, twice, among rocks or
# where floats are coarse, or have their goal built over. Then targets that stand in mud or shift
# off a wall, and large units that pace between two walls. Then a throng
# that keeps a claim alive. Then formations that take mud for a short way, and members that lose
# their places behind a rock or at the edge of mud. A third number is a seed.
foreach(trial IN ITEMS lone:30221 lone:91900 group:117 group:396 group:663 group:856 group:892
                       group:998 group:1039 group:1098 group:1112 group:1284 group:1532
                       edits:1426 edits:2063
                       far_group:5 far_group:24 far_group:25 far_group:472 far_group:1186
                       group:9 group:196 group:473 far_group:181 crowd:434 crowd:822
                       crowd:850 crowd:1202 formation:104 formation:285 formation:840 formation:953
                       formation:960 formation:357 formation:736 crowd:426 crowd:615:4 crowd:752:4
                       volley:9 volley:96 volley:106 volley:167 volley:313 group:1122
                       lone:17630 lone:25930 volley:206 volley:422 volley:444 edits:8804
                       edits:10693 edits:16465 edits:10504 edits:34984 edits:14504 edits:37174
                       edits:5987 edits:25893 range:2490 range:3794 range:6873 chase:651 chase:870
                       far_group:97 formation:58 formation:1101 formation:2201 formation:2975
                       formation:3744 formation:7455)
  string(REGEX REPLACE ":([0-9]+):" ":\\1;--seed;" arguments ${trial})
  string(REPLACE ":" ";--trial;" arguments "${arguments}")
  string(REPLACE ":" "_" name ${trial})
  add_test(NAME trial_${name} COMMAND flownav_trials --kind ${arguments}
           --out ${CMAKE_CURRENT_BINARY_DIR}/replays)
  set_tests_properties(trial_${name} PROPERTIES LABELS slow)
endforeach()
