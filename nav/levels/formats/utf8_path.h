// The names in map files and in messages are UTF-8. MSVC would take a plain string for one in the
// system's code page, so a name becomes a path, and a path a name, only through these.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace flownav::formats {

inline std::filesystem::path PathOf(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

inline std::string NameOfPath(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

// With / between its parts, on every system.
inline std::string GenericNameOfPath(const std::filesystem::path& path) {
  const std::u8string name = path.generic_u8string();
  return {name.begin(), name.end()};
}

}  // namespace flownav::formats
