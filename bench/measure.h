// Timing. A benchmark runs flownav and its peer in turn and reports the ratio, because a busy
// machine slows both alike.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "bench/timing.h"
#include "flownav/flow_field.h"

namespace flownav::bench {

inline std::string MetricName(Metric metric) {
  return metric == Metric::kOctile ? "octile" : "any_angle";
}

// Registers `body` to run a fixed number of rounds, so that every run measures the same cases.
// It gives flownav's own time to State::SetIterationTime.
template <class Body>
void AddBenchmark(const std::string& name, int rounds, Body body) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
  benchmark::RegisterBenchmark(name.c_str(), std::move(body))
      ->Iterations(rounds)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace flownav::bench
