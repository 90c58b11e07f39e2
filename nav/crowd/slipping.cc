#include "nav/crowd/slipping.h"

#include <algorithm>

#include "nav/crowd/right_of_way.h"
#include "nav/crowd/tuning.h"
#include "nav/crowd/walls.h"

namespace flownav::internal {

// The way is measured at its cell, and at the open ones that touch it.
float RoomToPass(const Grid& grid, Cell at, float radius) {
  int narrowest = 4 * static_cast<int>(radius) + 16;
  ForEachCell(Grown(RectOf(at), 1), [&](Cell cell) {
    if (!grid.IsBlocked(cell)) narrowest = WidthOfWay(grid, cell, narrowest);
  });
  return std::max(static_cast<float>(narrowest) / 2 - radius, 1e-10f);
}

bool SlipsPast(const Body& mover, const Body& other) {
  if (other.radius <= mover.slips_over || !other.IsFriendOf(mover) || other.slot() == mover.target)
    return false;
  if (other.stance() != Stance::kMoving) return other.WouldMakeWayFor(mover);
  // One that stands and waits is in a queue at a plug.
  if (other.want == Vec2{}) return false;
  const Vec2 offset = other.at - mover.at;
  const bool meet =
      Dot(mover.want, offset) > 0 && (Dot(other.want, offset) < 0 || other.Has(Body::kBacks));
  if (mover.slips_over > 0) return meet && FileOf(mover) != FileOf(other);
  // Those who merge no longer meet when they are side by side, and would be pushed back.
  return meet || Length(offset) < (1 - kPress) * (mover.radius + other.radius);
}

}  // namespace flownav::internal
