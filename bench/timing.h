// Timing. A benchmark runs flownav and its peer in turn and reports the ratio, because a busy
// machine slows both alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/status.h"

namespace flownav::bench {

// For calls that cannot fail in a sound scene.
inline void Require(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(std::string(status.message()));
}

// Seconds since some fixed moment.
using Clock = double (*)();
inline double WallClock() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}
// It stands still while other programs have the processor, and counts every thread of this one.
inline double ProcessorClock() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

template <class Work>
double Seconds(const Work& work, Clock clock = WallClock) {
  const double start = clock();
  work();
  return clock() - start;
}

// Runs two jobs that share nothing on two plain threads. What that gains is about the most that
// the machine has to give: far under 2 when its cores are hyperthreads of one, or busy.
template <class First, class Second>
double SecondsSideBySide(const First& first, const Second& second) {
  return Seconds([&] {
    std::thread other(first);
    second();
    other.join();
  });
}

// `values` must not be empty.
inline double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace flownav::bench
