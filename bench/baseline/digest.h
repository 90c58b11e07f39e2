// How programs from one compiler tell that they have the same field. The hash in bench/hash.h will
// not do, since it is flownav's own and may differ between versions.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace flownav::bench {

inline std::string_view BytesOf(const std::vector<float>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)};
}

inline std::string DigestOf(const std::vector<float>& distances) {
  return std::to_string(std::hash<std::string_view>()(BytesOf(distances)));
}

}  // namespace flownav::bench
