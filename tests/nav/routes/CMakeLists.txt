flownav_add_test(routes_test
  SOURCES breach_ground_test.cc doubts_test.cc find_path_test.cc marches_test.cc
          reach_places_test.cc schedule_test.cc
  LIBRARIES flownav_agent_test_support hwy::hwy)
