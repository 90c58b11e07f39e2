find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(formats_test SOURCES ${sources}
                 LIBRARIES flownav::formats flownav_test_support absl::str_format absl::strings
                           PNG::PNG ZLIB::ZLIB)
