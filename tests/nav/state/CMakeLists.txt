file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(state_test SOURCES ${sources} LIBRARIES flownav_test_support)
target_compile_definitions(state_test PRIVATE FLOWNAV_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
