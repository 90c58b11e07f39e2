# Generated from flownav_c.h by nav/bindings/generate/generate.py. Do not edit.
"""The values that calls take and give."""
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike

from . import raw
from ._basics import (
    Box,
    Cell,
    CellLike,
    EvictedChunks,
    ExportForm,
    Formation,
    Groups,
    GroupsLike,
    Line,
    MapFormat,
    MapLayerKind,
    MapNameKind,
    MapOrientation,
    Mover,
    MoverLike,
    Quaternion,
    QuaternionLike,
    RayPurpose,
    Rect,
    RectLike,
    Vec2,
    Vec2Like,
    Vec3,
    Vec3Like,
)
from ._checks import as_tuple
from ._collider_shapes import ColliderShape
from ._shapes import Shape, ShapePart

__all__ = [
    "Grid",
    "TickTimes",
    "MapRule",
    "MapName",
    "MapOptions",
    "MapLayer",
    "MapClass",
    "MapValue",
    "MapLevel",
    "MapMatch",
    "MapOutcome",
    "Projection",
    "MapInfo",
    "Obstacle",
    "ObstacleSummary",
    "CacheStats",
    "Ray",
    "RayHit",
    "Agent",
    "OrderOptions",
    "Link",
    "LinkCrossing",
    "Sensor",
    "SensorEvent",
    "Viewer",
    "TileRule",
    "TileLayout",
    "TileLayerOptions",
    "SyncReport",
    "Physics",
    "Material",
    "ExportOptions",
    "ExportedBox",
    "ExportedOutline",
    "ExportedChunk",
    "ExportedObstacle",
    "Collider",
    "Walker",
    "Body",
    "BodyOptions",
    "Barrier",
]


