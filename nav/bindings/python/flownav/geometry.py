"""Helpers that need no world. They give the same bits on every machine, as math.sin does not."""
from . import raw
from ._arrays import Array, new_array
from ._basics import Box, BoxLike, Cell, CellLike, Quaternion, Rect, Vec2, Vec2Like
from ._calls import Points, call, get, get_list, pack_points
from ._codecs import to_c
from ._shapes import Shape
from ._values import Grid, Projection

__all__ = ["rotate", "yaw", "push_circle_out_of_box", "segment_hits_box", "bounds", "cells_covered",
           "cell_at", "center_of", "to_screen", "to_logical"]


def rotate(point: Vec2Like, angle: float) -> Vec2:
    """`point` turned about (0, 0) by `angle` radians, from +x toward +y."""
    return get(Vec2, raw.flownav_geometry_rotate, point, angle)


def yaw(rotation: float) -> Quaternion:
    """The turn about y that matches an obstacle's `rotation`: +x goes toward +z."""
    return get(Quaternion, raw.flownav_geometry_yaw, rotation)


def push_circle_out_of_box(center: Vec2Like, radius: float, box: BoxLike) -> Vec2:
    """Where the centre of a circle must go to be out of `box`."""
    return get(Vec2, raw.flownav_geometry_push_circle_out_of_box, center, radius, box)


def segment_hits_box(from_: Vec2Like, to: Vec2Like, box: BoxLike) -> bool:
    return get(bool, raw.flownav_geometry_segment_hits_box, from_, to, box)


def bounds(shape: Shape, position: Vec2Like = Vec2(), rotation: float = 0) -> Box:
    """The least box round a shape that is turned by `rotation`, and then put at `position`."""
    return get(Box, raw.flownav_geometry_bounds, to_c(Shape, shape, "shape"), position, rotation)


def cells_covered(grid: Grid, shape: Shape, position: Vec2Like = Vec2(),
                  rotation: float = 0) -> list[Rect]:
    """The cells that such a shape covers, as runs of one row each, in row order."""
    return get_list(Rect, raw.flownav_geometry_cells_covered, to_c(Grid, grid, "grid"),
                    to_c(Shape, shape, "shape"), position, rotation)


def cell_at(grid: Grid, point: Vec2Like) -> Cell:
    """Raises OutOfRangeError for a point off the grid."""
    return get(Cell, raw.flownav_geometry_cell_at, to_c(Grid, grid, "grid"), point)


def center_of(grid: Grid, cell: CellLike) -> Vec2:
    return get(Vec2, raw.flownav_geometry_center_of, to_c(Grid, grid, "grid"), cell)


def _project(function: object, projection: Projection, points: Points) -> Array[Vec2]:
    packed, count = pack_points(points)
    results = new_array(Vec2, "f", count)
    call(function, to_c(Projection, projection, "projection"), packed, count, results)
    return results


def to_screen(projection: Projection, points: Points) -> Array[Vec2]:
    """From the world of an isometric map to the pixels of its picture."""
    return _project(raw.flownav_projection_to_screen, projection, points)


def to_logical(projection: Projection, points: Points) -> Array[Vec2]:
    """From those pixels to the world."""
    return _project(raw.flownav_projection_to_logical, projection, points)
