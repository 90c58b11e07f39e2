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

if(FLOWNAV_BUILD_PROGRAM)
  flownav_add_test(threads_test LABELS races
    SOURCES ../nav/bindings/c/threads_test.cc ../nav/http/threads_test.cc
            ../nav/http/running_service.cc
    LIBRARIES flownav::c flownav_http Threads::Threads)
endif()
