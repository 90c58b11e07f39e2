# Generated from flownav_c.h by nav/bindings/generate/generate.py. Do not edit.
"""The constants, enums and named tuples."""
from collections.abc import Iterable
from enum import IntEnum, IntFlag
from typing import NamedTuple

__all__ = [
    "API_VERSION",
    "ALL_GROUPS",
    "DISTANCE_PER_CELL",
    "Feature",
    "Result",
    "Group",
    "MapFormat",
    "MapOrientation",
    "MapLayerKind",
    "MapNameKind",
    "Metric",
    "SampleState",
    "RayPurpose",
    "AgentState",
    "Line",
    "Formation",
    "AgentEventType",
    "Visibility",
    "EvictedChunks",
    "ExportForm",
    "Vec2",
    "Vec2Like",
    "Box",
    "BoxLike",
    "Cell",
    "CellLike",
    "Rect",
    "RectLike",
    "Groups",
    "GroupsLike",
    "Mover",
    "MoverLike",
    "Vec3",
    "Vec3Like",
    "Quaternion",
    "QuaternionLike",
]

API_VERSION = 2
ALL_GROUPS = 4294967295
DISTANCE_PER_CELL = 408


class Feature(IntFlag):
    """The parts that a build may leave out. Their calls then give FLOWNAV_UNSUPPORTED."""
    FORMATS = 1
    """Maps, scenes and isometric projections."""
    WORLD3D = 2
    """Colliders, walkers, bodies and flownav_geometry_yaw."""


class Result(IntEnum):
    OK = 0
    INVALID_ARGUMENT = 1
    """Such as a null pointer, or a number that is not finite."""
    INVALID_HANDLE = 2
    """Zero, destroyed, never made, or of another kind or world."""
    NOT_FOUND = 3
    """A stale id, or a missing file."""
    OUT_OF_RANGE = 4
    """Off the grid."""
    LIMIT_EXCEEDED = 5
    """The world is full, or a file is too large. See limits.h."""
    FAILED_PRECONDITION = 6
    """The arguments are sound, but the world is not ready for them."""
    PERMISSION_DENIED = 7
    """A file that may not be read."""
    DATA_LOSS = 8
    """A damaged save."""
    UNSUPPORTED = 9
    """From a later release, or left out of this build."""
    BUFFER_TOO_SMALL = 10
    OUT_OF_MEMORY = 11
    """These two stop a call half way, so its world is lost: it refuses every further call but
    flownav_world_destroy. Treat the first as fatal, since even that call may then be unsafe."""
    INTERNAL = 12


class Group(IntFlag):
    DEFAULT = 1
    PLAYER = 2
    ENEMY = 4
    PROJECTILE = 8
    TRIGGER = 16
    ENVIRONMENT = 32
    INTERACTIVE = 64
    VEHICLE = 128


class MapFormat(IntEnum):
    MOVING_AI = 0
    TILED = 1
    LDTK = 2
    CSV = 3
    PNG = 4


class MapOrientation(IntEnum):
    ORTHOGONAL = 0
    ISOMETRIC = 1
    STAGGERED = 2
    HEXAGONAL = 3
    OBLIQUE = 4


class MapLayerKind(IntEnum):
    TILES = 0
    OBJECTS = 1
    INT_GRID = 2
    GROUP = 3
    IMAGE = 4


class MapNameKind(IntEnum):
    LAYER = 0
    CLASS = 1
    VALUE = 2
    PROPERTY = 3
    SHAPES = 4


class Metric(IntEnum):
    ANY_ANGLE = 0
    OCTILE = 1


class SampleState(IntEnum):
    MOVING = 0
    """`direction` leads to the goal. See also flownav_sample_link."""
    ARRIVED = 1
    """In a goal cell."""
    UNREACHABLE = 2
    """There is no route."""
    BLOCKED = 3
    """No room to stand here. `direction` leads out."""
    OUTSIDE = 4
    """Off the grid, or not a finite point."""


class RayPurpose(IntEnum):
    """Sight and bullets are stopped by opaque cells and by the exact shapes of obstacles, and
    movement by blocked cells."""
    SIGHT = 0
    BULLETS = 1
    MOVEMENT = 2


class AgentState(IntEnum):
    IDLE = 0
    """It has no order, holds its position, or is inactive."""
    MOVING = 1
    ARRIVED = 2
    UNREACHABLE = 3
    """It stopped as near as it can get."""
    STUCK = 4
    """It has a route, but other units or walls hold it."""


class Line(IntEnum):
    """The line that must be clear between two agents, from centre to centre."""
    NONE = 0
    SIGHT = 1
    BULLETS = 2


class Formation(IntEnum):
    NONE = 0
    BOX = 1
    LINE = 2
    """Side by side."""
    COLUMN = 3
    """One behind another."""
    WEDGE = 4
    KEPT = 5
    """As they stand when the order starts."""


class AgentEventType(IntEnum):
    ARRIVED = 0
    UNREACHABLE = 1
    STUCK = 2
    TARGET_LOST = 3
    """The followed agent, or every obstacle of the goal, is gone or inactive."""
    LINK_ENTERED = 4
    """flownav_agents_event_links tells which link."""
    LINK_LEFT = 5


class Visibility(IntEnum):
    """A cell is explored if it is not visible now, but was during some step."""
    UNSEEN = 0
    EXPLORED = 1
    VISIBLE = 2


class EvictedChunks(IntEnum):
    """What the cells of a chunk are while it is not loaded."""
    BLOCKED = 0
    OPEN = 1
    KEPT = 2


class ExportForm(IntEnum):
    BOXES = 0
    OUTLINES = 1


class Vec2(NamedTuple):
    """World units."""
    x: float = 0
    y: float = 0


Vec2Like = Iterable[float]


class Box(NamedTuple):
    low: Vec2 = Vec2()
    high: Vec2 = Vec2()


BoxLike = Iterable[Vec2Like]


class Cell(NamedTuple):
    """Columns and rows."""
    x: int = 0
    y: int = 0


CellLike = Iterable[int]


class Rect(NamedTuple):
    x: int = 0
    y: int = 0
    columns: int = 0
    rows: int = 0


RectLike = Iterable[int]


class Groups(NamedTuple):
    membership: int = 1
    filter: int = ALL_GROUPS


GroupsLike = Iterable[int]


class Mover(NamedTuple):
    """The kind of unit that a query is about. It needs an open square of cells at least 2 * radius
    wide."""
    profile: int = 0
    radius: float = 0


MoverLike = Iterable[float]


class Vec3(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0


Vec3Like = Iterable[float]


class Quaternion(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0
    w: float = 1


QuaternionLike = Iterable[float]
