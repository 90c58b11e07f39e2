find_package(absl REQUIRED)
find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cc)
add_executable(flownav_bench ${bench_sources})
flownav_configure(flownav_bench)
target_link_libraries(flownav_bench PRIVATE flownav::flownav flownav::formats flownav::tbb
                      absl::str_format absl::strings benchmark::benchmark Boost::headers)
set_target_properties(flownav_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${flownav_BINARY_DIR}
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# In a large unit the compiler runs out of its budget for inlining, which would slow the peers.
set_source_files_properties(baselines.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
