# The tests that are worth running again from another compiler, on another processor or under
# ThreadSanitizer, gathered so that little has to be built for them.
file(GLOB agent_support CONFIGURE_DEPENDS ../nav/agents/support/*.cc)
flownav_add_test(core_test
  SOURCES ../nav/agents/golden_test.cc ../nav/agents/kernel_test.cc ../nav/agents/threads_test.cc
          ../nav/fields/exactness_test.cc ../nav/state/fixture_test.cc ${agent_support}
  LIBRARIES flownav_test_support hwy::hwy)

add_test(NAME core_threads COMMAND core_test --gtest_filter=Golden.*:GameOnThreads.*)
set_tests_properties(core_threads PROPERTIES LABELS races)
# Nearly all of the time is spent in the core, so the rest is not worth optimising.
target_compile_options(flownav_core PRIVATE $<$<CONFIG:Debug>:-O1>)

# The golden battle alone, for the platforms of the packages.
add_executable(golden_test EXCLUDE_FROM_ALL ../nav/agents/golden_test.cc ${agent_support})
flownav_configure_test(golden_test -O0)
target_link_libraries(golden_test PRIVATE flownav_test_support GTest::gtest_main hwy::hwy)

if(FLOWNAV_BUILD_PROGRAM)
  flownav_add_test(threads_test LABELS races
    SOURCES ../nav/bindings/c/threads_test.cc ../nav/http/threads_test.cc
            ../nav/http/running_service.cc
    LIBRARIES flownav::c flownav_http Threads::Threads)
endif()
