flownav_add_test(footprints_test
  SOURCES coverage_test.cc obstacles_test.cc
  LIBRARIES flownav_test_support)
