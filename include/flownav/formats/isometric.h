// Between the world of an isometric map and its picture. Link flownav::formats.
#pragma once

#include "flownav/geometry.h"

namespace flownav::formats {

// An isometric map navigates in logical positions, where each tile is a square of side
// `tile_height`: x runs down and right on screen, and y down and left. Screen positions are pixels.
struct IsometricProjection {
  float tile_width = 2;  // Of a tile's diamond on screen. Both are above 0.
  float tile_height = 1;
  Vec2 origin = {};  // Where logical (0, 0), the top corner of the first tile, is on screen.

  friend bool operator==(const IsometricProjection&, const IsometricProjection&) = default;

  Vec2 ToScreen(Vec2 logical) const;
  Vec2 ToLogical(Vec2 screen) const;
};

}  // namespace flownav::formats
