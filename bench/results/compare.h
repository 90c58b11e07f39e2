// What changed between two runs.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bench/results/results.h"

namespace flownav::bench {

struct Change {
  std::string what = {};
  std::string where = {};
  double before = 0;
  double after = 0;
  double worse_by = 1;  // A factor: under 1 is better.
};

struct Comparison {
  std::vector<Change> changes = {};     // For all that both runs measured.
  std::vector<std::string> notes = {};  // Such as another machine.
  std::vector<std::string> wrong = {};  // Failed checks, and hashes that differ.
};

// Returns InvalidArgument for runs that did different work under the same names, or none alike.
absl::StatusOr<Comparison> Compare(const Results& before, const Results& after);

// Lists the changes of at least `percent`, after the mean change of each kind.
void Print(const Comparison& comparison, double percent, std::ostream& out);

}  // namespace flownav::bench
