// The maps that trials are played on: generated ones, and the public Moving AI maps.
#pragma once

#include <filesystem>
#include <vector>

#include "flownav/formats/moving_ai.h"
#include "tests/support/random.h"
#include "tests/trials/scene.h"

namespace flownav::trials {

struct PublicMap {
  std::filesystem::path file;
  formats::MovingAiMap map;
};

// Every .map file under `folder`, in the order of their paths.
absl::StatusOr<std::vector<PublicMap>> ReadPublicMaps(const std::filesystem::path& folder);

enum class MapChoice {
  kAny,
  kSmall,     // Never the whole of a public map, which is dear to survey after each edit.
  kOrdinary,  // Small, and with ways wide enough for groups.
  kWide,      // A patchwork of those, with long walls across it.
};

// With a cell size and an origin that are drawn too.
Map DrawMap(test::Random& random, MapChoice choice, const std::vector<PublicMap>& public_maps);

// In cells, of any shape that reaches about `reach` from `position`.
Obstacle DrawObstacle(test::Random& random, Vec2 position, float reach);

}  // namespace flownav::trials
