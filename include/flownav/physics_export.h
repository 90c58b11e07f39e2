// Blocked cells and obstacles as the shapes that a physics engine takes, in world units.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/geometry.h"
#include "flownav/grid_profile.h"
#include "flownav/groups.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"
#include "flownav/shape.h"
#include "flownav/tile_streamer.h"

namespace flownav {

// What a physics engine needs besides a shape. The numbers are finite and not negative.
struct PhysicsMaterial {
  float friction = 0.5f;
  float restitution = 0;
  float density = 1;
  bool sensor = false;  // It reports what touches it, and stops nothing.
  CollisionGroups groups = {};

  friend bool operator==(const PhysicsMaterial&, const PhysicsMaterial&) = default;
};

// A member that is unset keeps its default.
struct MaterialOverride {
  std::optional<float> friction = {};
  std::optional<float> restitution = {};
  std::optional<float> density = {};
  std::optional<bool> sensor = {};
  std::optional<CollisionGroups> groups = {};
};

// An obstacle's or a sensor tile's own groups, if they are not the usual ones, replace those of the
// defaults. The override for its class has the last word.
struct MaterialResolver {
  PhysicsMaterial defaults = {};
  // By a tile's class, or an obstacle's `class_name`.
  std::map<std::string, MaterialOverride, std::less<>> classes = {};
};

enum class ExportForm : uint8_t { kBoxes, kOutlines };

struct CellExportOptions {
  ExportForm form = ExportForm::kBoxes;
  // Only these chunks, such as those that a Sync reported. Each is given once, even if it is empty.
  // Unset gives every chunk that has a blocked cell or a sensor.
  std::optional<std::vector<Cell>> chunks = {};
  MaterialResolver materials = {};
};

struct ExportedBox {
  CellRect cells = {};  // Of the grid.
  Box box = {};
  std::string material = {};
  PhysicsMaterial physics = {};
  uint64_t user = 0;  // Of a sensor: its rule's `sensor_user`.

  friend bool operator==(const ExportedBox&, const ExportedBox&) = default;
};

// A closed loop round cells of one material that are joined by their sides, or round a hole in
// them. It has only corners, and none twice; two loops may touch at one. An outer loop turns from
// +x toward +y, so that its area is positive, and a hole turns the other way.
struct ExportedOutline {
  std::vector<Vec2> points = {};
  bool hole = false;
  std::string material = {};
  PhysicsMaterial physics = {};
  uint64_t user = 0;

  friend bool operator==(const ExportedOutline&, const ExportedOutline&) = default;
};

// Boxes and outlines come in the row order of their first corners, and stay within the chunk. Cells
// merge only if their `material`, `physics` and `user` are all equal.
struct ExportedChunk {
  Cell chunk = {};
  std::vector<ExportedBox> boxes = {};
  std::vector<ExportedOutline> outlines = {};
  // Those whose `physics` is a sensor. A tile that is blocked and a sensor is in both kinds of
  // list.
  std::vector<ExportedBox> sensor_boxes = {};
  std::vector<ExportedOutline> sensor_outlines = {};

  friend bool operator==(const ExportedChunk&, const ExportedChunk&) = default;
};

// These give chunks in row order. They return InvalidArgument for a bad layout, layer or material,
// and OutOfRange for a chunk in `options` that has no tile on the grid.
//
// The cells that are blocked for any reason, footprints too. They have the default material.
absl::StatusOr<std::vector<ExportedChunk>> ExportCells(const GridProfile& profile,
                                                       const CellExportOptions& options = {},
                                                       const TileLayout& layout = {});
// The blocked tiles and the sensor tiles of the loaded chunks.
absl::StatusOr<std::vector<ExportedChunk>> ExportTiles(const GridGeometry& grid,
                                                       const TileLayer& tiles,
                                                       const CellExportOptions& options = {});

struct ShapeExportOptions {
  int max_vertices = 8;  // Of a polygon; at least 3.
  MaterialResolver materials = {};
};

struct ExportedObstacle {
  ObstacleId id = {};
  uint64_t user = 0;
  std::vector<ShapePart> parts = {};
  PhysicsMaterial physics = {};
};

// Each part is a Rectangle, a Circle, a Capsule, a convex Polygon of positive area, or a Polyline
// to be made a chain, closed if its ends coincide, and has its position in the world as its offset.
// An ellipse becomes the capsule along its long axis. Whatever covers nothing is left out.
//
// These return InvalidArgument for a shape that an obstacle could not have, and ResourceExhausted
// for a polygon that crosses itself too often to be cut up.
absl::StatusOr<std::vector<ShapePart>> ExportShape(const Shape& shape, Vec2 position = {},
                                                   float rotation = 0,
                                                   const ShapeExportOptions& options = {});
absl::StatusOr<std::vector<ShapePart>> ExportObstacle(const Obstacle& obstacle,
                                                      const ShapeExportOptions& options = {});
// These two also return InvalidArgument for a bad material.
//
// The obstacles `ids`, whatever they are. Returns NotFound for a stale id.
absl::StatusOr<std::vector<ExportedObstacle>> ExportObstaclesById(
    const NavigationManager& world, absl::Span<const ObstacleId> ids,
    const ShapeExportOptions& options = {});
// The active obstacles that have any part, and are solid or of a class that is made a sensor, in
// the order of ListObstacles.
absl::StatusOr<std::vector<ExportedObstacle>> ExportObstacles(
    const NavigationManager& world, const ShapeExportOptions& options = {});

}  // namespace flownav
