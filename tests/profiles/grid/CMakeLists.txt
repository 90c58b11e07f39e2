flownav_add_test(grid_test
  SOURCES geometry_test.cc grid_profile_test.cc profile_rules_test.cc
  LIBRARIES flownav_test_support)
