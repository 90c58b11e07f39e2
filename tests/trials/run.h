// What flownav_trials does, once its command line is read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace flownav::trials {

struct RunOptions {
  std::string kind;  // Empty for all.
  int count = 10'000;
  uint64_t seed = 1;
  int jobs = 0;  // Zero for one on each core.
  std::string out;
  int keep = 3;
  std::optional<int> trial;
  std::optional<int> unit;
};

std::vector<std::string> KindNames();

// Prints to standard output, and returns the exit status: 1 for a failure, 2 if it could not run.
int Run(const RunOptions& options);

}  // namespace flownav::trials
