#pragma once

#include <cstddef>
#include <mutex>
#include <string>

#include "nav/service/program/console.h"

namespace flownav::service {

// Shows how far a job has come, and wipes itself at the end. It draws only on a terminal, so that
// logs stay clean.
class ProgressBar {
 public:
  ProgressBar(const Console& console, std::string label, size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // One more step is done. Any thread may call it.
  void Advance();

 private:
  void Draw();

  const Console& console_;
  const std::string label_;
  const size_t total_;
  std::mutex mutex_;
  size_t done_ = 0;
};

}  // namespace flownav::service
