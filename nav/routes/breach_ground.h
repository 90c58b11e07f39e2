// The ground as units see it who may break through obstacles. Those block nothing on it, and their
// nodes are priced instead.
//
// Breaking an obstacle costs the same however thick it is. So only the nodes at its faces have a
// price: half of its cost on the way in, and half on the way out.
#pragma once

#include <cstdint>
#include <optional>

#include "nav/fields/ground.h"

namespace flownav::internal {

// Which solid obstacles can be broken.
enum class Breakable : uint8_t { kWithACost, kAll };

// In cells, for one that has no breach cost. It is enough that a route breaks as few as it can,
// and not so much that looking for one floods the map.
inline constexpr float kUsualBreachCost = 256;

// It lasts only until the world changes.
class BreachGround final : private TerrainSource {
 public:
  BreachGround(Ground& plain, Breakable breakable)
      : plain_(plain), breakable_(breakable), ground_(plain, *this) {}

  Ground& ground() { return ground_; }
  // As a weight, or nothing if the footprint is not that of an obstacle that can be broken.
  std::optional<float> CostOf(const Footprint& footprint) const;

 private:
  TerrainPtr TerrainFor(Cell tile) override;

  Ground& plain_;
  Breakable breakable_;
  Ground ground_;
};

}  // namespace flownav::internal
