// Blocked cells and obstacles as the shapes that a physics engine takes, in world units.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "flownav/grid_profile.h"
#include "flownav/ids.h"
#include "flownav/obstacle.h"
#include "flownav/shape.h"
#include "flownav/tile_streamer.h"

namespace flownav {

enum class ExportForm : uint8_t { kBoxes, kOutlines };

struct CellExportOptions {
  ExportForm form = ExportForm::kBoxes;
  // Only these chunks, such as those that a Sync reported. Each is given once, even if it is empty.
  // Unset gives every chunk that has a blocked cell.
  std::optional<std::vector<Cell>> chunks = {};
};

struct ExportedBox {
  CellRect cells = {};  // Of the grid.
  Box box = {};
  std::string material = {};

  friend bool operator==(const ExportedBox&, const ExportedBox&) = default;
};

// A closed loop round cells of one material that are joined by their sides, or round a hole in
// them. It has only corners, and none twice; two loops may touch at one. An outer loop turns from
// +x toward +y, so that its area is positive, and a hole turns the other way.
struct ExportedOutline {
  std::vector<Vec2> points = {};
  bool hole = false;
  std::string material = {};

  friend bool operator==(const ExportedOutline&, const ExportedOutline&) = default;
};

// Boxes and outlines come in the row order of their first corners, and stay within the chunk.
struct ExportedChunk {
  Cell chunk = {};
  std::vector<ExportedBox> boxes = {};
  std::vector<ExportedOutline> outlines = {};

  friend bool operator==(const ExportedChunk&, const ExportedChunk&) = default;
};

// These give chunks in row order. They return InvalidArgument for a bad layout or layer, and
// OutOfRange for a chunk in `options` that has no tile on the grid.
//
// The cells that are blocked for any reason, footprints too. They have no material.
absl::StatusOr<std::vector<ExportedChunk>> ExportCells(const GridProfile& profile,
                                                       const CellExportOptions& options = {},
                                                       const TileLayout& layout = {});
// The blocked tiles of the loaded chunks.
absl::StatusOr<std::vector<ExportedChunk>> ExportTiles(const GridGeometry& grid,
                                                       const TileLayer& tiles,
                                                       const CellExportOptions& options = {});

struct ShapeExportOptions {
  int max_vertices = 8;  // Of a polygon; at least 3.
};

struct ExportedObstacle {
  ObstacleId id = {};
  uint64_t user = 0;
  std::vector<ShapePart> parts = {};
};

// Each part is a Rectangle, a Circle, a Capsule, a convex Polygon of positive area, or a Polyline
// to be made a chain, and has its position in the world as its offset. An ellipse becomes the
// capsule along its long axis. Whatever covers nothing is left out.
//
// These return InvalidArgument for a shape that an obstacle could not have, and ResourceExhausted
// for a polygon that crosses itself too often to be cut up.
absl::StatusOr<std::vector<ShapePart>> ExportShape(const Shape& shape, Vec2 position = {},
                                                   float rotation = 0,
                                                   const ShapeExportOptions& options = {});
absl::StatusOr<std::vector<ShapePart>> ExportObstacle(const Obstacle& obstacle,
                                                      const ShapeExportOptions& options = {});
// The active, solid obstacles that have any part, in the order of ListObstacles.
absl::StatusOr<std::vector<ExportedObstacle>> ExportObstacles(
    const NavigationManager& world, const ShapeExportOptions& options = {});

}  // namespace flownav
