// Geometry that needs no world.
#include "profiles/grid/geometry.h"

#include "flownav/collision.h"
#include "nav/bindings/c/level.h"
#include "nav/bindings/c/shapes.h"
#include "nav/bindings/c/values.h"
#include "profiles/grid/checks.h"

namespace flownav::c_api {
namespace {

using internal::CheckFinite;

absl::StatusOr<GridGeometry> ReadGrid(flownav_grid given) {
  const GridGeometry grid = {given.columns, given.rows, given.cell_size, FromC(given.origin)};
  FLOWNAV_RETURN_IF_ERROR(internal::CheckGrid(grid));
  return grid;
}

absl::Status CheckCorners(flownav_box box) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("box.low", FromC(box.low)));
  return CheckFinite("box.high", FromC(box.high));
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_geometry_rotate(flownav_vec2 point, float angle,
                                                   flownav_vec2* rotated) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(rotated);
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("point", FromC(point)));
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("angle", angle));
    *rotated = ToC(Rotated(FromC(point), angle));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_geometry_yaw(float rotation, flownav_quaternion* turn) {
  return Call3d(__func__, [&](auto...) {
    FLOWNAV_REQUIRE(turn);
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("rotation", rotation));
    *turn = ToC(Yaw(rotation));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_geometry_push_circle_out_of_box(flownav_vec2 center,
                                                                   float radius, flownav_box box,
                                                                   flownav_vec2* pushed) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(pushed);
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("center", FromC(center)));
    FLOWNAV_RETURN_IF_ERROR(internal::CheckNotNegative("radius", radius));
    FLOWNAV_RETURN_IF_ERROR(CheckCorners(box));
    *pushed = ToC(PushCircleOutOfBox(FromC(center), radius, FromC(box)));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_geometry_segment_hits_box(flownav_vec2 from, flownav_vec2 to,
                                                             flownav_box box, flownav_bool* hits) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(hits);
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("from", FromC(from)));
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("to", FromC(to)));
    FLOWNAV_RETURN_IF_ERROR(CheckCorners(box));
    *hits = SegmentHitsBox(FromC(from), FromC(to), FromC(box));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_geometry_bounds(const flownav_shape* shape,
                                                   flownav_vec2 position, float rotation,
                                                   flownav_box* bounds) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(shape);
    FLOWNAV_REQUIRE(bounds);
    FLOWNAV_ASSIGN_OR_RETURN(const Shape given, ReadShape(*shape));
    FLOWNAV_ASSIGN_OR_RETURN(const Box least, BoundsOf(given, FromC(position), rotation));
    *bounds = ToC(least);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_geometry_cells_covered(flownav_grid grid,
                                                          const flownav_shape* shape,
                                                          flownav_vec2 position, float rotation,
                                                          flownav_rect* runs, uint32_t capacity,
                                                          uint32_t* count) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(shape);
    FLOWNAV_ASSIGN_OR_RETURN(const GridGeometry geometry, ReadGrid(grid));
    FLOWNAV_ASSIGN_OR_RETURN(const Shape given, ReadShape(*shape));
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<CellRect> cells,
                             CellsCoveredBy(geometry, given, FromC(position), rotation));
    return WriteList("runs", cells, runs, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_geometry_cell_at(flownav_grid grid, flownav_vec2 point,
                                                    flownav_cell* cell) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(cell);
    FLOWNAV_ASSIGN_OR_RETURN(const GridGeometry geometry, ReadGrid(grid));
    FLOWNAV_RETURN_IF_ERROR(CheckFinite("point", FromC(point)));
    const std::optional<Cell> found = geometry.CellAt(FromC(point));
    if (!found) {
      return absl::OutOfRangeError(absl::StrCat("(", point.x, ", ", point.y, ") is off the grid"));
    }
    *cell = ToC(*found);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_geometry_center_of(flownav_grid grid, flownav_cell cell,
                                                      flownav_vec2* center) {
  return Call(__func__, [&] {
    FLOWNAV_REQUIRE(center);
    FLOWNAV_ASSIGN_OR_RETURN(const GridGeometry geometry, ReadGrid(grid));
    *center = ToC(geometry.CenterOf(FromC(cell)));
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api
