"""The 3D shapes of a level. Y is up, and the point (x, y, z) lies over the 2D point (x, z)."""
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import raw
from ._basics import Quaternion, QuaternionLike, Vec3, Vec3Like
from ._checks import Reusable

__all__ = ["ColliderShape", "BoxCollider", "SphereCollider", "CapsuleCollider", "HullCollider",
           "MeshCollider", "HeightfieldCollider", "ColliderPart", "CompoundCollider"]


class ColliderShape(Reusable):
    _struct = raw.flownav_collider_shape


@dataclass(frozen=True)
class BoxCollider(ColliderShape):
    _type = raw.FLOWNAV_COLLIDER_BOX
    half_extents: Vec3Like


@dataclass(frozen=True)
class SphereCollider(ColliderShape):
    _type = raw.FLOWNAV_COLLIDER_SPHERE
    radius: float


@dataclass(frozen=True)
class CapsuleCollider(ColliderShape):
    """It stands along y. `half_height` is from its centre to the centre of an end."""
    _type = raw.FLOWNAV_COLLIDER_CAPSULE
    radius: float
    half_height: float


@dataclass(frozen=True)
class HullCollider(ColliderShape):
    """The convex hull of the points, which needs four that are not in one plane."""
    _type = raw.FLOWNAV_COLLIDER_HULL
    points: Iterable[Vec3Like]


@dataclass(frozen=True)
class MeshCollider(ColliderShape):
    """`indices` is flat, with three for each triangle. Each watertight piece is solid, unless the
    mesh is `hollow`."""
    _type = raw.FLOWNAV_COLLIDER_MESH
    points: Iterable[Vec3Like]
    indices: Iterable[int]
    hollow: bool = False


@dataclass(frozen=True)
class HeightfieldCollider(ColliderShape):
    """`heights` is flat, row by row, and rows go along z. Of `scale`, x and z are the gaps between
    heights, and y multiplies them."""
    _type = raw.FLOWNAV_COLLIDER_HEIGHTFIELD
    rows: int
    columns: int
    heights: Iterable[float]
    scale: Vec3Like = Vec3(1, 1, 1)


@dataclass(frozen=True)
class ColliderPart(Reusable):
    """A shape that is turned about its own origin, and then moved."""
    _struct = raw.flownav_collider_part
    shape: ColliderShape
    offset: Vec3Like = Vec3()
    rotation: QuaternionLike = Quaternion()


@dataclass(frozen=True)
class CompoundCollider(ColliderShape):
    """The union of its parts."""
    _type = raw.FLOWNAV_COLLIDER_COMPOUND
    parts: Sequence[ColliderPart]
