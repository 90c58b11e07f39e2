#include "nav/bindings/c/shapes.h"

#include <utility>

#include "flownav/limits.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

// The core checks the limits too, but parts in C can hold themselves, and would never get that far.
class ShapeReader {
 public:
  absl::StatusOr<Shape> Read(const flownav_shape& shape, int depth) {
    switch (shape.type) {
      case FLOWNAV_SHAPE_RECTANGLE:
        return Rectangle{shape.width, shape.height};
      case FLOWNAV_SHAPE_CIRCLE:
        return Circle{shape.radius};
      case FLOWNAV_SHAPE_CAPSULE:
        return Capsule{shape.radius, shape.length};
      case FLOWNAV_SHAPE_ELLIPSE:
        return Ellipse{shape.width, shape.height};
      case FLOWNAV_SHAPE_POLYGON:
      case FLOWNAV_SHAPE_POLYLINE:
        return ReadOutline(shape);
      case FLOWNAV_SHAPE_POINT:
        return PointShape{};
      case FLOWNAV_SHAPE_COMPOUND:
        return ReadCompound(shape, depth + 1);
      default:
        return UnknownConstant("the shape's type", shape.type);
    }
  }

 private:
  absl::Status Count(uint32_t items) {
    items_ += items;
    if (items_ <= kMaxShapePoints) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the shape has more than ", kMaxShapePoints, " points and parts"));
  }

  absl::StatusOr<Shape> ReadOutline(const flownav_shape& shape) {
    FLOWNAV_RETURN_IF_ERROR(Count(shape.point_count));
    FLOWNAV_ASSIGN_OR_RETURN(std::vector<Vec2> points,
                             ReadPoints("shape.points", shape.points, shape.point_count));
    if (shape.type == FLOWNAV_SHAPE_POLYGON) return Polygon{std::move(points)};
    return Polyline{std::move(points), shape.closed != 0};
  }

  absl::StatusOr<Shape> ReadCompound(const flownav_shape& shape, int depth) {
    if (depth > kMaxNesting) {
      return absl::InvalidArgumentError(
          absl::StrCat("compounds are nested more than ", kMaxNesting, " deep"));
    }
    FLOWNAV_RETURN_IF_ERROR(Count(shape.part_count));
    FLOWNAV_REQUIRE_ARRAY(shape.parts, shape.part_count);
    std::vector<ShapePart> parts(shape.part_count);
    for (uint32_t i = 0; i < shape.part_count; ++i) {
      absl::StatusOr<Shape> inner = Read(shape.parts[i].shape, depth);
      if (!inner.ok()) return AtIndex("parts", i, inner.status());
      parts[i].shape = *std::move(inner);
      parts[i].offset = FromC(shape.parts[i].offset);
      parts[i].rotation = shape.parts[i].rotation;
    }
    return Compound{std::move(parts)};
  }

  int64_t items_ = 0;
};

absl::StatusOr<Goal> ReadPlace(const flownav_goal& goal) {
  switch (goal.type) {
    case FLOWNAV_GOAL_AT:
      return Goal::At(FromC(goal.position));
    case FLOWNAV_GOAL_WITHIN: {
      FLOWNAV_ASSIGN_OR_RETURN(const Shape shape, ReadShape(goal.shape));
      return Goal::Within(FromC(goal.position), shape);
    }
    case FLOWNAV_GOAL_RIM_OF:
      return Goal::RimOf({goal.obstacle});
    case FLOWNAV_GOAL_AWAY_FROM:
      return Goal::AwayFrom(FromC(goal.position), goal.distance);
    default:
      return UnknownConstant("type", goal.type);
  }
}

absl::StatusOr<Goal> ReadGoal(const flownav_goal& goal) {
  FLOWNAV_ASSIGN_OR_RETURN(const Goal place, ReadPlace(goal));
  return place.WithStartCost(goal.start_cost);
}

flownav_shape ShapeOfType(uint32_t type, float width = 0, float height = 0) {
  flownav_shape shape = {};
  shape.type = type;
  shape.width = width;
  shape.height = height;
  return shape;
}

