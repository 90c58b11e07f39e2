flownav_add_test(solver_test
  SOURCES cases_test.cc direction_test.cc exactness_test.cc maps_test.cc mending_test.cc
          one_rule_test.cc reference_test.cc repair_test.cc trace_test.cc version_test.cc
  LIBRARIES flownav_test_support flownav::formats hwy::hwy)

flownav_add_test(fields_test
  SOURCES cache_test.cc goal_test.cc handle_test.cc lazy_test.cc logging_test.cc preview_test.cc
          regions_test.cc shaped_goal_test.cc threads_test.cc
  LIBRARIES flownav_test_support flownav::tbb spdlog::spdlog)

flownav_add_test(links_test SOURCES link_cases_test.cc link_model_test.cc
                 LIBRARIES flownav_test_support)
