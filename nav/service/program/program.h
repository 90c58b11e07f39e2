// The flownav program: its command line, and its exit status.
#pragma once

#include <string>
#include <vector>

#include "nav/service/program/console.h"

namespace flownav::service {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;  // A bad file or value, a failed command, or a mismatch.
inline constexpr int kExitUsage = 2;    // The command line does not parse.

// `arguments` do not include the program's name.
int RunProgram(std::vector<std::string> arguments, const Console& console);

}  // namespace flownav::service
