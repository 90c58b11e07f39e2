// Finds the corners that one step of a route passes.
#pragma once

#include "nav/fields/ground.h"
#include "nav/fields/line.h"
#include "nav/routes/way.h"

namespace flownav::internal {

// Calls `add(Post)`, in the order in which they are passed, for the step from node `from`. The
// posts are placed relative to node `origin`. A flat stretch of wall has none: only its ends
// bend a route.
template <class Add>
void ForEachPost(WeightCursor& weights, Cell origin, Cell from, Cell step, Add add) {
  const float usual = kDearer * std::max(weights.At(from), weights.At(from + step));
  const auto post_at = [&](Cell twice_offset, int side, Post::Kind kind) {
    add(Post{static_cast<int8_t>(2 * (from.x - origin.x) + twice_offset.x),
             static_cast<int8_t>(2 * (from.y - origin.y) + twice_offset.y),
             static_cast<int8_t>(side), kind});
  };
  // The two nodes are the outer ones of the four round the corner.
  const auto post_between = [&](Cell one, Cell other, Cell twice_offset, int side) {
    const auto [least, most] = std::minmax({weights.At(from + one), weights.At(from + other)});
    if (most <= usual || least == most) return;
    post_at(twice_offset, side, most == kInfinity ? Post::kBlocked : Post::kDearGround);
  };

  if (step.x == 0 || step.y == 0) {
    for (const int side : {1, -1}) {
      const Cell aside{-step.y * side, step.x * side};
      post_between(aside, aside + step, aside + step, side);
    }
    return;
  }
  // Of the two nodes that a diagonal step passes between, this is the one on the right.
  const Cell right = step.x == step.y ? Cell{0, step.y} : Cell{step.x, 0};
  const Cell left{step.x - right.x, step.y - right.y};
  const Cell across{right.x - left.x, right.y - left.y};
  post_between({-left.x, -left.y}, across, across, 1);
  post_between({-right.x, -right.y}, {-across.x, -across.y}, {-across.x, -across.y}, -1);
  // A field charges nothing for those two, so a unit must not set foot on them if they are dear.
  if (weights.At(from + right) > usual) post_at(step, 1, Post::kCrossing);
  if (weights.At(from + left) > usual) post_at(step, -1, Post::kCrossing);
}

}  // namespace flownav::internal
