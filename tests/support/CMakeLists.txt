file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(flownav_test_support STATIC ${sources})
# The oracles loop over every cell, so unlike the tests they repay optimising.
flownav_configure_test(flownav_test_support -O1)
target_link_libraries(flownav_test_support PUBLIC flownav::flownav GTest::gmock Threads::Threads)
