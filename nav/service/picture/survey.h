// A profile and a field, read at no finer a grain than a picture can show. The memory of a picture
// then follows its own size and not the map's.
#pragma once

#include <limits>
#include <vector>

#include "flownav/flow_field.h"
#include "flownav/grid_profile.h"
#include "nav/service/picture/layout.h"

namespace flownav::service {

// One cell, or a square of them when a pixel holds several.
struct Patch {
  float wall = 1;  // The share of its cells that are blocked.
  // The rest describe its first open cell.
  float terrain_cost = 1;
  float distance = std::numeric_limits<float>::infinity();
  SampleState state = SampleState::kUnavailable;
};

// The distances that the colours span: `count` bands, each a round number wide.
struct Bands {
  float width = 1;
  int count = 0;  // 0 when no cell has a route.
};

class Survey {
 public:
  Survey(const Layout& layout, const GridProfile& profile, FlowField& field);

  // `pixel` counts from the map's corner.
  const Patch& PatchAt(Vec2 pixel) const;
  // Interpolated between patches, but never through a wall. Its own patch must have a route.
  float DistanceAt(Vec2 pixel) const;

  Bands ChooseBands() const;

 private:
  const Patch& At(int x, int y) const;

  int cells_per_patch_;
  float patches_per_pixel_;
  int columns_;
  int rows_;
  std::vector<Patch> patches_;
};

}  // namespace flownav::service
