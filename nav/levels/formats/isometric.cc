#include "flownav/formats/isometric.h"

namespace flownav::formats {

Vec2 IsometricProjection::ToScreen(Vec2 logical) const {
  const float x = (logical.x - logical.y) * tile_width / (2 * tile_height);
  return origin + Vec2{x, (logical.x + logical.y) / 2};
}

Vec2 IsometricProjection::ToLogical(Vec2 screen) const {
  const Vec2 from_top = screen - origin;
  const float lean = from_top.x * tile_height / tile_width;
  return {from_top.y + lean, from_top.y - lean};
}

}  // namespace flownav::formats
