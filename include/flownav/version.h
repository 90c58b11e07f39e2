#pragma once

#include <string_view>

namespace flownav {

inline constexpr std::string_view kVersion = "0.2.0";

// Rises with any release that changes a StateHash. Peers that differ in it cannot play together.
inline constexpr int kSimulationVersion = 2;

}  // namespace flownav
