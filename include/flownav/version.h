#pragma once

#include <string_view>

namespace flownav {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace flownav
