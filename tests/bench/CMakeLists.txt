if(NOT FLOWNAV_BUILD_BENCH)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(bench_test SOURCES ${sources} LIBRARIES flownav_bench_program)
