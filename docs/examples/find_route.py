#!/usr/bin/env python3
"""Finds a route through a small maze, with nothing but ctypes and flownav's C API.

Usage: find_route.py [path of libflownav_c.so]
"""

import ctypes
import math
import sys
from ctypes import POINTER, Structure, c_char_p, c_float, c_int32, c_uint32, c_uint64, c_void_p
from typing import Any

MAZE = [
    "....#.......",
    "....#..~~~..",
    "....#..~~~..",
    ".......#....",
    ".......#....",
]
COSTS = {".": 1.0, "~": 3.0, "#": math.inf}


# The structs of flownav_c.h that this script uses, member for member.
class World(Structure):
    _fields_ = [("handle", c_uint64)]


class Field(Structure):
    _fields_ = [("handle", c_uint64)]


class Vec2(Structure):
    _fields_ = [("x", c_float), ("y", c_float)]


class Rect(Structure):
    _fields_ = [("x", c_int32), ("y", c_int32), ("columns", c_int32), ("rows", c_int32)]


class WorldOptions(Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("width", c_float),
        ("height", c_float),
        ("cell_size", c_float),
        ("origin", Vec2),
        ("field_cache_bytes", c_uint64),
        ("parallel_for", c_void_p),
        ("parallel_context", c_void_p),
    ]


class Shape(Structure):
    _fields_ = [
        ("type", c_uint32),
        ("width", c_float),
        ("height", c_float),
        ("radius", c_float),
        ("length", c_float),
        ("closed", c_uint32),
        ("point_count", c_uint32),
        ("part_count", c_uint32),
        ("points", POINTER(Vec2)),
        ("parts", c_void_p),
    ]


class Goal(Structure):
    _fields_ = [
        ("type", c_uint32),
        ("position", Vec2),
        ("distance", c_float),
        ("start_cost", c_float),
        ("obstacle", c_uint64),
        ("shape", Shape),
    ]


class Sample(Structure):
    _fields_ = [("state", c_uint32), ("direction", Vec2), ("cost", c_float)]


ARGUMENTS: dict[str, list[Any]] = {
    "flownav_world_options_init": [POINTER(WorldOptions), c_uint32],
    "flownav_world_create": [POINTER(WorldOptions), POINTER(World)],
    "flownav_world_destroy": [World],
    "flownav_profile_write": [World, c_uint32, Rect, POINTER(c_float), c_uint32],
    "flownav_field_create": [World, POINTER(Goal), c_uint32, c_void_p, POINTER(Field)],
    "flownav_field_sample": [Field, POINTER(Vec2), c_uint32, POINTER(Sample)],
    "flownav_field_trace": [Field, Vec2, POINTER(Vec2), c_uint32, POINTER(c_uint32)],
}


class FlownavError(Exception):
    pass


def load(path: str) -> ctypes.CDLL:
    """Loads the library, and makes each call that fails raise a FlownavError."""
    nav = ctypes.CDLL(path)
    nav.flownav_version.restype = c_char_p
    nav.flownav_last_error.restype = c_char_p

    def check(result: Any, *_: Any) -> Any:
        if result != 0:
            raise FlownavError(nav.flownav_last_error().decode(errors="replace"))

    for name, arguments in ARGUMENTS.items():
        function = getattr(nav, name)
        function.argtypes = arguments
        function.restype = c_uint32
        function.errcheck = check
    return nav


def make_maze(nav: ctypes.CDLL) -> World:
    columns, rows = len(MAZE[0]), len(MAZE)
    options = WorldOptions()
    nav.flownav_world_options_init(options, ctypes.sizeof(options))
    options.width, options.height = columns, rows
    world = World()
    nav.flownav_world_create(options, world)

    costs = (c_float * (columns * rows))(*(COSTS[cell] for row in MAZE for cell in row))
    nav.flownav_profile_write(world, 0, Rect(0, 0, columns, rows), costs, len(costs))
    return world


def trace(nav: ctypes.CDLL, field: Field, start: Vec2) -> list[Vec2]:
    count = c_uint32()
    nav.flownav_field_trace(field, start, None, 0, count)  # First ask how many there are.
    points = (Vec2 * count.value)()
    nav.flownav_field_trace(field, start, points, len(points), count)
    return list(points)


def main() -> None:
    nav = load(sys.argv[1] if len(sys.argv) > 1 else "libflownav_c.so.1")
    print("flownav", nav.flownav_version().decode())
    world = make_maze(nav)

    field = Field()
    nav.flownav_field_create(world, Goal(position=Vec2(11.5, 4.5)), 1, None, field)
    start, sample = Vec2(0.5, 0.5), Sample()
    nav.flownav_field_sample(field, start, 1, sample)
    print(f"The route costs {sample.cost:.1f}:")
    print(" -> ".join(f"({point.x:g}, {point.y:g})" for point in trace(nav, field, start)))

    nav.flownav_world_destroy(world)
    try:
        nav.flownav_field_sample(field, start, 1, sample)
    except FlownavError as error:
        print("A mistake is an error, not a crash:", error)


if __name__ == "__main__":
    main()
