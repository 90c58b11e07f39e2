flownav_add_test(vision_test SOURCES fog_test.cc model_test.cc LIBRARIES flownav_test_support)
