// One simple piece of a collider, in its place in the world.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "nav/levels/world3d/plan_geometry.h"
#include "nav/levels/world3d/space.h"

namespace flownav::world3d {

using Corners = std::array<uint32_t, 3>;

// All within `radius` of a segment: a capsule or a sphere.
struct Round {
  Segment core = {};
  double radius = 0;
};

// A heightfield, whose triangles are made as they are asked for.
struct Relief {
  int rows = 0;
  int columns = 0;
  std::vector<float> heights = {};
  Point first = {};   // Where a first height of 0 would be.
  Point across = {};  // To the next column.
  Point down = {};    // To the next row.
  double rise = 1;

  Point At(int column, int row) const;
};

struct Solid {
  enum class Kind : uint8_t {
    kRound,
    kConvex,
    kWound,    // Watertight, and all its triangles wind one way.
    kUnwound,  // Watertight, but they do not.
    kSheet,
    kRelief,
  };

  // Those whose bounds touch `area` in plan, and maybe more, in no fixed order.
  void ForEachTriangle(const Bounds& area, absl::FunctionRef<void(const Triangle&)> visit) const;
  // Whether a point that is not on its surface is inside. Only for those that are watertight.
  bool Encloses(const Point& point) const;

  bool watertight() const {
    return kind == Kind::kConvex || kind == Kind::kWound || kind == Kind::kUnwound;
  }
  // A height within this of a limit is at the limit.
  double height_slack() const { return 2 * kFewRoundings * bounds.Magnitude(kY); }

  Kind kind = Kind::kSheet;
  Bounds bounds = {};  // Of its surface: a relief goes on below.
  bool fills_bounds = false;
  Round round = {};
  Relief relief = {};
  std::vector<Triangle> triangles = {};
  std::unique_ptr<PlanIndex> index = {};  // Of `triangles`, if there are many.
  std::vector<Segment> rims = {};         // For ground: where its top ends, so a ledge may be.
  std::unique_ptr<PlanIndex> rim_index = {};
  ColliderId owner = {};
};

}  // namespace flownav::world3d
