file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(world3d_test SOURCES ${sources} LIBRARIES flownav::world3d flownav_test_support)
