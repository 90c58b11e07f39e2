// The files of nav/service/sandbox, which embed.cmake builds into the program.
#pragma once

#include <optional>
#include <string_view>

namespace flownav::service {

std::optional<std::string_view> FindAsset(std::string_view name);

}  // namespace flownav::service
