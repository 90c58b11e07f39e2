flownav_add_test(sensors_test
  SOURCES events_test.cc model_test.cc nearest_test.cc push_groups_test.cc
  LIBRARIES flownav_test_support)
