file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(state_test SOURCES ${sources} LIBRARIES flownav_test_support)
