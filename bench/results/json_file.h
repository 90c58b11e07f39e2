// Results as a JSON file. docs/benchmarks.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "bench/results/results.h"

namespace flownav::bench {

std::string FormatResults(const Results& results);

// Errors name `file`, and the line or the key. Keys that it does not know are passed over.
absl::StatusOr<Results> ParseResults(std::string_view text, std::string_view file);

}  // namespace flownav::bench
