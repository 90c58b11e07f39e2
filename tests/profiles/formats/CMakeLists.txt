file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(formats_test SOURCES ${sources} LIBRARIES flownav::formats absl::strings)
