flownav_add_test(streaming_test
  SOURCES export_cells_test.cc export_shapes_test.cc materials_test.cc streamer_rules_test.cc
          streamer_state_test.cc streamer_test.cc
  LIBRARIES flownav_test_support)