@dataclass(slots=True, init=False)
class Grid:
    _struct = raw.flownav_grid
    columns: int
    rows: int
    cell_size: float
    origin: Vec2

    def __init__(
        self,
        columns: int,
        rows: int,
        cell_size: float,
        *,
        origin: Vec2Like = Vec2(),
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.cell_size = cell_size
        self.origin = as_tuple(Vec2, origin, "origin")


@dataclass(slots=True)
class TickTimes:
    """The seconds that the last step took, by phase. Never feed them to a simulation."""
    _struct = raw.flownav_tick_times
    orders: float
    routes: float
    aims: float
    steering: float
    contact: float
    arrival: float
    sensors: float
    total: float
    traffic: float
    """A part of `routes`."""
    vision: float
    """A part of `total`."""


@dataclass(slots=True, init=False)
class MapRule:
    """What a layer, a tile or object class, or an IntGrid value does to a profile."""
    _struct = raw.flownav_map_rule
    name: str
    profile: int
    blocked: bool
    cost: float
    """Ignored if `blocked` is set."""

    def __init__(
        self,
        name: str,
        *,
        profile: int = 0,
        blocked: bool = False,
        cost: float = 0,
    ) -> None:
        self.name = name
        self.profile = profile
        self.blocked = blocked
        self.cost = cost


@dataclass(slots=True, init=False)
class MapName:
    _struct = raw.flownav_map_name
    name: str
    profile: int

    def __init__(self, name: str, *, profile: int = 0) -> None:
        self.name = name
        self.profile = profile


@dataclass(slots=True, init=False)
class MapOptions:
    _struct = raw.flownav_map_options
    cell_size: float | None
    """None gives one cell to a tile, or finer cells where those would close a way."""
    depth: int | None
    """Which of an LDtk world's depths to load. Without one, it is that nearest to 0."""
    level: str
    """One level or world of an LDtk project."""
    root: str | PathLike[str] | None
    """No file outside this folder is read."""
    rules: list[MapRule]
    """They add to the usual conventions, which hold for profile 0 and for each that has a rule."""
    see_through: list[MapName]
    """What stops neither sight nor bullets, besides water, pits and `blocks_sight = false`."""
    without_conventions: list[int]
    """The profiles on which only the rules count."""
    files: dict[str, bytes]
    """With any of these, the map and the files that it names are taken from them, and not from
    disk. A name with no folder stands for that file in any folder."""
    tile_classes: bool
    """Keep each cell's class, for World.tile_classes."""

    def __init__(
        self,
        *,
        cell_size: float | None = None,
        depth: int | None = None,
        level: str = "",
        root: str | PathLike[str] | None = None,
        rules: Iterable[MapRule] = (),
        see_through: Iterable[MapName] = (),
        without_conventions: Iterable[int] = (),
        files: Mapping[str, bytes] = {},
        tile_classes: bool = False,
    ) -> None:
        self.cell_size = cell_size
        self.depth = depth
        self.level = level
        self.root = root
        self.rules = list(rules)
        self.see_through = list(see_through)
        self.without_conventions = list(without_conventions)
        self.files = dict(files)
        self.tile_classes = tile_classes


@dataclass(slots=True)
class MapLayer:
    """Its `tiles` and `objects` count what is placed in the levels that were loaded."""
    _struct = raw.flownav_map_layer
    tiles: int
    objects: int
    name: str
    group: str
    """The groups round it, such as "Town/Roofs"."""
    class_name: str
    kind: MapLayerKind


@dataclass(slots=True)
class MapClass:
    """A class of tiles or objects."""
    _struct = raw.flownav_map_class
    tiles: int
    objects: int
    name: str


@dataclass(slots=True)
class MapValue:
    """An IntGrid value, a tile id of a CSV grid, or a grey of a PNG."""
    _struct = raw.flownav_map_value
    value: int
    tiles: int
    layer: str
    name: str
    group: str


@dataclass(slots=True)
class MapLevel:
    """A level of an LDtk project."""
    _struct = raw.flownav_map_level
    name: str
    world: str
    """Empty unless the project has several."""
    bounds: Box
    """In its world's layout."""
    depth: int
    loaded: bool


@dataclass(slots=True)
class MapMatch:
    """A rule or a convention, and how much it applied to."""
    _struct = raw.flownav_map_match
    tiles: int
    objects: int
    name: str
    profile: int
    convention: bool
    cost: float | None
    """Without one it blocks, or is see-through."""


@dataclass(slots=True)
class MapOutcome:
    """What became of all the tiles and objects that have one name, whichever rule or convention did
    it."""
    _struct = raw.flownav_map_outcome
    count: int
    blocked: int
    costly: int
    see_through: int
    name: str
    profile: int
    kind: MapNameKind
    cost: float | None
    """The costly ones all have the same."""


@dataclass(slots=True, init=False)
class Projection:
    """Between the world of an isometric map and the pixels of its picture."""
    _struct = raw.flownav_projection
    tile_width: float
    """Of a tile's diamond on screen."""
    tile_height: float
    """Of a tile's diamond on screen."""
    origin: Vec2
    """Where the top corner of the first tile is on screen."""

    def __init__(self, tile_width: float, tile_height: float, *, origin: Vec2Like = Vec2()) -> None:
        self.tile_width = tile_width
        self.tile_height = tile_height
        self.origin = as_tuple(Vec2, origin, "origin")


@dataclass(slots=True)
class MapInfo:
    """What a map file holds, and what its rules made of that."""
    _struct = raw.flownav_map_info
    format: MapFormat
    orientation: MapOrientation
    infinite: bool
    tiles: Rect
    """Its extent in its own tiles, which need not be the world's cells."""
    tile_size: Vec2
    """Pixels."""
    projection: Projection | None
    layers: list[MapLayer]
    """In drawing order, each group before its members."""
    classes: list[MapClass]
    values: list[MapValue]
    levels: list[MapLevel]
    matches: list[MapMatch]
    see_through: list[MapMatch]
    outcomes: list[MapOutcome]


@dataclass(slots=True, init=False)
class Obstacle:
    """An obstacle is solid unless it has a `terrain_cost` or is a `deck`."""
    _struct = raw.flownav_obstacle
    rotation: float
    """Radians about `position`."""
    position: Vec2
    offset: Vec2
    """From `position` to the shape's origin. It turns with the obstacle."""
    shape: Shape
    terrain_cost: float | None
    """None for none."""
    deck: bool
    """It opens the ground beneath it, as a bridge does."""
    blocks_sight: bool
    blocks_bullets: bool
    groups: Groups
    user: int
    """The game's own value, such as its entity."""
    scene: str
    """The scene is for World.remove_scene."""
    name: str
    class_name: str
    profiles: list[int]
    """The profiles that it marks. With none, it marks profile 0."""
    properties: dict[str, str]
    active: bool
    """An inactive obstacle keeps its id and has no effect."""
    breach_cost: float | None
    """What breaking through it is worth, in world units of walking, to an order with `breach`."""

    def __init__(
        self,
        position: Vec2Like,
        shape: Shape,
        *,
        rotation: float = 0,
        offset: Vec2Like = Vec2(),
        terrain_cost: float | None = None,
        deck: bool = False,
        blocks_sight: bool = True,
        blocks_bullets: bool = True,
        groups: GroupsLike = Groups(),
        user: int = 0,
        scene: str = "",
        name: str = "",
        class_name: str = "",
        profiles: Iterable[int] = (),
        properties: Mapping[str, str] = {},
        active: bool = True,
        breach_cost: float | None = None,
    ) -> None:
        self.rotation = rotation
        self.position = as_tuple(Vec2, position, "position")
        self.offset = as_tuple(Vec2, offset, "offset")
        self.shape = shape
        self.terrain_cost = terrain_cost
        self.deck = deck
        self.blocks_sight = blocks_sight
        self.blocks_bullets = blocks_bullets
        self.groups = as_tuple(Groups, groups, "groups")
        self.user = user
        self.scene = scene
        self.name = name
        self.class_name = class_name
        self.profiles = list(profiles)
        self.properties = dict(properties)
        self.active = active
        self.breach_cost = breach_cost


@dataclass(slots=True)
class ObstacleSummary:
    _struct = raw.flownav_obstacle_summary
    id: int
    user: int
    bounds: Box
    groups: Groups
    solid: bool
    deck: bool
    blocks_sight: bool
    blocks_bullets: bool


@dataclass(slots=True)
class CacheStats:
    """These describe work and memory. They depend on history, so never feed them to a
    simulation."""
    _struct = raw.flownav_cache_stats
    over_budget: bool
    """The fields in use alone take more than the budget."""
    fields: int
    tiles: int
    bytes: int
    budget: int
    hits: int
    """Totals."""
    misses: int
    """Totals."""
    tiles_solved: int
    """Totals."""
    tiles_repaired: int
    """Totals."""
    restarts: int
    """Totals."""
    evictions: int
    """Totals."""
    terrain_bytes: int
    """Outside `bytes` and the budget."""
    route_bytes: int
    """Outside `bytes` and the budget."""


@dataclass(slots=True, init=False)
class Ray:
    _struct = raw.flownav_ray
    purpose: RayPurpose
    from_: Vec2
    to: Vec2
    mover: Mover
    """Its radius is only for movement."""
    groups: Groups
    """For sight and bullets."""
    ignore: int
    """For sight and bullets: such as the tower that shoots."""

    def __init__(
        self,
        from_: Vec2Like,
        to: Vec2Like,
        *,
        purpose: RayPurpose = RayPurpose.SIGHT,
        mover: MoverLike = Mover(),
        groups: GroupsLike = Groups(),
        ignore: int = 0,
    ) -> None:
        self.purpose = purpose
        self.from_ = as_tuple(Vec2, from_, "from_")
        self.to = as_tuple(Vec2, to, "to")
        self.mover = as_tuple(Mover, mover, "mover")
        self.groups = as_tuple(Groups, groups, "groups")
        self.ignore = ignore


@dataclass(slots=True)
class RayHit:
    _struct = raw.flownav_ray_hit
    hit: bool
    """With 0 the line is clear, and the rest is zero."""
    distance: float
    point: Vec2
    normal: Vec2
    obstacle: int
    """Zero if only the ground stops the ray."""
    user: int


@dataclass(slots=True, init=False)
class Agent:
    _struct = raw.flownav_agent
    position: Vec2
    heading: Vec2
    radius: float
    speed: float
    """World units a second, divided by the cost of its cell."""
    acceleration: float | None
    """World units a second, each second. None for no limit."""
    turn_rate: float | None
    """Radians a second. None for no limit."""
    profile: int
    team: int
    """From 0 to 255. At rest it gives way only to its own team, and there by priority."""
    priority: int
    """From 0 to 255. At rest it gives way only to its own team, and there by priority."""
    user: int
    """The game's own value, such as its entity."""
    groups: Groups
    """For sensors and queries."""
    push_groups: Groups
    """For who pushes and avoids whom."""
    external: bool
    """The game moves it with Agents.set_positions, and its velocity is what it wants."""
    mass: float | None
    """The lighter of two is moved more. None for the area of its disc."""
    active: bool
    """Without it, it is out of the world, as cargo is, and keeps its orders."""
    sight_range: float
    """World units: how far it sees for its team."""

    def __init__(
        self,
        position: Vec2Like,
        *,
        heading: Vec2Like = Vec2(1, 0),
        radius: float = 0.4,
        speed: float = 3,
        acceleration: float | None = None,
        turn_rate: float | None = None,
        profile: int = 0,
        team: int = 0,
        priority: int = 0,
        user: int = 0,
        groups: GroupsLike = Groups(),
        push_groups: GroupsLike = Groups(),
        external: bool = False,
        mass: float | None = None,
        active: bool = True,
        sight_range: float = 0,
    ) -> None:
        self.position = as_tuple(Vec2, position, "position")
        self.heading = as_tuple(Vec2, heading, "heading")
        self.radius = radius
        self.speed = speed
        self.acceleration = acceleration
        self.turn_rate = turn_rate
        self.profile = profile
        self.team = team
        self.priority = priority
        self.user = user
        self.groups = as_tuple(Groups, groups, "groups")
        self.push_groups = as_tuple(Groups, push_groups, "push_groups")
        self.external = external
        self.mass = mass
        self.active = active
        self.sight_range = sight_range


@dataclass(slots=True, init=False)
class OrderOptions:
    _struct = raw.flownav_order_options
    range: float | None
    """With a range they arrive only within it, edge to edge. With none they pack round the goal."""
    queue: bool
    """Carry it out after their other orders, instead of in their place."""
    keep_shape: bool
    """The group keeps its layout round the goal, which must be one point."""
    match_speed: bool
    """All go at the pace of the slowest, but for stragglers, who catch up."""
    formation: Formation
    """They march in ranks of this shape, at that pace. It is not for following, nor with
    `keep_shape`."""
    formation_spacing: float | None
    """From centre to centre. None for 3 radii."""
    formation_facing: Vec2
    """The direction that it faces at its goal. Zero for the way it came."""
    needs_line: Line
    """Line.SIGHT or Line.BULLETS, with a range: they also need such a line."""
    breach: bool
    """The route may lead through obstacles that have a breach cost."""
    loop: bool
    """It goes to the back of the queue when it is done."""

    def __init__(
        self,
        *,
        range: float | None = None,
        queue: bool = False,
        keep_shape: bool = False,
        match_speed: bool = False,
        formation: Formation = Formation.NONE,
        formation_spacing: float | None = None,
        formation_facing: Vec2Like = Vec2(),
        needs_line: Line = Line.NONE,
        breach: bool = False,
        loop: bool = False,
    ) -> None:
        self.range = range
        self.queue = queue
        self.keep_shape = keep_shape
        self.match_speed = match_speed
        self.formation = formation
        self.formation_spacing = formation_spacing
        self.formation_facing = as_tuple(Vec2, formation_facing, "formation_facing")
        self.needs_line = needs_line
        self.breach = breach
        self.loop = loop


@dataclass(slots=True, init=False)
class Link:
    """A way from one point to another that is not walked, such as a ladder or a teleporter."""
    _struct = raw.flownav_link
    from_: Vec2
    to: Vec2
    cost: float
    """World units. It takes as long as walking so far on ground of cost 1."""
    two_way: bool
    max_radius: float | None
    """Units with a greater radius cannot take it. None for no limit."""
    user: int
    """The game's own value, such as its entity."""
    profiles: list[int]
    """Those that have it. With none, profile 0 alone."""

    def __init__(
        self,
        from_: Vec2Like,
        to: Vec2Like,
        *,
        cost: float = 0,
        two_way: bool = False,
        max_radius: float | None = None,
        user: int = 0,
        profiles: Iterable[int] = (),
    ) -> None:
        self.from_ = as_tuple(Vec2, from_, "from_")
        self.to = as_tuple(Vec2, to, "to")
        self.cost = cost
        self.two_way = two_way
        self.max_radius = max_radius
        self.user = user
        self.profiles = list(profiles)


@dataclass(slots=True)
class LinkCrossing:
    """All zero, unless the agent is on a link."""
    _struct = raw.flownav_link_crossing
    link: int
    """It may have been removed since."""
    exit: Vec2
    progress: float
    """From 0 to 1."""
    held: bool


@dataclass(slots=True, init=False)
class Sensor:
    """A shape that blocks nothing, and reports the agents that enter and leave it. The members are
    those of Obstacle."""
    _struct = raw.flownav_sensor
    rotation: float
    position: Vec2
    offset: Vec2
    shape: Shape
    groups: Groups
    user: int
    scene: str
    name: str

    def __init__(
        self,
        position: Vec2Like,
        shape: Shape,
        *,
        rotation: float = 0,
        offset: Vec2Like = Vec2(),
        groups: GroupsLike = Groups(),
        user: int = 0,
        scene: str = "",
        name: str = "",
    ) -> None:
        self.rotation = rotation
        self.position = as_tuple(Vec2, position, "position")
        self.offset = as_tuple(Vec2, offset, "offset")
        self.shape = shape
        self.groups = as_tuple(Groups, groups, "groups")
        self.user = user
        self.scene = scene
        self.name = name


@dataclass(slots=True)
class SensorEvent:
    _struct = raw.flownav_sensor_event
    sensor: int
    agent: int
    sensor_user: int
    agent_user: int
    entered: bool
    """False when it left."""


@dataclass(slots=True, init=False)
class Viewer:
    """What sees and is no agent, such as a tower or a scan."""
    _struct = raw.flownav_viewer
    position: Vec2
    sight_range: float
    team: int
    profile: int
    """Whose opaque cells hide things from it."""
    user: int
    over_walls: bool
    """Nothing hides anything from it."""

    def __init__(
        self,
        position: Vec2Like,
        sight_range: float,
        *,
        team: int = 0,
        profile: int = 0,
        user: int = 0,
        over_walls: bool = False,
    ) -> None:
        self.position = as_tuple(Vec2, position, "position")
        self.sight_range = sight_range
        self.team = team
        self.profile = profile
        self.user = user
        self.over_walls = over_walls


@dataclass(slots=True, init=False)
class TileRule:
    """What the tiles of one class are."""
    _struct = raw.flownav_tile_rule
    otherwise: bool
    """It is for all classes that have no rule, and its name is not read."""
    blocked: bool
    cost: float
    see_through: bool
    """Though blocked, they stop neither sight nor bullets."""
    sensor: bool
    """All of them are one sensor, which has the class as its name."""
    sensor_groups: Groups
    sensor_user: int
    name: str
    """The class. Empty for places with no tile, which are otherwise open."""
    material: str
    """In an export, blocked tiles merge when this is the same."""

    def __init__(
        self,
        name: str,
        *,
        otherwise: bool = False,
        blocked: bool = False,
        cost: float = 1,
        see_through: bool = False,
        sensor: bool = False,
        sensor_groups: GroupsLike = Groups(),
        sensor_user: int = 0,
        material: str = "",
    ) -> None:
        self.otherwise = otherwise
        self.blocked = blocked
        self.cost = cost
        self.see_through = see_through
        self.sensor = sensor
        self.sensor_groups = as_tuple(Groups, sensor_groups, "sensor_groups")
        self.sensor_user = sensor_user
        self.name = name
        self.material = material


@dataclass(slots=True, init=False)
class TileLayout:
    """How the game's tiles lie on the grid. A tile is one cell, and chunk (i, j) starts at tile (i
    * chunk_columns, j * chunk_rows). Both may be negative. What is off the grid is left out."""
    _struct = raw.flownav_tile_layout
    chunk_columns: int
    chunk_rows: int
    offset: Cell
    """The cell of tile (0, 0)."""
    bounds: Rect | None
    """The layer's extent in tiles. Without one it is endless."""

    def __init__(
        self,
        *,
        chunk_columns: int = 32,
        chunk_rows: int = 32,
        offset: CellLike = Cell(),
        bounds: RectLike | None = None,
    ) -> None:
        self.chunk_columns = chunk_columns
        self.chunk_rows = chunk_rows
        self.offset = as_tuple(Cell, offset, "offset")
        self.bounds = None if bounds is None else as_tuple(Rect, bounds, "bounds")


@dataclass(slots=True, init=False)
class TileLayerOptions:
    _struct = raw.flownav_tile_layer_options
    profile: int
    evicted: EvictedChunks
    layer: int
    """From 1 to 254, or 0 for the lowest that is free. It tells the layers of one profile apart,
    and a new layer takes over what one of the same number left in a save."""

    def __init__(
        self,
        *,
        profile: int = 0,
        evicted: EvictedChunks = EvictedChunks.BLOCKED,
        layer: int = 0,
    ) -> None:
        self.profile = profile
        self.evicted = evicted
        self.layer = layer


@dataclass(slots=True)
class SyncReport:
    """The chunks that a sync changed, in row order. They last until the layer's next sync."""
    _struct = raw.flownav_sync_report
    rebuilt: list[Cell]
    evicted: list[Cell]


@dataclass(slots=True)
class Physics:
    """What a physics engine needs besides a shape."""
    _struct = raw.flownav_physics
    friction: float
    restitution: float
    density: float
    sensor: bool
    """It reports what touches it, and stops nothing."""
    groups: Groups


@dataclass(slots=True, init=False)
class Material:
    """What differs from the defaults for the tiles or obstacles of one class."""
    _struct = raw.flownav_material
    class_name: str
    friction: float | None
    restitution: float | None
    density: float | None
    sensor: bool | None
    groups: Groups | None

    def __init__(
        self,
        class_name: str,
        *,
        friction: float | None = None,
        restitution: float | None = None,
        density: float | None = None,
        sensor: bool | None = None,
        groups: GroupsLike | None = None,
    ) -> None:
        self.class_name = class_name
        self.friction = friction
        self.restitution = restitution
        self.density = density
        self.sensor = sensor
        self.groups = None if groups is None else as_tuple(Groups, groups, "groups")


@dataclass(slots=True, init=False)
class ExportOptions:
    _struct = raw.flownav_export_options
    form: ExportForm
    """For cells and tiles."""
    max_vertices: int
    """For obstacles and shapes: of a polygon."""
    friction: float
    """The physics of whatever has no material."""
    restitution: float
    density: float
    sensor: bool
    groups: Groups
    chunks: list[Cell] | None
    """With a list, only those chunks are given, even if they are empty. With none, all that are
    not."""
    materials: list[Material]

    def __init__(
        self,
        *,
        form: ExportForm = ExportForm.BOXES,
        max_vertices: int = 8,
        friction: float = 0.5,
        restitution: float = 0,
        density: float = 1,
        sensor: bool = False,
        groups: GroupsLike = Groups(),
        chunks: Iterable[CellLike] | None = None,
        materials: Iterable[Material] = (),
    ) -> None:
        self.form = form
        self.max_vertices = max_vertices
        self.friction = friction
        self.restitution = restitution
        self.density = density
        self.sensor = sensor
        self.groups = as_tuple(Groups, groups, "groups")
        self.chunks = (
            None if chunks is None else [as_tuple(Cell, each, "chunks") for each in chunks])
        self.materials = list(materials)


@dataclass(slots=True)
class ExportedBox:
    _struct = raw.flownav_exported_box
    user: int
    """Of a sensor: its rule's `sensor_user`."""
    material: str
    cells: Rect
    box: Box
    physics: Physics


@dataclass(slots=True)
class ExportedOutline:
    """A closed loop round cells of one material, of positive area, or round a hole in them."""
    _struct = raw.flownav_exported_outline
    user: int
    material: str
    points: list[Vec2]
    hole: bool
    physics: Physics


@dataclass(slots=True)
class ExportedChunk:
    """In each list the solid ones come first, and then those whose `physics` is a sensor."""
    _struct = raw.flownav_exported_chunk
    chunk: Cell
    boxes: list[ExportedBox]
    outlines: list[ExportedOutline]


@dataclass(slots=True)
class ExportedObstacle:
    """Each part is a rectangle, a circle, a capsule, a convex polygon, or a polyline to be made a
    chain. Its offset is its position in the world."""
    _struct = raw.flownav_exported_obstacle
    id: int
    user: int
    parts: list[ShapePart]
    physics: Physics


@dataclass(slots=True, init=False)
class Collider:
    _struct = raw.flownav_collider
    position: Vec3
    offset: Vec3
    """From `position` to the shape's origin. It turns with the collider."""
    rotation: Quaternion
    """About `position`."""
    ground: bool
    """Units walk on top of it, and it makes no obstacle."""
    sensor: bool
    """It stops nothing, and makes a sensor in place of obstacles."""
    blocks_sight: bool
    blocks_bullets: bool
    active: bool
    groups: Groups
    user: int
    """The game's own value, such as its entity."""
    shape: ColliderShape
    scene: str
    """The tag is the `class_name` of its obstacles, or its sensors' name."""
    tag: str

    def __init__(
        self,
        position: Vec3Like,
        shape: ColliderShape,
        *,
        offset: Vec3Like = Vec3(),
        rotation: QuaternionLike = Quaternion(0, 0, 0, 1),
        ground: bool = False,
        sensor: bool = False,
        blocks_sight: bool = True,
        blocks_bullets: bool = True,
        active: bool = True,
        groups: GroupsLike = Groups(),
        user: int = 0,
        scene: str = "",
        tag: str = "",
    ) -> None:
        self.position = as_tuple(Vec3, position, "position")
        self.offset = as_tuple(Vec3, offset, "offset")
        self.rotation = as_tuple(Quaternion, rotation, "rotation")
        self.ground = ground
        self.sensor = sensor
        self.blocks_sight = blocks_sight
        self.blocks_bullets = blocks_bullets
        self.active = active
        self.groups = as_tuple(Groups, groups, "groups")
        self.user = user
        self.shape = shape
        self.scene = scene
        self.tag = tag


@dataclass(slots=True, init=False)
class Walker:
    """How the units of one profile meet colliders. Heights are above the ground, in world units."""
    _struct = raw.flownav_walker
    step_height: float
    """They step over anything this high or lower."""
    head_height: float
    """They pass under anything this high."""
    max_slope: float
    """Radians. Steeper ground is blocked."""
    slope_cost: float
    """Sloping ground costs 1 + slope_cost * rise / run."""

    def __init__(
        self,
        *,
        step_height: float = 0.4,
        head_height: float = 2,
        max_slope: float = 0.78539816,
        slope_cost: float = 0,
    ) -> None:
        self.step_height = step_height
        self.head_height = head_height
        self.max_slope = max_slope
        self.slope_cost = slope_cost


@dataclass(slots=True, init=False)
class Body:
    """A box that walks, jumps and falls. It is the caller's, and no world holds it."""
    _struct = raw.flownav_body
    position: Vec3
    """Of its centre."""
    half_extents: Vec3
    velocity: Vec3
    """Units a second. An axis on which it is stopped becomes 0."""
    step_height: float
    """The highest step that it climbs while grounded."""
    max_slope: float
    """The steepest ramp, in radians."""
    groups: Groups
    user: int
    """If not 0, it passes through whatever has the same."""
    grounded: bool
    """Written by each step: it stands on something."""

    def __init__(
        self,
        position: Vec3Like,
        *,
        half_extents: Vec3Like = Vec3(0.5, 0.5, 0.5),
        velocity: Vec3Like = Vec3(),
        step_height: float = 0,
        max_slope: float = 0.78539816,
        groups: GroupsLike = Groups(),
        user: int = 0,
        grounded: bool = False,
    ) -> None:
        self.position = as_tuple(Vec3, position, "position")
        self.half_extents = as_tuple(Vec3, half_extents, "half_extents")
        self.velocity = as_tuple(Vec3, velocity, "velocity")
        self.step_height = step_height
        self.max_slope = max_slope
        self.groups = as_tuple(Groups, groups, "groups")
        self.user = user
        self.grounded = grounded


@dataclass(slots=True, init=False)
class BodyOptions:
    _struct = raw.flownav_body_options
    gravity: float
    """Toward -y, in units a second squared."""
    terminal_velocity: float
    """The fastest fall."""
    floor: float | None
    """The height of an endless floor, if there is one."""
    tag: str
    """Unless it is empty, only what has this tag stops bodies."""

    def __init__(
        self,
        *,
        gravity: float = 9.81,
        terminal_velocity: float = 55,
        floor: float | None = None,
        tag: str = "",
    ) -> None:
        self.gravity = gravity
        self.terminal_velocity = terminal_velocity
        self.floor = floor
        self.tag = tag


@dataclass(slots=True, init=False)
class Barrier:
    """A box of the game's own that may be in a body's way."""
    _struct = raw.flownav_barrier
    low: Vec3
    high: Vec3
    groups: Groups
    user: int
    tag: str

    def __init__(
        self,
        low: Vec3Like,
        high: Vec3Like,
        *,
        groups: GroupsLike = Groups(),
        user: int = 0,
        tag: str = "",
    ) -> None:
        self.low = as_tuple(Vec3, low, "low")
        self.high = as_tuple(Vec3, high, "high")
        self.groups = as_tuple(Groups, groups, "groups")
        self.user = user
        self.tag = tag
