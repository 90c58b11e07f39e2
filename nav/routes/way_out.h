// The way out for a unit that stands where it has no room, as after being built over.
//
// It may walk through what has landed on it, and through nothing else. So a building cannot push
// it through the wall beside it. Every leg of the way is clear for its disc, by passage.h, unless
// it could then never get out.
#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "nav/fields/ground.h"
#include "profiles/footprints/plane.h"

namespace flownav::internal {

// How far a way out is looked for, in cells. From deeper in, a unit makes for the nearest room.
inline constexpr int kDeepest = 24;

// The point that a unit at `from` should walk straight toward next. Lengths are in cells. Of the
// exits that are about as near, it takes one that `has_route`. Nothing if it has no way out.
//
// `old_walls` are the cells near it that were blocked when it last had room. If it never had, that
// is null, and it may walk through the obstacles and layers that it is in.
std::optional<Vec2d> FindWayOut(Ground& ground, Vec2d from, double radius,
                                const std::vector<CellRect>* old_walls,
                                absl::FunctionRef<bool(Cell node)> has_route);

}  // namespace flownav::internal
