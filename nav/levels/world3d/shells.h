// How the triangles of a mesh hang together.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "flownav/world3d/collider.h"
#include "nav/levels/world3d/solid.h"

namespace flownav::world3d {

struct Shell {
  Solid::Kind kind = Solid::Kind::kSheet;
  std::vector<Corners> triangles = {};
};

// Each watertight piece of a valid mesh, and last one sheet of all the rest. Vertices at one place
// get one index.
std::vector<Shell> SplitIntoShells(const MeshCollider& mesh);

// The edges at which the surface, seen from above, does not go on.
std::vector<Segment> RimsOf(absl::Span<const Point> vertices, absl::Span<const Corners> triangles);

}  // namespace flownav::world3d
