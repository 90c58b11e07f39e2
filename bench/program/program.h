#pragma once

#include <string>
#include <vector>

#include "nav/service/program/console.h"

namespace flownav::bench {

// The whole of flownav_bench; `arguments` are those after its name. Returns 0, or 1 if a check
// failed, or 2 for an option or a file that it cannot use.
int RunBench(std::vector<std::string> arguments, const service::Console& console);

}  // namespace flownav::bench
