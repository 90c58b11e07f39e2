file(GLOB sources CONFIGURE_DEPENDS support/*.cc)
add_library(flownav_agent_test_support STATIC ${sources})
# The invariants loop over every agent at every tick.
flownav_configure_test(flownav_agent_test_support -O1)
target_link_libraries(flownav_agent_test_support PUBLIC flownav_test_support)

flownav_add_test(crowd_test
  SOURCES march_test.cc passing_cases_test.cc route_cases_test.cc settling_cases_test.cc
  LIBRARIES flownav_agent_test_support flownav::formats)

flownav_add_test(armies_test SOURCES formation_test.cc making_way_test.cc traffic_test.cc
                 LIBRARIES flownav_agent_test_support)
flownav_add_test(combat_test SOURCES breach_test.cc loop_test.cc pursuit_test.cc range_test.cc
                 LIBRARIES flownav_agent_test_support)
flownav_add_test(agents_test
  SOURCES access_test.cc events_test.cc follow_test.cc goals_test.cc many_parts_test.cc
          motion_test.cc orders_test.cc roster_test.cc walls_test.cc yielding_test.cc
  LIBRARIES flownav_agent_test_support)

flownav_add_test(allocation_test SOURCES allocation_test.cc LIBRARIES flownav_agent_test_support)

flownav_add_test(lockstep_test
  SOURCES bad_input_test.cc golden_test.cc kernel_test.cc lockstep_test.cc threads_test.cc
  LIBRARIES flownav_agent_test_support hwy::hwy)
# It takes the longest, so it starts first.
set_tests_properties(lockstep_test PROPERTIES COST 1000)

flownav_add_test(soak_test SOURCES soak_test.cc LIBRARIES flownav_test_support LABELS release)

flownav_add_test(agent_calls_test
  SOURCES cargo_test.cc facing_test.cc free_spots_test.cc mass_test.cc speed_and_order_test.cc
  LIBRARIES flownav_agent_test_support)

flownav_add_test(true_states_test SOURCES true_group_states_test.cc true_states_test.cc
                 LIBRARIES flownav_agent_test_support flownav::formats)

flownav_add_test(rides_test SOURCES link_trials_test.cc rides_test.cc
                 LIBRARIES flownav_agent_test_support)
