// Collects the figures of a run, and closes it with a table of them beside their targets.
#pragma once

#include <benchmark/benchmark.h>

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

// One line of the table.
struct Figure {
  enum Better { kHigher, kLower };
  enum Judged { kByMean, kByWorst };

  std::string label = {};
  Better better = kHigher;
  Judged judged = kByMean;
  std::optional<double> target = {};
};

class Summary {
 public:
  // Adds the value that one map or scene gave to the line of `figure`.
  void Record(const Figure& figure, const std::string& where, double value);
  // Stops a benchmark whose answers are wrong. The program then exits with 1.
  void Fail(benchmark::State& state, const std::string& message);

  bool failed() const { return !failures_.empty(); }
  void Print(std::ostream& out) const;

 private:
  struct Value {
    std::string where;
    double value;
  };
  struct Line {
    Figure figure;
    std::vector<Value> values;
  };

  std::vector<Line> lines_;
  std::vector<std::string> failures_;
};

// The vector instructions that solve fields on this machine.
std::string InstructionSet();

}  // namespace flownav::bench
