flownav_add_test(grid_test
  SOURCES edit_rules_test.cc edits_test.cc geometry_test.cc grid_profile_test.cc layers_test.cc
          profile_rules_test.cc
  LIBRARIES flownav_test_support)
