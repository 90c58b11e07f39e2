#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "nav/service/program/console.h"

namespace flownav::bench {

// Shows how far a run has come: on a terminal as one line that changes, and in a log as a line for
// each job.
class Progress {
 public:
  Progress(const service::Console& console, size_t jobs) : console_(console), jobs_(jobs) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { Wipe(); }

  void StartJob(const std::string& name);
  void ShowStage(std::string_view stage) const;
  // A line that stays.
  void Say(const std::string& text) const;

  double seconds() const;

 private:
  std::string Line() const;
  void Wipe() const;

  const service::Console& console_;
  const size_t jobs_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  size_t started_ = 0;
  std::string job_;
};

}  // namespace flownav::bench
