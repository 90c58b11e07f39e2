// Shares the time of a tick out among its phases, with one reading of the clock for each.
#pragma once

#include <chrono>
#include <utility>

#include "flownav/tick_times.h"

namespace flownav::internal {

class PhaseClock {
 public:
  void Start() {
    times_ = {};
    last_ = Clock::now();
  }
  // Gives `phase`, and a `part` of it, all the time since the last call.
  void Charge(double TickTimes::*phase, double TickTimes::*part = nullptr) {
    const Clock::time_point before = std::exchange(last_, Clock::now());
    const double seconds = std::chrono::duration<double>(last_ - before).count();
    times_.*phase += seconds;
    times_.total += seconds;
    if (part != nullptr) times_.*part += seconds;
  }

  const TickTimes& times() const { return times_; }

 private:
  using Clock = std::chrono::steady_clock;

  TickTimes times_;
  Clock::time_point last_;
};

}  // namespace flownav::internal
