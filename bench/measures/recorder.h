// A run is a list of jobs, and each puts what it finds into the results through a Recorder.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "bench/results/quantities.h"
#include "bench/results/results.h"

namespace flownav::bench {

// Ends the job, and the program later exits with 1.
inline void Check(bool right, const std::string& otherwise) {
  if (!right) throw std::runtime_error(otherwise);
}

std::string FormatHash(uint64_t hash);

class Recorder {
 public:
  Recorder(Results& results, std::function<void(std::string_view)> show_stage)
      : results_(results), show_stage_(std::move(show_stage)) {}

  Results& results() { return results_; }

  // Tells the user what the job is doing.
  void Stage(std::string_view stage) const { show_stage_(stage); }
  void Measure(const Quantity& quantity, const std::string& map, int size, std::string_view subject,
               double value, size_t rounds, std::optional<uint64_t> hash = {});
  // Adds the value that one map or scene gave to the line of `figure`.
  void Record(const Figure& figure, const std::string& where, double value);
  void LeaveOut(std::string_view what, const std::string& why, const std::string& where = "");

 private:
  Results& results_;
  std::function<void(std::string_view)> show_stage_;
};

struct Job {
  std::string name;
  std::function<void(Recorder&)> run;
};

}  // namespace flownav::bench
