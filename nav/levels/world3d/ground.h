// The walkable level: the top of the highest ground solid at each point, or y = 0 where there is
// none. It is made of flat convex patches, which are worked out for an area when it is asked for.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "nav/levels/world3d/lattice.h"
#include "nav/levels/world3d/plan_geometry.h"
#include "nav/levels/world3d/solid.h"

namespace flownav::world3d {

struct Patch {
  Outline outline;  // It lies in the plane, and has a positive Turn.
  Plane plane;
};
using PatchVisitor = absl::FunctionRef<void(const Patch&)>;

// What it gives depends only on the solids that it holds. The order in which it does is not fixed.
class Ground {
 public:
  explicit Ground(const GridGeometry& grid) : lattice_(grid) {}

  const Lattice& lattice() const { return lattice_; }
  PlanIndex& solids() { return solids_; }
  const PlanIndex& solids() const { return solids_; }

  Plane PlaneAt(const Point& point) const;
  // Patches that cover `area`. Where two solids are equally high, they may overlap.
  void ForEachPatch(const Bounds& area, PatchVisitor visit) const;
  // Those of them that are not level.
  void ForEachSlope(const Bounds& area, PatchVisitor visit) const;
  // The rims whose bounds touch `area`, sorted. The height jumps nowhere else.
  std::vector<Segment> RimsIn(const Bounds& area) const;

 private:
  std::vector<const Solid*> SolidsIn(const Bounds& area) const;
  void ForEachTop(const Bounds& area, bool level_too, PatchVisitor visit) const;
  void ForEachBare(const Bounds& area, PatchVisitor visit) const;
  bool Covers(const Point& point) const;

  Lattice lattice_;
  PlanIndex solids_;
};

}  // namespace flownav::world3d
