// One convex thing that stops bodies.
#pragma once

#include <cstdint>
#include <optional>

#include "nav/levels/world3d/solid.h"

namespace flownav::world3d {

// How far up and down a wall of unbounded height goes. No body gets near it.
inline constexpr double kUnbounded = 1e30;

// What a barrier takes up of a line of travel.
struct Reach {
  Interval span;
  double gradient = 0;  // For travel along y: of the surface at `span.high`.
};

struct Barrier {
  enum class Kind : uint8_t {
    kBox,     // All of `bounds`.
    kRound,   // `round`.
    kHull,    // `hull`, with any dents filled.
    kFace,    // The triangle in `outline`.
    kColumn,  // The same, and all below it.
    kWall,    // All that is over or under `outline`.
  };

  static Barrier OfBox(const Bounds& box) { return {Kind::kBox, box}; }
  static Barrier OfRound(const Round& round);
  static Barrier OfHull(const Solid& hull);
  static Barrier OfOutline(Kind kind, const Outline& outline);

  // What it has in the endless tube that `box` sweeps along `axis`. Points of a top that are
  // within `skin` of the highest count as highest too.
  std::optional<Reach> Along(int axis, const Bounds& box, double skin) const;

  Kind kind = Kind::kBox;
  Bounds bounds = {};
  Round round = {};
  const Solid* hull = nullptr;
  Outline outline = {};
};

}  // namespace flownav::world3d
