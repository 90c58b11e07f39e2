// What a run is asked to do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/maps/map.h"

namespace flownav::bench {

inline constexpr int kWholeMatchSeconds = 300;

struct MapFile {
  std::string name;
  // It is read when its turn comes, so that it is in no other measure of memory.
  std::function<Map()> read;
};

struct Plan {
  uint32_t seed = 1;
  std::vector<MapFile> files = {};
  std::vector<std::string> kinds = {};
  std::vector<int> sizes = {};
  std::vector<std::string> measures = {};
  std::vector<std::string> peers = {};
  bool every_size = false;  // Whether slow kinds of map go on past their usual sizes.
  bool full = false;        // Whether slow solvers do.
  int match_seconds = kWholeMatchSeconds;

  bool Measures(std::string_view name) const { return std::ranges::count(measures, name) > 0; }
  bool HasPeer(std::string_view flag) const { return std::ranges::count(peers, flag) > 0; }
};

}  // namespace flownav::bench
