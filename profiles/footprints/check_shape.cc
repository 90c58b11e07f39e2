#include "profiles/footprints/check_shape.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/footprints/plane.h"
#include "profiles/grid/checks.h"
#include "profiles/within.h"

namespace flownav::internal {
namespace {

bool IsOnOneLine(const std::vector<Vec2>& points) {
  Vec2d way;
  return std::all_of(points.begin(), points.end(), [&](Vec2 point) {
    const Vec2d off = Widen(point) - Widen(points[0]);
    if (way == Vec2d{}) way = off;
    return way.Cross(off) == 0;
  });
}

class ShapeChecker {
 public:
  absl::Status operator()(const Rectangle& rectangle) const {
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("the rectangle's width", rectangle.width));
    return CheckFinite("the rectangle's height", rectangle.height);
  }
  absl::Status operator()(const Circle& circle) const {
    return CheckFinite("the circle's radius", circle.radius);
  }
  absl::Status operator()(const Capsule& capsule) const {
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("the capsule's radius", capsule.radius));
    return CheckFinite("the capsule's length", capsule.length);
  }
  absl::Status operator()(const Ellipse& ellipse) const {
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("the ellipse's width", ellipse.width));
    return CheckFinite("the ellipse's height", ellipse.height);
  }
  absl::Status operator()(const Polygon& polygon) {
    FLOWNAV_RETURN_IF_ERROR(CheckPoints("polygon", polygon.points, 3));
    if (!IsOnOneLine(polygon.points)) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "the polygon has no area, as its points are all on one line; a thin wall is a polyline");
  }
  absl::Status operator()(const Polyline& line) { return CheckPoints("polyline", line.points, 1); }
  absl::Status operator()(const PointShape&) const { return absl::OkStatus(); }

  absl::Status operator()(const Compound& compound) {
    if (depth_ == kMaxNesting) {
      return absl::InvalidArgumentError(
          absl::StrCat("compounds are nested past the limit of ", kMaxNesting));
    }
    FLOWNAV_RETURN_IF_ERROR(Count(compound.parts.size()));
    ++depth_;
    for (size_t i = 0; i < compound.parts.size(); ++i) {
      const ShapePart& part = compound.parts[i];
      absl::Status status = CheckFinite("the offset", part.offset);
      status.Update(CheckFinite("the rotation", part.rotation));
      if (status.ok()) status = std::visit(*this, part.shape);
      if (status.ok()) continue;
      return Within(absl::StrCat("part ", i), status);
    }
    --depth_;
    return absl::OkStatus();
  }

 private:
  absl::Status Count(size_t more) {
    points_ += more;
    if (points_ <= kMaxShapePoints) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the shape has more points and parts than the limit of ", kMaxShapePoints));
  }

  absl::Status CheckPoints(std::string_view kind, const std::vector<Vec2>& points, size_t least) {
    if (points.size() < least) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "the %s has %d points, but needs at least %d", kind, points.size(), least));
    }
    FLOWNAV_RETURN_IF_ERROR(Count(points.size()));
    for (size_t i = 0; i < points.size(); ++i) {
      if (IsFinite(points[i])) continue;
      return CheckFinite(absl::StrFormat("point %d of the %s", i, kind), points[i]);
    }
    return absl::OkStatus();
  }

  int depth_ = 0;
  size_t points_ = 0;
};

}  // namespace

absl::Status CheckShape(const Shape& shape) { return std::visit(ShapeChecker(), shape); }

absl::Status CheckPlacedShape(std::string_view owner, const Shape& shape, Vec2 position,
                              float rotation, Vec2 offset) {
  if (!IsFinite(position)) return CheckFinite(absl::StrFormat("%s's position", owner), position);
  if (!IsFinite(offset)) return CheckFinite(absl::StrFormat("%s's offset", owner), offset);
  if (!std::isfinite(rotation))
    return CheckFinite(absl::StrFormat("%s's rotation", owner), rotation);
  return CheckShape(shape);
}

absl::Status CheckBox(Box box) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("a corner of the box", box.low));
  return CheckFinite("a corner of the box", box.high);
}

Box Ordered(Box box) {
  if (box.low.x > box.high.x) std::swap(box.low.x, box.high.x);
  if (box.low.y > box.high.y) std::swap(box.low.y, box.high.y);
  return box;
}

}  // namespace flownav::internal
