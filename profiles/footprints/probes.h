// What a point, a ray and a moving disc find of one piece of a shape.
#pragma once

#include <vector>

#include "profiles/footprints/pieces.h"

namespace flownav::internal {

// `point` itself if it is inside.
Vec2d NearestPoint(const Piece& piece, Vec2d point);

struct Impact {
  double t = kEndless;  // Endless for none.
  Vec2d normal = {};    // Of any length, against the ray. Zero where the ray only runs into an end.
};
// The first point of `ray` that is in the piece or on its edge.
Impact FirstImpact(const Piece& piece, const Segment& ray);

// Adds the stretches of `path` over which a disc on it overlaps the piece. They may overlap too.
void AddPassages(const Piece& piece, const Segment& path, double radius,
                 std::vector<Stretch>& passages);

// Puts those from index `first` on in the order in which they begin.
void SortStretches(std::vector<Stretch>& stretches, size_t first = 0);

}  // namespace flownav::internal