flownav_shape RoundShape(uint32_t type, float radius, float length) {
  flownav_shape shape = ShapeOfType(type);
  shape.radius = radius;
  shape.length = length;
  return shape;
}

}  // namespace

absl::StatusOr<Shape> ReadShape(const flownav_shape& shape) { return ShapeReader().Read(shape, 0); }

absl::StatusOr<Goal> ReadGoals(const flownav_goal* goals, uint32_t count) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Goal> all,
                           ReadArray<Goal>("goals", goals, count, ReadGoal));
  return Goal::AnyOf(all);
}

flownav_shape LentShape::Lend(const Shape& shape) {
  points_.clear();
  parts_.clear();
  return Add(shape);
}

std::vector<flownav_goal> LentShape::Lend(const Goal& goal) {
  struct Visitor {
    LentShape& lent;
    flownav_goal& target;
    void operator()(const GoalPoint& point) const { target.position = ToC(point.position); }
    void operator()(const GoalArea& area) const {
      target.type = FLOWNAV_GOAL_WITHIN;
      target.position = ToC(area.position);
      target.shape = lent.Add(area.shape);
    }
    void operator()(const GoalRim& rim) const {
      target.type = FLOWNAV_GOAL_RIM_OF;
      target.obstacle = ToC(rim.obstacle);
    }
    void operator()(const GoalRetreat& retreat) const {
      target.type = FLOWNAV_GOAL_AWAY_FROM;
      target.position = ToC(retreat.from);
      target.distance = retreat.distance;
    }
  };
  *this = {};
  std::vector<flownav_goal> goals;
  for (const GoalPart& part : goal.parts()) {
    goals.emplace_back().start_cost = part.start_cost;
    std::visit(Visitor{*this, goals.back()}, part.place);
  }
  return goals;
}

flownav_shape LentShape::Add(const Shape& shape) {
  // Overloads, so that a new kind of shape does not compile until it is here.
  struct Visitor {
    LentShape& lent;
    flownav_shape operator()(const Rectangle& rectangle) const {
      return ShapeOfType(FLOWNAV_SHAPE_RECTANGLE, rectangle.width, rectangle.height);
    }
    flownav_shape operator()(const Circle& circle) const {
      return RoundShape(FLOWNAV_SHAPE_CIRCLE, circle.radius, 0);
    }
    flownav_shape operator()(const Capsule& capsule) const {
      return RoundShape(FLOWNAV_SHAPE_CAPSULE, capsule.radius, capsule.length);
    }
    flownav_shape operator()(const Ellipse& ellipse) const {
      return ShapeOfType(FLOWNAV_SHAPE_ELLIPSE, ellipse.width, ellipse.height);
    }
    flownav_shape operator()(const Polygon& polygon) const {
      return lent.AddOutline(FLOWNAV_SHAPE_POLYGON, polygon.points, false);
    }
    flownav_shape operator()(const Polyline& polyline) const {
      return lent.AddOutline(FLOWNAV_SHAPE_POLYLINE, polyline.points, polyline.closed);
    }
    flownav_shape operator()(PointShape) const { return ShapeOfType(FLOWNAV_SHAPE_POINT); }
    flownav_shape operator()(const Compound& compound) const { return lent.AddCompound(compound); }
  };
  return std::visit(Visitor{*this}, shape);
}

flownav_shape LentShape::AddOutline(uint32_t type, const std::vector<Vec2>& points, bool closed) {
  std::vector<flownav_vec2>& copy = points_.emplace_back(points.size());
  std::transform(points.begin(), points.end(), copy.begin(), kToC);
  flownav_shape shape = ShapeOfType(type);
  shape.closed = closed;
  shape.points = copy.data();
  shape.point_count = copy.size();
  return shape;
}

flownav_shape LentShape::AddCompound(const Compound& compound) {
  std::vector<flownav_shape_part>& parts = parts_.emplace_back();
  for (const ShapePart& part : compound.parts) {
    parts.push_back({Add(part.shape), ToC(part.offset), part.rotation});
  }
  flownav_shape shape = ShapeOfType(FLOWNAV_SHAPE_COMPOUND);
  shape.parts = parts.data();
  shape.part_count = parts.size();
  return shape;
}

}  // namespace flownav::c_api
