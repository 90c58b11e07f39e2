// Exports shapes and obstacles as the few kinds of shape that every physics engine has.
#include <algorithm>
#include <numbers>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/navigation_manager.h"
#include "flownav/physics_export.h"
#include "nav/levels/streaming/convex_parts.h"
#include "nav/levels/streaming/materials.h"
#include "profiles/footprints/flatten.h"
#include "profiles/status_macros.h"
#include "profiles/within.h"

namespace flownav {
namespace internal {
namespace {

absl::Status CheckExportOptions(const ShapeExportOptions& options) {
  if (options.max_vertices >= 3) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("max_vertices is %d, but must be at least 3", options.max_vertices));
}

// Appends what one part of a flattened shape becomes.
class PartExporter {
 public:
  PartExporter(const ShapePart& part, int max_vertices, std::vector<ShapePart>& parts)
      : part_(part), max_vertices_(max_vertices), parts_(parts) {}

  absl::Status operator()(const Rectangle& rectangle) {
    if (rectangle.width > 0 && rectangle.height > 0) Add(rectangle);
    return absl::OkStatus();
  }

  absl::Status operator()(const Circle& circle) { return (*this)(Capsule{circle.radius, 0}); }

  absl::Status operator()(const Capsule& capsule) {
    AddCapsule(capsule, 0);
    return absl::OkStatus();
  }

  absl::Status operator()(const Ellipse& ellipse) {
    const auto [across, along] = std::minmax(ellipse.width, ellipse.height);
    AddCapsule({across / 2, along - across},
               ellipse.height > ellipse.width ? std::numbers::pi_v<float> / 2 : 0);
    return absl::OkStatus();
  }

  absl::Status operator()(const Polygon& polygon) {
    FLOWNAV_ASSIGN_OR_RETURN(std::vector<Ring> rings, ConvexParts(polygon.points, max_vertices_));
    for (Ring& ring : rings) Add(Polygon{std::move(ring)});
    return absl::OkStatus();
  }

  // Engines reject a link of no length.
  absl::Status operator()(Polyline chain) {
    std::vector<Vec2>& points = chain.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) {
      points.pop_back();
      chain.closed = true;
    }
    if (points.size() < 3) chain.closed = false;
    if (points.size() > 1) Add(std::move(chain));
    return absl::OkStatus();
  }

  absl::Status operator()(const PointShape&) { return absl::OkStatus(); }
  absl::Status operator()(const Compound&) {
    return absl::InternalError("a flattened shape holds a compound");
  }

 private:
  void Add(Shape shape, float turn = 0) {
    parts_.push_back({std::move(shape), part_.offset, part_.rotation + turn});
  }

  void AddCapsule(Capsule capsule, float turn) {
    if (capsule.radius <= 0) return;
    Add(capsule.length > 0 ? Shape(capsule) : Circle{capsule.radius}, turn);
  }

  const ShapePart& part_;
  int max_vertices_;
  std::vector<ShapePart>& parts_;
};

absl::StatusOr<std::vector<ShapePart>> ExportParts(const std::vector<ShapePart>& flat,
                                                   const ShapeExportOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(CheckExportOptions(options));
  std::vector<ShapePart> parts;
  for (const ShapePart& part : flat) {
    FLOWNAV_RETURN_IF_ERROR(
        std::visit(PartExporter(part, options.max_vertices, parts), part.shape));
  }
  return parts;
}

}  // namespace
}  // namespace internal

absl::StatusOr<std::vector<ShapePart>> ExportShape(const Shape& shape, Vec2 position,
                                                   float rotation,
                                                   const ShapeExportOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto flat, internal::Flatten(shape, position, rotation));
  return internal::ExportParts(flat, options);
}

absl::StatusOr<std::vector<ShapePart>> ExportObstacle(const Obstacle& obstacle,
                                                      const ShapeExportOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const auto flat, internal::Flatten(obstacle.shape, obstacle.position,
                                                              obstacle.rotation, obstacle.offset));
  return internal::ExportParts(flat, options);
}

absl::StatusOr<std::vector<ExportedObstacle>> ExportObstaclesById(
    const NavigationManager& world, absl::Span<const ObstacleId> ids,
    const ShapeExportOptions& options) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckExportOptions(options));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckMaterials(options.materials));
  std::vector<ExportedObstacle> exported;
  for (const ObstacleId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, world.GetObstacle(id));
    absl::StatusOr<std::vector<ShapePart>> parts = ExportObstacle(obstacle, options);
    if (!parts.ok()) {
      return internal::Within(absl::StrFormat("obstacle %d", id.value), parts.status());
    }
    exported.push_back(
        {id, obstacle.user, *std::move(parts),
         internal::ResolveMaterial(options.materials, obstacle.class_name, obstacle.groups)});
  }
  return exported;
}

absl::StatusOr<std::vector<ExportedObstacle>> ExportObstacles(const NavigationManager& world,
                                                              const ShapeExportOptions& options) {
  std::vector<ObstacleId> ids;
  for (const ObstacleSummary& live : world.queries().LiveObstacles()) {
    if (live.solid ||
        internal::OverrideOf(options.materials, world.GetObstacle(live.id)->class_name)
            .sensor.value_or(false)) {
      ids.push_back(live.id);
    }
  }
  FLOWNAV_ASSIGN_OR_RETURN(auto exported, ExportObstaclesById(world, ids, options));
  std::erase_if(exported, [](const ExportedObstacle& one) { return one.parts.empty(); });
  return exported;
}

}  // namespace flownav
