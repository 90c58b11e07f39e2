// Keeps a search from spending its time on single inputs.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace flownav::fuzz {

// Whether a command, or a request that holds some, asks for work that is allowed, but long. What
// is past a limit is let through, since it must be refused at once.
bool AsksForLongWork(const nlohmann::json& request);

}  // namespace flownav::fuzz
