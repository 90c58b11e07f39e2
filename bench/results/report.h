// Results as one HTML file, which has no script and loads nothing.
#pragma once

#include <string>

#include "bench/results/results.h"

namespace flownav::bench {

std::string FormatReport(const Results& results);

}  // namespace flownav::bench
