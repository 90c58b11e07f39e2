#include "flownav/collision.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/pieces.h"
#include "profiles/footprints/rasterise.h"
#include "profiles/footprints/shape_work.h"
#include "profiles/grid/geometry.h"
#include "profiles/status_macros.h"

namespace flownav {

using internal::Frame;
using internal::Narrow;
using internal::Vec2d;
using internal::Widen;

Vec2 Rotated(Vec2 point, float angle) {
  constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
  if (!std::isfinite(angle)) return {kUnknown, kUnknown};
  return Narrow(Frame{.axis = internal::AxisAt(angle)}.Turn(Widen(point)));
}

Vec2 PushCircleOutOfBox(Vec2 center, float radius, Box box) {
  box = internal::Ordered(box);
  const Vec2d at = Widen(center);
  const Vec2d low = Widen(box.low);
  const Vec2d high = Widen(box.high);
  const Vec2d nearest{std::max(low.x, std::min(at.x, high.x)),
                      std::max(low.y, std::min(at.y, high.y))};
  if (nearest != at) {
    const Vec2d away = at - nearest;
    return away.Length() < radius ? Narrow(nearest + away.Unit() * radius) : center;
  }
  const double margin = std::max(radius, 0.f);
  const std::array<Vec2d, 4> exits = {{{at.x, high.y + margin},
                                       {at.x, low.y - margin},
                                       {high.x + margin, at.y},
                                       {low.x - margin, at.y}}};
  const std::array<double, 4> depths = {high.y - at.y, at.y - low.y, high.x - at.x, at.x - low.x};
  return Narrow(exits[std::min_element(depths.begin(), depths.end()) - depths.begin()]);
}

bool SegmentHitsBox(Vec2 from, Vec2 to, Box box) {
  box = internal::Ordered(box);
  const auto line = internal::Segment::Joining(Widen(from), Widen(to));
  return !internal::StretchInBox(line, Widen(box.low), Widen(box.high)).Within({0, 1}).empty();
}

absl::StatusOr<Box> BoundsOf(const Shape& shape, Vec2 position, float rotation) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckPlacedShape("the shape", shape, position, rotation));
  return internal::ExtentOf(shape, Frame::At(position, rotation)).Outward();
}

absl::StatusOr<std::vector<CellRect>> CellsCoveredBy(const GridGeometry& grid, const Shape& shape,
                                                     Vec2 position, float rotation) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckGrid(grid));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckPlacedShape("the shape", shape, position, rotation));
  const Frame frame = Frame::At(position, rotation);
  FLOWNAV_RETURN_IF_ERROR(internal::CheckShapeRows(grid, shape, frame));
  return internal::Rasterise(grid, shape, frame).ListRuns();
}

}  // namespace flownav
