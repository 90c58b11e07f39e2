"""The shapes of obstacles, sensors and goals, in world units, round their owner's position."""
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import raw
from ._basics import Vec2, Vec2Like
from ._checks import Reusable

__all__ = ["Shape", "Rectangle", "Circle", "Capsule", "Ellipse", "Polygon", "Polyline",
           "PointShape", "ShapePart", "Compound"]


class Shape(Reusable):
    """It covers each cell that it overlaps with positive area."""
    _struct = raw.flownav_shape


@dataclass(frozen=True)
class Rectangle(Shape):
    _type = raw.FLOWNAV_SHAPE_RECTANGLE
    width: float
    height: float


@dataclass(frozen=True)
class Circle(Shape):
    _type = raw.FLOWNAV_SHAPE_CIRCLE
    radius: float


@dataclass(frozen=True)
class Capsule(Shape):
    """It lies along x. `length` is between the centres of its ends."""
    _type = raw.FLOWNAV_SHAPE_CAPSULE
    radius: float
    length: float


@dataclass(frozen=True)
class Ellipse(Shape):
    _type = raw.FLOWNAV_SHAPE_ELLIPSE
    width: float
    height: float


@dataclass(frozen=True)
class Polygon(Shape):
    """Convex or concave, in either winding."""
    _type = raw.FLOWNAV_SHAPE_POLYGON
    points: Iterable[Vec2Like]


@dataclass(frozen=True)
class Polyline(Shape):
    """A line with no width. It covers every cell that it touches."""
    _type = raw.FLOWNAV_SHAPE_POLYLINE
    points: Iterable[Vec2Like]
    closed: bool = False


@dataclass(frozen=True)
class PointShape(Shape):
    """A marker, such as a spawn point. It covers nothing."""
    _type = raw.FLOWNAV_SHAPE_POINT


@dataclass(frozen=True)
class ShapePart(Reusable):
    """A shape that is turned about its own origin by `rotation` radians, and then moved."""
    _struct = raw.flownav_shape_part
    shape: Shape
    offset: Vec2Like = Vec2()
    rotation: float = 0


@dataclass(frozen=True)
class Compound(Shape):
    """The union of its parts."""
    _type = raw.FLOWNAV_SHAPE_COMPOUND
    parts: Sequence[ShapePart]
