# Generated from flownav_c.h by nav/bindings/generate/generate.py. Do not edit.
"""All of flownav_c.h for ctypes, under its own names and rules.

Nothing here is checked: as in C, a wrong pointer or count can crash. A member named `from` is
`from_`. The `handle` of a world, or of what it owns, is what these functions take.
"""
import ctypes as _c

from ._library import declare as _declare


# Rises with each release that adds to this header. See docs/compatibility.md.
FLOWNAV_API_VERSION = 2
FLOWNAV_ALL_GROUPS = 4294967295
# Exact distances are whole numbers, this many to a straight step at cost 1.
FLOWNAV_DISTANCE_PER_CELL = 408


# The parts that a build may leave out. Their calls then give FLOWNAV_UNSUPPORTED.
# Maps, scenes and isometric projections.
FLOWNAV_FEATURE_FORMATS = 1
# Colliders, walkers, bodies and flownav_geometry_yaw.
FLOWNAV_FEATURE_WORLD3D = 2


FLOWNAV_OK = 0
# Such as a null pointer, or a number that is not finite.
FLOWNAV_INVALID_ARGUMENT = 1
# Zero, destroyed, never made, or of another kind or world.
FLOWNAV_INVALID_HANDLE = 2
# A stale id, or a missing file.
FLOWNAV_NOT_FOUND = 3
# Off the grid.
FLOWNAV_OUT_OF_RANGE = 4
# The world is full, or a file is too large. See limits.h.
FLOWNAV_LIMIT_EXCEEDED = 5
# The arguments are sound, but the world is not ready for them.
FLOWNAV_FAILED_PRECONDITION = 6
# A file that may not be read.
FLOWNAV_PERMISSION_DENIED = 7
# A damaged save.
FLOWNAV_DATA_LOSS = 8
# From a later release, or left out of this build.
FLOWNAV_UNSUPPORTED = 9
FLOWNAV_BUFFER_TOO_SMALL = 10
# These two stop a call half way, so its world is lost: it refuses every further call but
# flownav_world_destroy. Treat the first as fatal, since even that call may then be unsafe.
FLOWNAV_OUT_OF_MEMORY = 11
FLOWNAV_INTERNAL = 12


FLOWNAV_GROUP_DEFAULT = 1
FLOWNAV_GROUP_PLAYER = 2
FLOWNAV_GROUP_ENEMY = 4
FLOWNAV_GROUP_PROJECTILE = 8
FLOWNAV_GROUP_TRIGGER = 16
FLOWNAV_GROUP_ENVIRONMENT = 32
FLOWNAV_GROUP_INTERACTIVE = 64
FLOWNAV_GROUP_VEHICLE = 128


# Each type reads only the members that are named beside it.
# width, height
FLOWNAV_SHAPE_RECTANGLE = 0
# radius
FLOWNAV_SHAPE_CIRCLE = 1
# radius, length: along x, between the centres of its ends
FLOWNAV_SHAPE_CAPSULE = 2
# width, height
FLOWNAV_SHAPE_ELLIPSE = 3
# points
FLOWNAV_SHAPE_POLYGON = 4
# points, closed
FLOWNAV_SHAPE_POLYLINE = 5
# It covers nothing.
FLOWNAV_SHAPE_POINT = 6
# parts
FLOWNAV_SHAPE_COMPOUND = 7


FLOWNAV_FORMAT_MOVING_AI = 0
FLOWNAV_FORMAT_TILED = 1
FLOWNAV_FORMAT_LDTK = 2
FLOWNAV_FORMAT_CSV = 3
FLOWNAV_FORMAT_PNG = 4


FLOWNAV_ORIENTATION_ORTHOGONAL = 0
FLOWNAV_ORIENTATION_ISOMETRIC = 1
FLOWNAV_ORIENTATION_STAGGERED = 2
FLOWNAV_ORIENTATION_HEXAGONAL = 3
FLOWNAV_ORIENTATION_OBLIQUE = 4


FLOWNAV_LAYER_TILES = 0
FLOWNAV_LAYER_OBJECTS = 1
FLOWNAV_LAYER_INT_GRID = 2
FLOWNAV_LAYER_GROUP = 3
FLOWNAV_LAYER_IMAGE = 4


FLOWNAV_NAME_LAYER = 0
FLOWNAV_NAME_CLASS = 1
FLOWNAV_NAME_VALUE = 2
FLOWNAV_NAME_PROPERTY = 3
FLOWNAV_NAME_SHAPES = 4


FLOWNAV_PAINT_KEEP = 0
FLOWNAV_PAINT_BLOCK = 1
FLOWNAV_PAINT_UNBLOCK = 2
# A blocked cell stops sight and bullets unless it is see-through. With neither, that is kept.
FLOWNAV_PAINT_SEE_THROUGH = 256
FLOWNAV_PAINT_OPAQUE = 512


# Each type reads only the members that are named beside it.
# paint, rect
FLOWNAV_EDIT_RECT = 0
# paint, from, to
FLOWNAV_EDIT_LINE = 1
# paint, shape, position, rotation
FLOWNAV_EDIT_SHAPE = 2
# paint, from
FLOWNAV_EDIT_FLOOD = 3
# rect, ids: one for each cell, row by row; table; paint: for an id that is not in the table. What a
# tile's paint would keep becomes open, at cost 1, and not see-through.
FLOWNAV_EDIT_TILES = 4
# source, footprints
FLOWNAV_EDIT_COPY = 5


# Each type reads `start_cost`, and the members that are named beside it. Calls take a list of
# goals, and each route ends at the cheapest.
# position
FLOWNAV_GOAL_AT = 0
# position, shape
FLOWNAV_GOAL_WITHIN = 1
# obstacle
FLOWNAV_GOAL_RIM_OF = 2
# position, distance
FLOWNAV_GOAL_AWAY_FROM = 3


FLOWNAV_METRIC_ANY_ANGLE = 0
FLOWNAV_METRIC_OCTILE = 1


# `direction` leads to the goal. See also flownav_sample_link.
FLOWNAV_SAMPLE_MOVING = 0
# In a goal cell.
FLOWNAV_SAMPLE_ARRIVED = 1
# There is no route.
FLOWNAV_SAMPLE_UNREACHABLE = 2
# No room to stand here. `direction` leads out.
FLOWNAV_SAMPLE_BLOCKED = 3
# Off the grid, or not a finite point.
FLOWNAV_SAMPLE_OUTSIDE = 4


# Sight and bullets are stopped by opaque cells and by the exact shapes of obstacles, and movement
# by blocked cells.
FLOWNAV_RAY_SIGHT = 0
FLOWNAV_RAY_BULLETS = 1
FLOWNAV_RAY_MOVEMENT = 2


# It has no order, holds its position, or is inactive.
FLOWNAV_AGENT_IDLE = 0
FLOWNAV_AGENT_MOVING = 1
FLOWNAV_AGENT_ARRIVED = 2
# It stopped as near as it can get.
FLOWNAV_AGENT_UNREACHABLE = 3
# It has a route, but other units or walls hold it.
FLOWNAV_AGENT_STUCK = 4


# The line that must be clear between two agents, from centre to centre.
FLOWNAV_LINE_NONE = 0
FLOWNAV_LINE_SIGHT = 1
FLOWNAV_LINE_BULLETS = 2


FLOWNAV_FORMATION_NONE = 0
FLOWNAV_FORMATION_BOX = 1
# Side by side.
FLOWNAV_FORMATION_LINE = 2
# One behind another.
FLOWNAV_FORMATION_COLUMN = 3
FLOWNAV_FORMATION_WEDGE = 4
# As they stand when the order starts.
FLOWNAV_FORMATION_KEPT = 5


FLOWNAV_EVENT_ARRIVED = 0
FLOWNAV_EVENT_UNREACHABLE = 1
FLOWNAV_EVENT_STUCK = 2
# The followed agent, or every obstacle of the goal, is gone or inactive.
FLOWNAV_EVENT_TARGET_LOST = 3
# flownav_agents_event_links tells which link.
FLOWNAV_EVENT_LINK_ENTERED = 4
FLOWNAV_EVENT_LINK_LEFT = 5


# A cell is explored if it is not visible now, but was during some step.
FLOWNAV_UNSEEN = 0
FLOWNAV_EXPLORED = 1
FLOWNAV_VISIBLE = 2


# What the cells of a chunk are while it is not loaded.
FLOWNAV_EVICTED_BLOCKED = 0
FLOWNAV_EVICTED_OPEN = 1
FLOWNAV_EVICTED_KEPT = 2


FLOWNAV_FORM_BOXES = 0
FLOWNAV_FORM_OUTLINES = 1


# Each type reads only the members that are named beside it.
# half_extents
FLOWNAV_COLLIDER_BOX = 0
# radius
FLOWNAV_COLLIDER_SPHERE = 1
# radius, half_height: along y, to the centre of an end
FLOWNAV_COLLIDER_CAPSULE = 2
# points
FLOWNAV_COLLIDER_HULL = 3
# points, indices: three for each triangle; hollow
FLOWNAV_COLLIDER_MESH = 4
# rows: along z; columns; heights: row by row; scale: x and z are the gaps between heights, and y
# multiplies them. A scale of all zero stands for {1, 1, 1}.
FLOWNAV_COLLIDER_HEIGHTFIELD = 5
# parts
FLOWNAV_COLLIDER_COMPOUND = 6


flownav_result = _c.c_uint32
flownav_obstacle_id = _c.c_uint64
flownav_agent_id = _c.c_uint64
flownav_sensor_id = _c.c_uint64
flownav_viewer_id = _c.c_uint64
flownav_link_id = _c.c_uint64
flownav_collider_id = _c.c_uint64
flownav_bool = _c.c_uint32


# How flownav borrows the game's threads. It must call job(job_data, i) once for each i below
# `count`, in any order and on any threads, and return when all have returned. It must not call the
# world that called it. No result depends on how the jobs are spread.
flownav_job = _c.CFUNCTYPE(None, _c.c_void_p, _c.c_uint32)


flownav_parallel_for = _c.CFUNCTYPE(None, _c.c_void_p, _c.c_uint32, flownav_job, _c.c_void_p)


class flownav_world(_c.Structure):
    """A handle is a number that is never used twice, so a stale one is always an error. Zero names
    nothing. Destroying a world also destroys its fields, snapshots, undos and tile layers."""


class flownav_field(_c.Structure):
    pass


class flownav_snapshot(_c.Structure):
    pass


class flownav_undo(_c.Structure):
    pass


class flownav_tile_layer(_c.Structure):
    pass


class flownav_vec2(_c.Structure):
    """World units."""


class flownav_box(_c.Structure):
    pass


class flownav_cell(_c.Structure):
    """Columns and rows."""


class flownav_rect(_c.Structure):
    pass


class flownav_groups(_c.Structure):
    """Two things interact only when each one's membership shares a bit with the other's filter. The
    default is {FLOWNAV_GROUP_DEFAULT, FLOWNAV_ALL_GROUPS}."""


class flownav_shape(_c.Structure):
    pass


class flownav_shape_part(_c.Structure):
    """A shape that is turned about its own origin, and then moved."""


class flownav_world_options(_c.Structure):
    pass


class flownav_grid(_c.Structure):
    pass


class flownav_tick_times(_c.Structure):
    """The seconds that the last step took, by phase. Never feed them to a simulation."""


class flownav_map_rule(_c.Structure):
    """What a layer, a tile or object class, or an IntGrid value does to a profile."""


class flownav_map_name(_c.Structure):
    pass


class flownav_file(_c.Structure):
    """A file that is held in memory."""


class flownav_map_options(_c.Structure):
    pass


class flownav_map_layer(_c.Structure):
    """Its `tiles` and `objects`, like those below, count what is placed in the levels that were
    loaded."""


class flownav_map_class(_c.Structure):
    """A class of tiles or objects."""


class flownav_map_value(_c.Structure):
    """An IntGrid value, a tile id of a CSV grid, or a grey of a PNG."""


class flownav_map_level(_c.Structure):
    """A level of an LDtk project."""


class flownav_map_match(_c.Structure):
    """A rule or a convention, and how much it applied to."""


class flownav_map_outcome(_c.Structure):
    """What became of all the tiles and objects that have one name, whichever rule or convention did
    it."""


class flownav_projection(_c.Structure):
    """Between the world of an isometric map and the pixels of its picture."""


class flownav_map_info(_c.Structure):
    """What a map file holds, and what its rules made of that."""


class flownav_tile_classes(_c.Structure):
    """For each cell, the class or value of the topmost tile there that has one. These two arrays
    are what flownav_tile_layer_write takes."""


class flownav_scene_report(_c.Structure):
    """What was read from a JSON scene of entities, or written as one. It belongs to the world, and
    lasts until the next of these two calls on it."""


class flownav_paint(_c.Structure):
    pass


class flownav_tile_paint(_c.Structure):
    pass


class flownav_edit(_c.Structure):
    pass


class flownav_view(_c.Structure):
    """Makes a profile show another, live, without the obstacles that are in any of some groups."""


class flownav_property(_c.Structure):
    pass


class flownav_obstacle(_c.Structure):
    """An obstacle is solid unless it has a `terrain_cost` or is a `deck`."""


class flownav_obstacle_summary(_c.Structure):
    pass


class flownav_goal(_c.Structure):
    pass


class flownav_mover(_c.Structure):
    """The kind of unit that a query is about. It needs an open square of cells at least 2 * radius
    wide."""


class flownav_field_options(_c.Structure):
    pass


class flownav_sample(_c.Structure):
    pass


class flownav_cache_stats(_c.Structure):
    """These describe work and memory. They depend on history, so never feed them to a
    simulation."""


class flownav_ray(_c.Structure):
    pass


class flownav_ray_hit(_c.Structure):
    pass


class flownav_agent(_c.Structure):
    pass


class flownav_agent_progress(_c.Structure):
    pass


class flownav_agent_arrays(_c.Structure):
    """Where flownav_agents_read puts one entry for each agent, in the same order in every array.
    Any of them may be null."""


class flownav_nearest_options(_c.Structure):
    pass


class flownav_order_options(_c.Structure):
    pass


class flownav_agent_event(_c.Structure):
    pass


class flownav_link(_c.Structure):
    """A way from one point to another that is not walked, such as a ladder or a teleporter."""


class flownav_sample_link(_c.Structure):
    """All zero, unless the way on from the sample's point is a link."""


class flownav_link_crossing(_c.Structure):
    """All zero, unless the agent is on a link."""


class flownav_sensor(_c.Structure):
    """A shape that blocks nothing, and reports the agents that enter and leave it. The members are
    those of flownav_obstacle."""


class flownav_sensor_event(_c.Structure):
    pass


class flownav_viewer(_c.Structure):
    """What sees and is no agent, such as a tower or a scan."""


class flownav_tile_rule(_c.Structure):
    """What the tiles of one class are."""


class flownav_tile_layout(_c.Structure):
    """How the game's tiles lie on the grid. A tile is one cell, and chunk (i, j) starts at tile (i
    * chunk_columns, j * chunk_rows). Both may be negative. What is off the grid is left out."""


class flownav_tile_layer_options(_c.Structure):
    pass


class flownav_sync_report(_c.Structure):
    """The chunks that a sync changed, in row order. They last until the layer's next sync."""


class flownav_physics(_c.Structure):
    """What a physics engine needs besides a shape."""


class flownav_material(_c.Structure):
    """What differs from the defaults for the tiles or obstacles of one class."""


class flownav_export_options(_c.Structure):
    pass


class flownav_exported_box(_c.Structure):
    pass


class flownav_exported_outline(_c.Structure):
    """A closed loop round cells of one material, of positive area, or round a hole in them."""


class flownav_exported_chunk(_c.Structure):
    """In each list the solid ones come first, and then those whose `physics` is a sensor."""


class flownav_exported_obstacle(_c.Structure):
    """Each part is a rectangle, a circle, a capsule, a convex polygon, or a polyline to be made a
    chain. Its offset is its position in the world."""


class flownav_exported(_c.Structure):
    """Each call fills one of the lists. All of it belongs to the world, and lasts until the next
    export from that world or its tile layers."""


class flownav_vec3(_c.Structure):
    pass


class flownav_quaternion(_c.Structure):
    """It need not be of unit length. All zero stands for no turn, as {0, 0, 0, 1} does."""


class flownav_collider_shape(_c.Structure):
    pass


class flownav_collider_part(_c.Structure):
    """A shape that is turned about its own origin, and then moved."""


class flownav_collider(_c.Structure):
    pass


class flownav_walker(_c.Structure):
    """How the units of one profile meet colliders. Heights are above the ground, in world units."""


class flownav_body(_c.Structure):
    """A box that walks, jumps and falls. It is the caller's, and no world holds it."""


class flownav_body_options(_c.Structure):
    pass


class flownav_barrier(_c.Structure):
    """A box of the game's own that may be in a body's way."""


flownav_world._fields_ = [("handle", _c.c_uint64)]
flownav_field._fields_ = [("handle", _c.c_uint64)]
flownav_snapshot._fields_ = [("handle", _c.c_uint64)]
flownav_undo._fields_ = [("handle", _c.c_uint64)]
flownav_tile_layer._fields_ = [("handle", _c.c_uint64)]
flownav_vec2._fields_ = [("x", _c.c_float), ("y", _c.c_float)]
flownav_box._fields_ = [("low", flownav_vec2), ("high", flownav_vec2)]
flownav_cell._fields_ = [("x", _c.c_int32), ("y", _c.c_int32)]
flownav_rect._fields_ = [
    ("x", _c.c_int32),
    ("y", _c.c_int32),
    ("columns", _c.c_int32),
    ("rows", _c.c_int32),
]
flownav_groups._fields_ = [("membership", _c.c_uint32), ("filter", _c.c_uint32)]
flownav_shape._fields_ = [
    ("type", _c.c_uint32),
    ("width", _c.c_float),
    ("height", _c.c_float),
    ("radius", _c.c_float),
    ("length", _c.c_float),
    ("closed", flownav_bool),
    ("point_count", _c.c_uint32),
    ("part_count", _c.c_uint32),
    ("points", _c.POINTER(flownav_vec2)),
    ("parts", _c.POINTER(flownav_shape_part)),
]
flownav_shape_part._fields_ = [
    ("shape", flownav_shape),
    ("offset", flownav_vec2),
    ("rotation", _c.c_float),
]
flownav_world_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("width", _c.c_float),
    ("height", _c.c_float),
    ("cell_size", _c.c_float),
    ("origin", flownav_vec2),
    ("field_cache_bytes", _c.c_uint64),
    ("parallel_for", flownav_parallel_for),
    ("parallel_context", _c.c_void_p),
]
flownav_grid._fields_ = [
    ("columns", _c.c_int32),
    ("rows", _c.c_int32),
    ("cell_size", _c.c_float),
    ("origin", flownav_vec2),
]
flownav_tick_times._fields_ = [
    ("struct_size", _c.c_uint32),
    ("orders", _c.c_float),
    ("routes", _c.c_float),
    ("aims", _c.c_float),
    ("steering", _c.c_float),
    ("contact", _c.c_float),
    ("arrival", _c.c_float),
    ("sensors", _c.c_float),
    ("total", _c.c_float),
    ("traffic", _c.c_float),
    ("vision", _c.c_float),
]
flownav_map_rule._fields_ = [
    ("name", _c.c_char_p),
    ("profile", _c.c_uint32),
    ("blocked", flownav_bool),
    ("cost", _c.c_float),
]
flownav_map_name._fields_ = [("name", _c.c_char_p), ("profile", _c.c_uint32)]
flownav_file._fields_ = [
    ("name", _c.c_char_p),
    ("bytes", _c.POINTER(_c.c_uint8)),
    ("byte_count", _c.c_uint64),
]
flownav_map_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("cell_size", _c.c_float),
    ("has_depth", flownav_bool),
    ("depth", _c.c_int32),
    ("level", _c.c_char_p),
    ("root", _c.c_char_p),
    ("rules", _c.POINTER(flownav_map_rule)),
    ("rule_count", _c.c_uint32),
    ("reserved", _c.c_uint32),
    ("see_through", _c.POINTER(flownav_map_name)),
    ("see_through_count", _c.c_uint64),
    ("without_conventions", _c.POINTER(_c.c_uint32)),
    ("without_conventions_count", _c.c_uint64),
    ("files", _c.POINTER(flownav_file)),
    ("file_count", _c.c_uint32),
    ("tile_classes", flownav_bool),
]
flownav_map_layer._fields_ = [
    ("tiles", _c.c_int64),
    ("objects", _c.c_int64),
    ("name", _c.c_char_p),
    ("group", _c.c_char_p),
    ("class_name", _c.c_char_p),
    ("kind", _c.c_uint32),
]
flownav_map_class._fields_ = [("tiles", _c.c_int64), ("objects", _c.c_int64), ("name", _c.c_char_p)]
flownav_map_value._fields_ = [
    ("value", _c.c_int64),
    ("tiles", _c.c_int64),
    ("layer", _c.c_char_p),
    ("name", _c.c_char_p),
    ("group", _c.c_char_p),
]
flownav_map_level._fields_ = [
    ("name", _c.c_char_p),
    ("world", _c.c_char_p),
    ("bounds", flownav_box),
    ("depth", _c.c_int32),
    ("loaded", flownav_bool),
]
flownav_map_match._fields_ = [
    ("tiles", _c.c_int64),
    ("objects", _c.c_int64),
    ("name", _c.c_char_p),
    ("profile", _c.c_uint32),
    ("convention", flownav_bool),
    ("has_cost", flownav_bool),
    ("cost", _c.c_float),
]
flownav_map_outcome._fields_ = [
    ("count", _c.c_int64),
    ("blocked", _c.c_int64),
    ("costly", _c.c_int64),
    ("see_through", _c.c_int64),
    ("name", _c.c_char_p),
    ("profile", _c.c_uint32),
    ("kind", _c.c_uint32),
    ("has_cost", flownav_bool),
    ("cost", _c.c_float),
]
flownav_projection._fields_ = [
    ("tile_width", _c.c_float),
    ("tile_height", _c.c_float),
    ("origin", flownav_vec2),
]
flownav_map_info._fields_ = [
    ("struct_size", _c.c_uint32),
    ("format", _c.c_uint32),
    ("orientation", _c.c_uint32),
    ("infinite", flownav_bool),
    ("tiles", flownav_rect),
    ("tile_size", flownav_vec2),
    ("has_projection", flownav_bool),
    ("projection", flownav_projection),
    ("layer_count", _c.c_uint32),
    ("class_count", _c.c_uint32),
    ("value_count", _c.c_uint32),
    ("level_count", _c.c_uint32),
    ("match_count", _c.c_uint32),
    ("see_through_count", _c.c_uint32),
    ("outcome_count", _c.c_uint32),
    ("layers", _c.POINTER(flownav_map_layer)),
    ("classes", _c.POINTER(flownav_map_class)),
    ("values", _c.POINTER(flownav_map_value)),
    ("levels", _c.POINTER(flownav_map_level)),
    ("matches", _c.POINTER(flownav_map_match)),
    ("see_through", _c.POINTER(flownav_map_match)),
    ("outcomes", _c.POINTER(flownav_map_outcome)),
]
flownav_tile_classes._fields_ = [
    ("names", _c.POINTER(_c.c_char_p)),
    ("cells", _c.POINTER(_c.c_uint32)),
    ("name_count", _c.c_uint32),
    ("cell_count", _c.c_uint32),
]
flownav_scene_report._fields_ = [
    ("text", _c.c_char_p),
    ("warnings", _c.c_char_p),
    ("obstacles", _c.POINTER(flownav_obstacle_id)),
    ("obstacle_count", _c.c_uint32),
]
flownav_paint._fields_ = [("blocking", _c.c_uint32), ("cost", _c.c_float)]
flownav_tile_paint._fields_ = [("id", _c.c_uint32), ("paint", flownav_paint)]
flownav_edit._fields_ = [
    ("struct_size", _c.c_uint32),
    ("type", _c.c_uint32),
    ("paint", flownav_paint),
    ("rect", flownav_rect),
    ("from_", flownav_cell),
    ("to", flownav_cell),
    ("shape", flownav_shape),
    ("position", flownav_vec2),
    ("rotation", _c.c_float),
    ("source", _c.c_uint32),
    ("ids", _c.POINTER(_c.c_uint32)),
    ("table", _c.POINTER(flownav_tile_paint)),
    ("id_count", _c.c_uint32),
    ("table_count", _c.c_uint32),
    ("footprints", flownav_bool),
    ("reserved", _c.c_uint32),
]
flownav_view._fields_ = [("active", flownav_bool), ("base", _c.c_uint32), ("without", _c.c_uint32)]
flownav_property._fields_ = [("name", _c.c_char_p), ("value", _c.c_char_p)]
flownav_obstacle._fields_ = [
    ("struct_size", _c.c_uint32),
    ("rotation", _c.c_float),
    ("position", flownav_vec2),
    ("offset", flownav_vec2),
    ("shape", flownav_shape),
    ("terrain_cost", _c.c_float),
    ("deck", flownav_bool),
    ("blocks_sight", flownav_bool),
    ("blocks_bullets", flownav_bool),
    ("groups", flownav_groups),
    ("user", _c.c_uint64),
    ("scene", _c.c_char_p),
    ("name", _c.c_char_p),
    ("class_name", _c.c_char_p),
    ("profiles", _c.POINTER(_c.c_uint8)),
    ("properties", _c.POINTER(flownav_property)),
    ("profile_count", _c.c_uint32),
    ("property_count", _c.c_uint32),
    ("active", flownav_bool),
    ("reserved", _c.c_uint32),
    ("has_breach_cost", flownav_bool),
    ("breach_cost", _c.c_float),
]
flownav_obstacle_summary._fields_ = [
    ("id", flownav_obstacle_id),
    ("user", _c.c_uint64),
    ("bounds", flownav_box),
    ("groups", flownav_groups),
    ("solid", flownav_bool),
    ("deck", flownav_bool),
    ("blocks_sight", flownav_bool),
    ("blocks_bullets", flownav_bool),
]
flownav_goal._fields_ = [
    ("type", _c.c_uint32),
    ("position", flownav_vec2),
    ("distance", _c.c_float),
    ("start_cost", _c.c_float),
    ("obstacle", flownav_obstacle_id),
    ("shape", flownav_shape),
]
flownav_mover._fields_ = [("profile", _c.c_uint32), ("radius", _c.c_float)]
flownav_field_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("mover", flownav_mover),
    ("metric", _c.c_uint32),
]
flownav_sample._fields_ = [
    ("state", _c.c_uint32),
    ("direction", flownav_vec2),
    ("cost", _c.c_float),
]
flownav_cache_stats._fields_ = [
    ("struct_size", _c.c_uint32),
    ("over_budget", flownav_bool),
    ("fields", _c.c_uint64),
    ("tiles", _c.c_uint64),
    ("bytes", _c.c_uint64),
    ("budget", _c.c_uint64),
    ("hits", _c.c_uint64),
    ("misses", _c.c_uint64),
    ("tiles_solved", _c.c_uint64),
    ("tiles_repaired", _c.c_uint64),
    ("restarts", _c.c_uint64),
    ("evictions", _c.c_uint64),
    ("terrain_bytes", _c.c_uint64),
    ("route_bytes", _c.c_uint64),
]
flownav_ray._fields_ = [
    ("struct_size", _c.c_uint32),
    ("purpose", _c.c_uint32),
    ("from_", flownav_vec2),
    ("to", flownav_vec2),
    ("mover", flownav_mover),
    ("groups", flownav_groups),
    ("ignore", flownav_obstacle_id),
]
flownav_ray_hit._fields_ = [
    ("hit", flownav_bool),
    ("distance", _c.c_float),
    ("point", flownav_vec2),
    ("normal", flownav_vec2),
    ("obstacle", flownav_obstacle_id),
    ("user", _c.c_uint64),
]
flownav_agent._fields_ = [
    ("struct_size", _c.c_uint32),
    ("position", flownav_vec2),
    ("heading", flownav_vec2),
    ("radius", _c.c_float),
    ("speed", _c.c_float),
    ("acceleration", _c.c_float),
    ("turn_rate", _c.c_float),
    ("profile", _c.c_uint32),
    ("team", _c.c_uint32),
    ("priority", _c.c_uint32),
    ("user", _c.c_uint64),
    ("groups", flownav_groups),
    ("push_groups", flownav_groups),
    ("external", flownav_bool),
    ("reserved", _c.c_uint32),
    ("mass", _c.c_float),
    ("inactive", flownav_bool),
    ("sight_range", _c.c_float),
    ("reserved2", _c.c_uint32),
]
flownav_agent_progress._fields_ = [
    ("state", _c.c_uint32),
    ("velocity", flownav_vec2),
    ("holding", flownav_bool),
    ("queued", _c.c_uint32),
]
flownav_agent_arrays._fields_ = [
    ("struct_size", _c.c_uint32),
    ("blend", _c.c_float),
    ("ids", _c.POINTER(flownav_agent_id)),
    ("positions", _c.POINTER(flownav_vec2)),
    ("velocities", _c.POINTER(flownav_vec2)),
    ("headings", _c.POINTER(flownav_vec2)),
    ("states", _c.POINTER(_c.c_uint32)),
    ("users", _c.POINTER(_c.c_uint64)),
    ("active", _c.POINTER(flownav_bool)),
]
flownav_nearest_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("needs_line", _c.c_uint32),
    ("has_teams", flownav_bool),
    ("team_count", _c.c_uint32),
    ("teams", _c.POINTER(_c.c_uint32)),
    ("only_visible", flownav_bool),
    ("reserved", _c.c_uint32),
]
flownav_order_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("has_range", flownav_bool),
    ("range", _c.c_float),
    ("queue", flownav_bool),
    ("keep_shape", flownav_bool),
    ("match_speed", flownav_bool),
    ("formation", _c.c_uint32),
    ("formation_spacing", _c.c_float),
    ("formation_facing", flownav_vec2),
    ("needs_line", _c.c_uint32),
    ("breach", flownav_bool),
    ("loop", flownav_bool),
]
flownav_agent_event._fields_ = [
    ("agent", flownav_agent_id),
    ("user", _c.c_uint64),
    ("type", _c.c_uint32),
]
flownav_link._fields_ = [
    ("struct_size", _c.c_uint32),
    ("from_", flownav_vec2),
    ("to", flownav_vec2),
    ("cost", _c.c_float),
    ("two_way", flownav_bool),
    ("max_radius", _c.c_float),
    ("user", _c.c_uint64),
    ("profiles", _c.POINTER(_c.c_uint8)),
    ("profile_count", _c.c_uint32),
    ("reserved", _c.c_uint32),
]
flownav_sample_link._fields_ = [("link", flownav_link_id), ("exit", flownav_vec2)]
flownav_link_crossing._fields_ = [
    ("link", flownav_link_id),
    ("exit", flownav_vec2),
    ("progress", _c.c_float),
    ("held", flownav_bool),
]
flownav_sensor._fields_ = [
    ("struct_size", _c.c_uint32),
    ("rotation", _c.c_float),
    ("position", flownav_vec2),
    ("offset", flownav_vec2),
    ("shape", flownav_shape),
    ("groups", flownav_groups),
    ("user", _c.c_uint64),
    ("scene", _c.c_char_p),
    ("name", _c.c_char_p),
]
flownav_sensor_event._fields_ = [
    ("sensor", flownav_sensor_id),
    ("agent", flownav_agent_id),
    ("sensor_user", _c.c_uint64),
    ("agent_user", _c.c_uint64),
    ("entered", flownav_bool),
]
flownav_viewer._fields_ = [
    ("struct_size", _c.c_uint32),
    ("position", flownav_vec2),
    ("sight_range", _c.c_float),
    ("team", _c.c_uint32),
    ("profile", _c.c_uint32),
    ("user", _c.c_uint64),
    ("over_walls", flownav_bool),
    ("reserved", _c.c_uint32),
]
flownav_tile_rule._fields_ = [
    ("struct_size", _c.c_uint32),
    ("otherwise", flownav_bool),
    ("blocked", flownav_bool),
    ("cost", _c.c_float),
    ("see_through", flownav_bool),
    ("sensor", flownav_bool),
    ("sensor_groups", flownav_groups),
    ("sensor_user", _c.c_uint64),
    ("name", _c.c_char_p),
    ("material", _c.c_char_p),
]
flownav_tile_layout._fields_ = [
    ("struct_size", _c.c_uint32),
    ("chunk_columns", _c.c_int32),
    ("chunk_rows", _c.c_int32),
    ("offset", flownav_cell),
    ("has_bounds", flownav_bool),
    ("bounds", flownav_rect),
]
flownav_tile_layer_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("profile", _c.c_uint32),
    ("evicted", _c.c_uint32),
    ("layer", _c.c_uint32),
]
flownav_sync_report._fields_ = [
    ("rebuilt", _c.POINTER(flownav_cell)),
    ("evicted", _c.POINTER(flownav_cell)),
    ("rebuilt_count", _c.c_uint32),
    ("evicted_count", _c.c_uint32),
]
flownav_physics._fields_ = [
    ("friction", _c.c_float),
    ("restitution", _c.c_float),
    ("density", _c.c_float),
    ("sensor", flownav_bool),
    ("groups", flownav_groups),
]
flownav_material._fields_ = [
    ("class_name", _c.c_char_p),
    ("has_friction", flownav_bool),
    ("friction", _c.c_float),
    ("has_restitution", flownav_bool),
    ("restitution", _c.c_float),
    ("has_density", flownav_bool),
    ("density", _c.c_float),
    ("has_sensor", flownav_bool),
    ("sensor", flownav_bool),
    ("has_groups", flownav_bool),
    ("groups", flownav_groups),
]
flownav_export_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("form", _c.c_uint32),
    ("max_vertices", _c.c_uint32),
    ("friction", _c.c_float),
    ("restitution", _c.c_float),
    ("density", _c.c_float),
    ("sensor", flownav_bool),
    ("groups", flownav_groups),
    ("has_chunks", flownav_bool),
    ("chunk_count", _c.c_uint32),
    ("material_count", _c.c_uint32),
    ("chunks", _c.POINTER(flownav_cell)),
    ("materials", _c.POINTER(flownav_material)),
]
flownav_exported_box._fields_ = [
    ("user", _c.c_uint64),
    ("material", _c.c_char_p),
    ("cells", flownav_rect),
    ("box", flownav_box),
    ("physics", flownav_physics),
]
flownav_exported_outline._fields_ = [
    ("user", _c.c_uint64),
    ("material", _c.c_char_p),
    ("points", _c.POINTER(flownav_vec2)),
    ("point_count", _c.c_uint32),
    ("hole", flownav_bool),
    ("physics", flownav_physics),
]
flownav_exported_chunk._fields_ = [
    ("chunk", flownav_cell),
    ("boxes", _c.POINTER(flownav_exported_box)),
    ("outlines", _c.POINTER(flownav_exported_outline)),
    ("box_count", _c.c_uint32),
    ("outline_count", _c.c_uint32),
]
flownav_exported_obstacle._fields_ = [
    ("id", flownav_obstacle_id),
    ("user", _c.c_uint64),
    ("parts", _c.POINTER(flownav_shape_part)),
    ("part_count", _c.c_uint32),
    ("physics", flownav_physics),
]
flownav_exported._fields_ = [
    ("chunks", _c.POINTER(flownav_exported_chunk)),
    ("obstacles", _c.POINTER(flownav_exported_obstacle)),
    ("parts", _c.POINTER(flownav_shape_part)),
    ("chunk_count", _c.c_uint32),
    ("obstacle_count", _c.c_uint32),
    ("part_count", _c.c_uint32),
]
flownav_vec3._fields_ = [("x", _c.c_float), ("y", _c.c_float), ("z", _c.c_float)]
flownav_quaternion._fields_ = [
    ("x", _c.c_float),
    ("y", _c.c_float),
    ("z", _c.c_float),
    ("w", _c.c_float),
]
flownav_collider_shape._fields_ = [
    ("type", _c.c_uint32),
    ("half_extents", flownav_vec3),
    ("radius", _c.c_float),
    ("half_height", _c.c_float),
    ("hollow", flownav_bool),
    ("rows", _c.c_int32),
    ("columns", _c.c_int32),
    ("scale", flownav_vec3),
    ("point_count", _c.c_uint32),
    ("index_count", _c.c_uint32),
    ("height_count", _c.c_uint32),
    ("part_count", _c.c_uint32),
    ("points", _c.POINTER(flownav_vec3)),
    ("indices", _c.POINTER(_c.c_uint32)),
    ("heights", _c.POINTER(_c.c_float)),
    ("parts", _c.POINTER(flownav_collider_part)),
]
flownav_collider_part._fields_ = [
    ("shape", flownav_collider_shape),
    ("offset", flownav_vec3),
    ("rotation", flownav_quaternion),
]
flownav_collider._fields_ = [
    ("struct_size", _c.c_uint32),
    ("position", flownav_vec3),
    ("offset", flownav_vec3),
    ("rotation", flownav_quaternion),
    ("ground", flownav_bool),
    ("sensor", flownav_bool),
    ("blocks_sight", flownav_bool),
    ("blocks_bullets", flownav_bool),
    ("active", flownav_bool),
    ("groups", flownav_groups),
    ("user", _c.c_uint64),
    ("shape", flownav_collider_shape),
    ("scene", _c.c_char_p),
    ("tag", _c.c_char_p),
]
flownav_walker._fields_ = [
    ("struct_size", _c.c_uint32),
    ("step_height", _c.c_float),
    ("head_height", _c.c_float),
    ("max_slope", _c.c_float),
    ("slope_cost", _c.c_float),
]
flownav_body._fields_ = [
    ("struct_size", _c.c_uint32),
    ("position", flownav_vec3),
    ("half_extents", flownav_vec3),
    ("velocity", flownav_vec3),
    ("step_height", _c.c_float),
    ("max_slope", _c.c_float),
    ("groups", flownav_groups),
    ("user", _c.c_uint64),
    ("grounded", flownav_bool),
    ("reserved", _c.c_uint32),
]
flownav_body_options._fields_ = [
    ("struct_size", _c.c_uint32),
    ("gravity", _c.c_float),
    ("terminal_velocity", _c.c_float),
    ("has_floor", flownav_bool),
    ("floor", _c.c_float),
    ("reserved", _c.c_uint32),
    ("tag", _c.c_char_p),
]
flownav_barrier._fields_ = [
    ("struct_size", _c.c_uint32),
    ("low", flownav_vec3),
    ("high", flownav_vec3),
    ("groups", flownav_groups),
    ("reserved", _c.c_uint32),
    ("user", _c.c_uint64),
    ("tag", _c.c_char_p),
]


# The FLOWNAV_API_VERSION of the library that is loaded.
flownav_api_version = _declare("flownav_api_version", _c.c_uint32)
# Its release, such as "0.2.0".
flownav_version = _declare("flownav_version", _c.c_char_p)
# Rises with any release that changes a hash. Peers that differ in it cannot play together.
flownav_simulation_version = _declare("flownav_simulation_version", _c.c_uint32)
# The sum of those that the loaded library has.
flownav_features = _declare("flownav_features", _c.c_uint32)
# What was wrong with this thread's last failed call. Never null, and valid until its next failure.
flownav_last_error = _declare("flownav_last_error", _c.c_char_p)
# Such as "FLOWNAV_NOT_FOUND". Never null.
flownav_result_name = _declare("flownav_result_name", _c.c_char_p, result=flownav_result)
# Like every _init function, it takes the size of the caller's struct and gives each member its
# default. That is zero unless a comment says otherwise.
flownav_world_options_init = _declare(
    "flownav_world_options_init",
    flownav_result,
    options=_c.POINTER(flownav_world_options),
    size=_c.c_uint32,
)
flownav_world_create = _declare(
    "flownav_world_create",
    flownav_result,
    options=_c.POINTER(flownav_world_options),
    world=_c.POINTER(flownav_world),
)
flownav_world_destroy = _declare("flownav_world_destroy", flownav_result, world=flownav_world)
flownav_world_grid = _declare(
    "flownav_world_grid",
    flownav_result,
    world=flownav_world,
    grid=_c.POINTER(flownav_grid),
)
# Moves the agents on by `dt` seconds, as one tick.
flownav_world_step = _declare(
    "flownav_world_step",
    flownav_result,
    world=flownav_world,
    dt=_c.c_float,
)
flownav_world_tick = _declare(
    "flownav_world_tick",
    flownav_result,
    world=flownav_world,
    tick=_c.POINTER(_c.c_uint64),
)
# Removes every obstacle, sensor and collider of a scene. `removed`, their number, may be null.
flownav_world_remove_scene = _declare(
    "flownav_world_remove_scene",
    flownav_result,
    world=flownav_world,
    scene=_c.c_char_p,
    removed=_c.POINTER(_c.c_uint32),
)
flownav_tick_times_init = _declare(
    "flownav_tick_times_init",
    flownav_result,
    times=_c.POINTER(flownav_tick_times),
    size=_c.c_uint32,
)
flownav_world_tick_times = _declare(
    "flownav_world_tick_times",
    flownav_result,
    world=flownav_world,
    times=_c.POINTER(flownav_tick_times),
)
flownav_map_options_init = _declare(
    "flownav_map_options_init",
    flownav_result,
    options=_c.POINTER(flownav_map_options),
    size=_c.c_uint32,
)
# Makes a world from a map file of any format that flownav reads. Either options may be null. Of
# `options`, only the cache and the job system are read.
flownav_world_load_map = _declare(
    "flownav_world_load_map",
    flownav_result,
    path=_c.c_char_p,
    map_options=_c.POINTER(flownav_map_options),
    options=_c.POINTER(flownav_world_options),
    world=_c.POINTER(flownav_world),
)
# Warnings about content that loaded, but is probably a mistake. The strings last as long as the
# world.
flownav_world_warnings = _declare(
    "flownav_world_warnings",
    flownav_result,
    world=flownav_world,
    warnings=_c.POINTER(_c.c_char_p),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_map_info_init = _declare(
    "flownav_map_info_init",
    flownav_result,
    info=_c.POINTER(flownav_map_info),
    size=_c.c_uint32,
)
# These two are for a world from flownav_world_load_map. Their strings are never null. They and the
# arrays last as long as the world.
flownav_world_map_info = _declare(
    "flownav_world_map_info",
    flownav_result,
    world=flownav_world,
    info=_c.POINTER(flownav_map_info),
)
flownav_world_tile_classes = _declare(
    "flownav_world_tile_classes",
    flownav_result,
    world=flownav_world,
    classes=_c.POINTER(flownav_tile_classes),
)
# For these two, `results` has room for `count`, and may be `points` itself.
flownav_projection_to_screen = _declare(
    "flownav_projection_to_screen",
    flownav_result,
    projection=flownav_projection,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    results=_c.POINTER(flownav_vec2),
)
flownav_projection_to_logical = _declare(
    "flownav_projection_to_logical",
    flownav_result,
    projection=flownav_projection,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    results=_c.POINTER(flownav_vec2),
)
# Adds an obstacle for each entity of `text` that has one. `scene` is the name that they get for
# flownav_world_remove_scene, and may be null.
flownav_world_add_scene = _declare(
    "flownav_world_add_scene",
    flownav_result,
    world=flownav_world,
    text=_c.c_char_p,
    scene=_c.c_char_p,
    report=_c.POINTER(flownav_scene_report),
)
# Writes the obstacles of a scene. `scene` may be null, for all obstacles.
flownav_world_format_scene = _declare(
    "flownav_world_format_scene",
    flownav_result,
    world=flownav_world,
    scene=_c.c_char_p,
    report=_c.POINTER(flownav_scene_report),
)
# Equal on every machine that has made the same calls, in whatever language.
flownav_world_hash = _declare(
    "flownav_world_hash",
    flownav_result,
    world=flownav_world,
    hash=_c.POINTER(_c.c_uint64),
)
# The whole simulation state, as a list of bytes.
flownav_world_save = _declare(
    "flownav_world_save",
    flownav_result,
    world=flownav_world,
    bytes=_c.c_void_p,
    capacity=_c.c_uint64,
    size=_c.POINTER(_c.c_uint64),
)
# `options` may be null. Only its cache and job system are read.
flownav_world_load = _declare(
    "flownav_world_load",
    flownav_result,
    bytes=_c.c_void_p,
    size=_c.c_uint64,
    options=_c.POINTER(flownav_world_options),
    world=_c.POINTER(flownav_world),
)
# For rollback. A snapshot shares all that is unchanged with its world, and can be restored to it
# any number of times. Fields survive that.
flownav_snapshot_create = _declare(
    "flownav_snapshot_create",
    flownav_result,
    world=flownav_world,
    snapshot=_c.POINTER(flownav_snapshot),
)
flownav_snapshot_restore = _declare(
    "flownav_snapshot_restore",
    flownav_result,
    snapshot=flownav_snapshot,
)
flownav_snapshot_destroy = _declare(
    "flownav_snapshot_destroy",
    flownav_result,
    snapshot=flownav_snapshot,
)
flownav_profile_fill = _declare(
    "flownav_profile_fill",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    rect=flownav_rect,
    paint=flownav_paint,
)
# One cost for each cell of `rect`, row by row. Infinity stands for a blocked cell.
flownav_profile_write = _declare(
    "flownav_profile_write",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    rect=flownav_rect,
    costs=_c.POINTER(_c.c_float),
    count=_c.c_uint32,
)
flownav_profile_read = _declare(
    "flownav_profile_read",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    rect=flownav_rect,
    costs=_c.POINTER(_c.c_float),
    count=_c.c_uint32,
)
# Likewise 1 for each cell that itself stops sight and bullets, and otherwise 0.
flownav_profile_read_opaque = _declare(
    "flownav_profile_read_opaque",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    rect=flownav_rect,
    opaque=_c.POINTER(_c.c_uint8),
    count=_c.c_uint32,
)
# Clears all manual edits. Obstacles stay.
flownav_profile_reset = _declare(
    "flownav_profile_reset",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
)
flownav_edit_init = _declare(
    "flownav_edit_init",
    flownav_result,
    edit=_c.POINTER(flownav_edit),
    size=_c.c_uint32,
)
# Makes `edits` in order, or none of them if any is bad. `undo` may be null.
flownav_profile_edit = _declare(
    "flownav_profile_edit",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    edits=_c.POINTER(flownav_edit),
    count=_c.c_uint32,
    undo=_c.POINTER(flownav_undo),
)
# Undoes the edits. The next call redoes them, and so on.
flownav_undo_apply = _declare("flownav_undo_apply", flownav_result, undo=flownav_undo)
flownav_undo_destroy = _declare("flownav_undo_destroy", flownav_result, undo=flownav_undo)
# It rises when a cell's combined value changes, and only then.
flownav_profile_revision = _declare(
    "flownav_profile_revision",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    revision=_c.POINTER(_c.c_uint64),
)
# The revision at which the 32x32 chunk that holds `cell` last changed.
flownav_profile_chunk_revision = _declare(
    "flownav_profile_chunk_revision",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    cell=flownav_cell,
    revision=_c.POINTER(_c.c_uint64),
)
flownav_profile_set_view = _declare(
    "flownav_profile_set_view",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    view=flownav_view,
)
flownav_profile_get_view = _declare(
    "flownav_profile_get_view",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    view=_c.POINTER(flownav_view),
)
flownav_obstacle_init = _declare(
    "flownav_obstacle_init",
    flownav_result,
    obstacle=_c.POINTER(flownav_obstacle),
    size=_c.c_uint32,
)
flownav_obstacle_add = _declare(
    "flownav_obstacle_add",
    flownav_result,
    world=flownav_world,
    obstacle=_c.POINTER(flownav_obstacle),
    id=_c.POINTER(flownav_obstacle_id),
)
flownav_obstacle_update = _declare(
    "flownav_obstacle_update",
    flownav_result,
    world=flownav_world,
    id=flownav_obstacle_id,
    obstacle=_c.POINTER(flownav_obstacle),
)
flownav_obstacle_remove = _declare(
    "flownav_obstacle_remove",
    flownav_result,
    world=flownav_world,
    id=flownav_obstacle_id,
)
# Its strings are never null. They and its arrays belong to the world, and last until the next
# flownav_obstacle_get on it.
flownav_obstacle_get = _declare(
    "flownav_obstacle_get",
    flownav_result,
    world=flownav_world,
    id=flownav_obstacle_id,
    obstacle=_c.POINTER(flownav_obstacle),
)
# All obstacles, active or not.
flownav_obstacles_list = _declare(
    "flownav_obstacles_list",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_obstacle_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The active obstacles.
flownav_obstacles_live = _declare(
    "flownav_obstacles_live",
    flownav_result,
    world=flownav_world,
    summaries=_c.POINTER(flownav_obstacle_summary),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The active obstacles whose bounds touch `box` and that interact with `groups`.
flownav_obstacles_in_box = _declare(
    "flownav_obstacles_in_box",
    flownav_result,
    world=flownav_world,
    box=flownav_box,
    groups=flownav_groups,
    summaries=_c.POINTER(flownav_obstacle_summary),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_field_options_init = _declare(
    "flownav_field_options_init",
    flownav_result,
    options=_c.POINTER(flownav_field_options),
    size=_c.c_uint32,
)
# A field does no work until it is used, and stays right across edits. Equal requests share their
# work. `options` may be null.
flownav_field_create = _declare(
    "flownav_field_create",
    flownav_result,
    world=flownav_world,
    goals=_c.POINTER(flownav_goal),
    goal_count=_c.c_uint32,
    options=_c.POINTER(flownav_field_options),
    field=_c.POINTER(flownav_field),
)
flownav_field_destroy = _declare("flownav_field_destroy", flownav_result, field=flownav_field)
flownav_field_sample = _declare(
    "flownav_field_sample",
    flownav_result,
    field=flownav_field,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    samples=_c.POINTER(flownav_sample),
)
# Works toward `points` for at most `budget` tile visits. `ready` tells whether sampling them needs
# no more solving.
flownav_field_prefetch = _declare(
    "flownav_field_prefetch",
    flownav_result,
    field=flownav_field,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    budget=_c.c_uint32,
    ready=_c.POINTER(flownav_bool),
)
# The route from `from` as a short polyline. It has no points if there is no route.
flownav_field_trace = _declare(
    "flownav_field_trace",
    flownav_result,
    field=flownav_field,
    from_=flownav_vec2,
    points=_c.POINTER(flownav_vec2),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The index of the goal at which that route ends, or -1.
flownav_field_goal_reached = _declare(
    "flownav_field_goal_reached",
    flownav_result,
    field=flownav_field,
    from_=flownav_vec2,
    index=_c.POINTER(_c.c_int32),
)
# The sample at the centre of each cell of `rect`, row by row, as for a texture. `states`,
# `directions` and `costs` each have room for `count`, and may be null.
flownav_field_read = _declare(
    "flownav_field_read",
    flownav_result,
    field=flownav_field,
    rect=flownav_rect,
    states=_c.POINTER(_c.c_uint32),
    directions=_c.POINTER(flownav_vec2),
    costs=_c.POINTER(_c.c_float),
    count=_c.c_uint32,
)
# The exact distance of every node of the grid, row by row. It is infinite without a route.
flownav_field_read_distances = _declare(
    "flownav_field_read_distances",
    flownav_result,
    field=flownav_field,
    distances=_c.POINTER(_c.c_float),
    count=_c.c_uint32,
)
# Solves whole fields, through the job system. Optional: a sample solves what it needs.
flownav_fields_solve = _declare(
    "flownav_fields_solve",
    flownav_result,
    world=flownav_world,
    fields=_c.POINTER(flownav_field),
    count=_c.c_uint32,
)
flownav_cache_stats_init = _declare(
    "flownav_cache_stats_init",
    flownav_result,
    stats=_c.POINTER(flownav_cache_stats),
    size=_c.c_uint32,
)
flownav_cache_get_stats = _declare(
    "flownav_cache_get_stats",
    flownav_result,
    world=flownav_world,
    stats=_c.POINTER(flownav_cache_stats),
)
flownav_cache_set_budget = _declare(
    "flownav_cache_set_budget",
    flownav_result,
    world=flownav_world,
    bytes=_c.c_uint64,
)
# Drops the tiles of every field. Handles stay valid.
flownav_cache_evict = _declare("flownav_cache_evict", flownav_result, world=flownav_world)
flownav_ray_init = _declare(
    "flownav_ray_init",
    flownav_result,
    ray=_c.POINTER(flownav_ray),
    size=_c.c_uint32,
)
flownav_query_lines_clear = _declare(
    "flownav_query_lines_clear",
    flownav_result,
    world=flownav_world,
    rays=_c.POINTER(flownav_ray),
    count=_c.c_uint32,
    clear=_c.POINTER(flownav_bool),
)
flownav_query_raycast = _declare(
    "flownav_query_raycast",
    flownav_result,
    world=flownav_world,
    rays=_c.POINTER(flownav_ray),
    count=_c.c_uint32,
    hits=_c.POINTER(flownav_ray_hit),
)
# Whether there is room at both points and a route between them. No field is solved.
flownav_query_reachable = _declare(
    "flownav_query_reachable",
    flownav_result,
    world=flownav_world,
    from_=flownav_vec2,
    to=flownav_vec2,
    mover=flownav_mover,
    reachable=_c.POINTER(flownav_bool),
)
# `to` itself if it is reachable, and otherwise the nearest place to it that is.
flownav_query_nearest_reachable = _declare(
    "flownav_query_nearest_reachable",
    flownav_result,
    world=flownav_world,
    from_=flownav_vec2,
    to=flownav_vec2,
    mover=flownav_mover,
    nearest=_c.POINTER(flownav_vec2),
)
# A taut polyline from `from` to `to`, or to a stand-in if that has no room. It solves no field. It
# has no points, and an infinite cost, if there is no room at `from` or no route. `links` gets an
# entry for each point: the link that leads on from it, or 0. `links` and `cost` may be null.
flownav_query_find_path = _declare(
    "flownav_query_find_path",
    flownav_result,
    world=flownav_world,
    from_=flownav_vec2,
    to=flownav_vec2,
    mover=flownav_mover,
    points=_c.POINTER(flownav_vec2),
    links=_c.POINTER(flownav_link_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
    cost=_c.POINTER(_c.c_float),
)
# Builds now all that paths and orders would build as they first need it. It changes no answer.
flownav_query_prepare_routes = _declare(
    "flownav_query_prepare_routes",
    flownav_result,
    world=flownav_world,
    mover=flownav_mover,
)
# What adding `obstacle` would do to the routes from `points` to `goals`, without adding it.
# `cuts_off` tells whether one of them would lose its route, and `after` gets their samples as they
# would be. `options` and `after` may be null.
flownav_query_preview = _declare(
    "flownav_query_preview",
    flownav_result,
    world=flownav_world,
    obstacle=_c.POINTER(flownav_obstacle),
    goals=_c.POINTER(flownav_goal),
    goal_count=_c.c_uint32,
    options=_c.POINTER(flownav_field_options),
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    after=_c.POINTER(flownav_sample),
    cuts_off=_c.POINTER(flownav_bool),
)
flownav_agent_init = _declare(
    "flownav_agent_init",
    flownav_result,
    agent=_c.POINTER(flownav_agent),
    size=_c.c_uint32,
)
flownav_agents_add = _declare(
    "flownav_agents_add",
    flownav_result,
    world=flownav_world,
    agents=_c.POINTER(flownav_agent),
    count=_c.c_uint32,
    ids=_c.POINTER(flownav_agent_id),
)
# These four keep the agents' orders.
flownav_agent_update = _declare(
    "flownav_agent_update",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
    agent=_c.POINTER(flownav_agent),
)
flownav_agent_teleport = _declare(
    "flownav_agent_teleport",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
    position=flownav_vec2,
)
flownav_agent_set_active = _declare(
    "flownav_agent_set_active",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
    active=flownav_bool,
)
flownav_agents_set_speed = _declare(
    "flownav_agents_set_speed",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    speed=_c.c_float,
)
flownav_agent_remove = _declare(
    "flownav_agent_remove",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
)
# For external agents.
flownav_agents_set_positions = _declare(
    "flownav_agents_set_positions",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    positions=_c.POINTER(flownav_vec2),
)
# Either output may be null.
flownav_agent_get = _declare(
    "flownav_agent_get",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
    agent=_c.POINTER(flownav_agent),
    progress=_c.POINTER(flownav_agent_progress),
)
flownav_agent_arrays_init = _declare(
    "flownav_agent_arrays_init",
    flownav_result,
    arrays=_c.POINTER(flownav_agent_arrays),
    size=_c.c_uint32,
)
flownav_agents_read = _declare(
    "flownav_agents_read",
    flownav_result,
    world=flownav_world,
    arrays=_c.POINTER(flownav_agent_arrays),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The active agents whose discs touch an area and that interact with `groups`.
flownav_agents_in_circle = _declare(
    "flownav_agents_in_circle",
    flownav_result,
    world=flownav_world,
    center=flownav_vec2,
    radius=_c.c_float,
    groups=flownav_groups,
    ids=_c.POINTER(flownav_agent_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_agents_in_box = _declare(
    "flownav_agents_in_box",
    flownav_result,
    world=flownav_world,
    box=flownav_box,
    groups=flownav_groups,
    ids=_c.POINTER(flownav_agent_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_nearest_options_init = _declare(
    "flownav_nearest_options_init",
    flownav_result,
    options=_c.POINTER(flownav_nearest_options),
    size=_c.c_uint32,
)
# For each of `ids`, the nearest other agent within `radius`, edge to edge, or 0. Ties go to the
# lower id. `found` has room for `count`, and `options` may be null.
flownav_agents_nearest = _declare(
    "flownav_agents_nearest",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    radius=_c.c_float,
    options=_c.POINTER(flownav_nearest_options),
    found=_c.POINTER(flownav_agent_id),
)
# Up to `wanted` places near `position` where an agent like `mover` has room, nearest first by
# walking. They overlap no active agent, nor each other. A capacity of `wanted` is always enough.
flownav_agents_free_spots = _declare(
    "flownav_agents_free_spots",
    flownav_result,
    world=flownav_world,
    position=flownav_vec2,
    mover=flownav_mover,
    wanted=_c.c_uint32,
    spots=_c.POINTER(flownav_vec2),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_order_options_init = _declare(
    "flownav_order_options_init",
    flownav_result,
    options=_c.POINTER(flownav_order_options),
    size=_c.c_uint32,
)
# For these two, `options` may be null.
flownav_agents_move = _declare(
    "flownav_agents_move",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    goals=_c.POINTER(flownav_goal),
    goal_count=_c.c_uint32,
    options=_c.POINTER(flownav_order_options),
)
flownav_agents_follow = _declare(
    "flownav_agents_follow",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    target=flownav_agent_id,
    options=_c.POINTER(flownav_order_options),
)
# These two drop all orders. An agent that holds its position gives way to nobody.
flownav_agents_stop = _declare(
    "flownav_agents_stop",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
)
flownav_agents_hold = _declare(
    "flownav_agents_hold",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
)
# Turns them on the spot to face a point, and keeps their orders. One under way turns when it stops.
flownav_agents_face = _declare(
    "flownav_agents_face",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    toward=flownav_vec2,
)
# The order that an agent is carrying out, or rests under: the list of goals of a move, or the
# `target` that it follows. With no order, `target` and `count` are both 0. `target` and `options`
# may be null. The arrays of the goals' shapes belong to the world, and last until the next
# flownav_agent_get_order on it.
flownav_agent_get_order = _declare(
    "flownav_agent_get_order",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
    target=_c.POINTER(flownav_agent_id),
    options=_c.POINTER(flownav_order_options),
    goals=_c.POINTER(flownav_goal),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# What happened in the last tick.
flownav_agents_events = _declare(
    "flownav_agents_events",
    flownav_result,
    world=flownav_world,
    events=_c.POINTER(flownav_agent_event),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# For each of those events, the obstacle that is in the way, or 0.
flownav_agents_event_obstacles = _declare(
    "flownav_agents_event_obstacles",
    flownav_result,
    world=flownav_world,
    obstacles=_c.POINTER(flownav_obstacle_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_link_init = _declare(
    "flownav_link_init",
    flownav_result,
    link=_c.POINTER(flownav_link),
    size=_c.c_uint32,
)
flownav_link_add = _declare(
    "flownav_link_add",
    flownav_result,
    world=flownav_world,
    link=_c.POINTER(flownav_link),
    id=_c.POINTER(flownav_link_id),
)
# Agents that are on it go on to its end.
flownav_link_remove = _declare(
    "flownav_link_remove",
    flownav_result,
    world=flownav_world,
    id=flownav_link_id,
)
# Its array belongs to the world, and lasts until the next flownav_link_get on it.
flownav_link_get = _declare(
    "flownav_link_get",
    flownav_result,
    world=flownav_world,
    id=flownav_link_id,
    link=_c.POINTER(flownav_link),
)
flownav_links_list = _declare(
    "flownav_links_list",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_link_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The rest of what flownav_field_sample finds, for a game that moves its own units.
flownav_field_sample_links = _declare(
    "flownav_field_sample_links",
    flownav_result,
    field=flownav_field,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    links=_c.POINTER(flownav_sample_link),
)
flownav_agent_get_crossing = _declare(
    "flownav_agent_get_crossing",
    flownav_result,
    world=flownav_world,
    id=flownav_agent_id,
    crossing=_c.POINTER(flownav_link_crossing),
)
# An agent that is held does not leave its link, though its time runs on.
flownav_agents_hold_on_link = _declare(
    "flownav_agents_hold_on_link",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_agent_id),
    count=_c.c_uint32,
    held=flownav_bool,
)
# For each event that flownav_agents_events gives: its link, or 0.
flownav_agents_event_links = _declare(
    "flownav_agents_event_links",
    flownav_result,
    world=flownav_world,
    links=_c.POINTER(flownav_link_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_sensor_init = _declare(
    "flownav_sensor_init",
    flownav_result,
    sensor=_c.POINTER(flownav_sensor),
    size=_c.c_uint32,
)
flownav_sensor_add = _declare(
    "flownav_sensor_add",
    flownav_result,
    world=flownav_world,
    sensor=_c.POINTER(flownav_sensor),
    id=_c.POINTER(flownav_sensor_id),
)
flownav_sensor_update = _declare(
    "flownav_sensor_update",
    flownav_result,
    world=flownav_world,
    id=flownav_sensor_id,
    sensor=_c.POINTER(flownav_sensor),
)
flownav_sensor_remove = _declare(
    "flownav_sensor_remove",
    flownav_result,
    world=flownav_world,
    id=flownav_sensor_id,
)
# A sensor can cover cells as well as its shape. `held` has a value for each cell of `rect`, row by
# row: 0 takes the cell out of the sensor, and any other value puts it in. A count of 0 takes out
# all of `rect`.
flownav_sensor_set_cells = _declare(
    "flownav_sensor_set_cells",
    flownav_result,
    world=flownav_world,
    id=flownav_sensor_id,
    rect=flownav_rect,
    held=_c.POINTER(_c.c_uint8),
    count=_c.c_uint32,
)
# Those cells, as runs of one row each, in row order.
flownav_sensor_get_cells = _declare(
    "flownav_sensor_get_cells",
    flownav_result,
    world=flownav_world,
    id=flownav_sensor_id,
    runs=_c.POINTER(flownav_rect),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# Its strings are never null. They and its arrays belong to the world, and last until the next
# flownav_sensor_get on it.
flownav_sensor_get = _declare(
    "flownav_sensor_get",
    flownav_result,
    world=flownav_world,
    id=flownav_sensor_id,
    sensor=_c.POINTER(flownav_sensor),
)
# The agents that have entered the sensor and not left it.
flownav_sensor_agents = _declare(
    "flownav_sensor_agents",
    flownav_result,
    world=flownav_world,
    id=flownav_sensor_id,
    ids=_c.POINTER(flownav_agent_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_sensors_list = _declare(
    "flownav_sensors_list",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_sensor_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# What happened in the last tick, in a fixed order.
flownav_sensors_events = _declare(
    "flownav_sensors_events",
    flownav_result,
    world=flownav_world,
    events=_c.POINTER(flownav_sensor_event),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
flownav_viewer_init = _declare(
    "flownav_viewer_init",
    flownav_result,
    viewer=_c.POINTER(flownav_viewer),
    size=_c.c_uint32,
)
flownav_viewer_add = _declare(
    "flownav_viewer_add",
    flownav_result,
    world=flownav_world,
    viewer=_c.POINTER(flownav_viewer),
    id=_c.POINTER(flownav_viewer_id),
)
flownav_viewer_update = _declare(
    "flownav_viewer_update",
    flownav_result,
    world=flownav_world,
    id=flownav_viewer_id,
    viewer=_c.POINTER(flownav_viewer),
)
flownav_viewer_remove = _declare(
    "flownav_viewer_remove",
    flownav_result,
    world=flownav_world,
    id=flownav_viewer_id,
)
flownav_viewer_get = _declare(
    "flownav_viewer_get",
    flownav_result,
    world=flownav_world,
    id=flownav_viewer_id,
    viewer=_c.POINTER(flownav_viewer),
)
flownav_viewers_list = _declare(
    "flownav_viewers_list",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_viewer_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# One of those for each point. A point that is not on the grid is unseen.
flownav_vision_at = _declare(
    "flownav_vision_at",
    flownav_result,
    world=flownav_world,
    team=_c.c_uint32,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    states=_c.POINTER(_c.c_uint8),
)
# One for each cell of `rect`, row by row, as for a texture.
flownav_vision_read = _declare(
    "flownav_vision_read",
    flownav_result,
    world=flownav_world,
    team=_c.c_uint32,
    rect=flownav_rect,
    states=_c.POINTER(_c.c_uint8),
    count=_c.c_uint32,
)
# Reveals a part of the map, or makes a team forget it.
flownav_vision_set_explored = _declare(
    "flownav_vision_set_explored",
    flownav_result,
    world=flownav_world,
    team=_c.c_uint32,
    rect=flownav_rect,
    explored=flownav_bool,
)
flownav_tile_rule_init = _declare(
    "flownav_tile_rule_init",
    flownav_result,
    rule=_c.POINTER(flownav_tile_rule),
    size=_c.c_uint32,
)
flownav_tile_layout_init = _declare(
    "flownav_tile_layout_init",
    flownav_result,
    layout=_c.POINTER(flownav_tile_layout),
    size=_c.c_uint32,
)
flownav_tile_layer_options_init = _declare(
    "flownav_tile_layer_options_init",
    flownav_result,
    options=_c.POINTER(flownav_tile_layer_options),
    size=_c.c_uint32,
)
# Adds the sensors. No cell changes before the first sync. `layout` and `options` may be null.
flownav_tile_layer_create = _declare(
    "flownav_tile_layer_create",
    flownav_result,
    world=flownav_world,
    rules=_c.POINTER(flownav_tile_rule),
    rule_count=_c.c_uint32,
    layout=_c.POINTER(flownav_tile_layout),
    options=_c.POINTER(flownav_tile_layer_options),
    layer=_c.POINTER(flownav_tile_layer),
)
# Its cells and sensors go. That changes the world, so never leave it to a garbage collector.
flownav_tile_layer_destroy = _declare(
    "flownav_tile_layer_destroy",
    flownav_result,
    layer=flownav_tile_layer,
)
# Gives each tile of `rect` its class, and loads the chunks that it touches. `tiles` has an index
# into `classes` for each tile, row by row, or just one for them all. An empty class is no tile.
flownav_tile_layer_write = _declare(
    "flownav_tile_layer_write",
    flownav_result,
    layer=flownav_tile_layer,
    rect=flownav_rect,
    classes=_c.POINTER(_c.c_char_p),
    class_count=_c.c_uint32,
    tiles=_c.POINTER(_c.c_uint32),
    count=_c.c_uint32,
)
# Forgets the tiles of some chunks.
flownav_tile_layer_evict = _declare(
    "flownav_tile_layer_evict",
    flownav_result,
    layer=flownav_tile_layer,
    chunks=_c.POINTER(flownav_cell),
    count=_c.c_uint32,
)
# Brings the profile up to date, as at most one revision. `report` may be null.
flownav_tile_layer_sync = _declare(
    "flownav_tile_layer_sync",
    flownav_result,
    layer=flownav_tile_layer,
    report=_c.POINTER(flownav_sync_report),
)
# The loaded chunks, in row order.
flownav_tile_layer_chunks = _declare(
    "flownav_tile_layer_chunks",
    flownav_result,
    layer=flownav_tile_layer,
    chunks=_c.POINTER(flownav_cell),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# Its number, from 1 to 254.
flownav_tile_layer_number = _declare(
    "flownav_tile_layer_number",
    flownav_result,
    layer=flownav_tile_layer,
    number=_c.POINTER(_c.c_uint32),
)
# The sensor of a tile class, or 0 if it has none.
flownav_tile_layer_sensor = _declare(
    "flownav_tile_layer_sensor",
    flownav_result,
    layer=flownav_tile_layer,
    class_name=_c.c_char_p,
    id=_c.POINTER(flownav_sensor_id),
)
flownav_export_options_init = _declare(
    "flownav_export_options_init",
    flownav_result,
    options=_c.POINTER(flownav_export_options),
    size=_c.c_uint32,
)
# The `chunks` of the cells that are blocked for any reason. `layout` and `options` may be null.
flownav_export_cells = _declare(
    "flownav_export_cells",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    layout=_c.POINTER(flownav_tile_layout),
    options=_c.POINTER(flownav_export_options),
    exported=_c.POINTER(flownav_exported),
)
# The `chunks` of the blocked tiles and the sensor tiles that are loaded. `options` may be null.
flownav_export_tiles = _declare(
    "flownav_export_tiles",
    flownav_result,
    layer=flownav_tile_layer,
    options=_c.POINTER(flownav_export_options),
    exported=_c.POINTER(flownav_exported),
)
# The active `obstacles` that are solid, or that a material makes sensors. `options` may be null.
flownav_export_obstacles = _declare(
    "flownav_export_obstacles",
    flownav_result,
    world=flownav_world,
    options=_c.POINTER(flownav_export_options),
    exported=_c.POINTER(flownav_exported),
)
# The `obstacles` that `ids` names, whatever they are. `options` may be null.
flownav_export_obstacles_by_id = _declare(
    "flownav_export_obstacles_by_id",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_obstacle_id),
    count=_c.c_uint32,
    options=_c.POINTER(flownav_export_options),
    exported=_c.POINTER(flownav_exported),
)
# The `parts` of any shape. The world only holds the result. `options` may be null.
flownav_export_shape = _declare(
    "flownav_export_shape",
    flownav_result,
    world=flownav_world,
    shape=_c.POINTER(flownav_shape),
    position=flownav_vec2,
    rotation=_c.c_float,
    options=_c.POINTER(flownav_export_options),
    exported=_c.POINTER(flownav_exported),
)
flownav_collider_init = _declare(
    "flownav_collider_init",
    flownav_result,
    collider=_c.POINTER(flownav_collider),
    size=_c.c_uint32,
)
flownav_collider_add = _declare(
    "flownav_collider_add",
    flownav_result,
    world=flownav_world,
    collider=_c.POINTER(flownav_collider),
    id=_c.POINTER(flownav_collider_id),
)
flownav_collider_update = _declare(
    "flownav_collider_update",
    flownav_result,
    world=flownav_world,
    id=flownav_collider_id,
    collider=_c.POINTER(flownav_collider),
)
flownav_collider_remove = _declare(
    "flownav_collider_remove",
    flownav_result,
    world=flownav_world,
    id=flownav_collider_id,
)
# Its strings are never null. They and its arrays belong to the world, and last until the next
# flownav_collider_get on it.
flownav_collider_get = _declare(
    "flownav_collider_get",
    flownav_result,
    world=flownav_world,
    id=flownav_collider_id,
    collider=_c.POINTER(flownav_collider),
)
# Oldest first.
flownav_colliders_list = _declare(
    "flownav_colliders_list",
    flownav_result,
    world=flownav_world,
    ids=_c.POINTER(flownav_collider_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The obstacles that stand for a collider on a profile.
flownav_collider_obstacles = _declare(
    "flownav_collider_obstacles",
    flownav_result,
    world=flownav_world,
    id=flownav_collider_id,
    profile=_c.c_uint32,
    ids=_c.POINTER(flownav_obstacle_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The sensors that stand for a collider that is a sensor.
flownav_collider_sensors = _declare(
    "flownav_collider_sensors",
    flownav_result,
    world=flownav_world,
    id=flownav_collider_id,
    ids=_c.POINTER(flownav_sensor_id),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The collider that an obstacle stands for. It is FLOWNAV_NOT_FOUND if there is none.
flownav_obstacle_collider = _declare(
    "flownav_obstacle_collider",
    flownav_result,
    world=flownav_world,
    id=flownav_obstacle_id,
    collider=_c.POINTER(flownav_collider_id),
)
flownav_walker_init = _declare(
    "flownav_walker_init",
    flownav_result,
    walker=_c.POINTER(flownav_walker),
    size=_c.c_uint32,
)
# At first only profile 0 has a walker, the default one. `walker` may be null, to take it away.
flownav_profile_set_walker = _declare(
    "flownav_profile_set_walker",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    walker=_c.POINTER(flownav_walker),
)
# `found` tells whether the profile has one. If not, `walker` gets the defaults.
flownav_profile_get_walker = _declare(
    "flownav_profile_get_walker",
    flownav_result,
    world=flownav_world,
    profile=_c.c_uint32,
    walker=_c.POINTER(flownav_walker),
    found=_c.POINTER(flownav_bool),
)
# The y of the walkable level over each point, on the grid or off it.
flownav_query_ground_heights = _declare(
    "flownav_query_ground_heights",
    flownav_result,
    world=flownav_world,
    points=_c.POINTER(flownav_vec2),
    count=_c.c_uint32,
    heights=_c.POINTER(_c.c_float),
)
flownav_body_init = _declare(
    "flownav_body_init",
    flownav_result,
    body=_c.POINTER(flownav_body),
    size=_c.c_uint32,
)
flownav_body_options_init = _declare(
    "flownav_body_options_init",
    flownav_result,
    options=_c.POINTER(flownav_body_options),
    size=_c.c_uint32,
)
flownav_barrier_init = _declare(
    "flownav_barrier_init",
    flownav_result,
    barrier=_c.POINTER(flownav_barrier),
    size=_c.c_uint32,
)
# Moves `bodies` on by `dt` seconds, in place, among the colliders and solid obstacles of a world.
# `options` may be null.
flownav_bodies_step = _declare(
    "flownav_bodies_step",
    flownav_result,
    world=flownav_world,
    bodies=_c.POINTER(flownav_body),
    count=_c.c_uint32,
    dt=_c.c_float,
    options=_c.POINTER(flownav_body_options),
)
# The same among `barriers` alone. `options` may be null.
flownav_bodies_step_among = _declare(
    "flownav_bodies_step_among",
    flownav_result,
    barriers=_c.POINTER(flownav_barrier),
    barrier_count=_c.c_uint32,
    bodies=_c.POINTER(flownav_body),
    count=_c.c_uint32,
    dt=_c.c_float,
    options=_c.POINTER(flownav_body_options),
)
# `point` turned about (0, 0) by `angle` radians, from +x toward +y.
flownav_geometry_rotate = _declare(
    "flownav_geometry_rotate",
    flownav_result,
    point=flownav_vec2,
    angle=_c.c_float,
    rotated=_c.POINTER(flownav_vec2),
)
# The turn about Y that matches an obstacle's `rotation`: +x goes toward +z.
flownav_geometry_yaw = _declare(
    "flownav_geometry_yaw",
    flownav_result,
    rotation=_c.c_float,
    turn=_c.POINTER(flownav_quaternion),
)
# Where the centre of a circle must go to be out of `box`.
flownav_geometry_push_circle_out_of_box = _declare(
    "flownav_geometry_push_circle_out_of_box",
    flownav_result,
    center=flownav_vec2,
    radius=_c.c_float,
    box=flownav_box,
    pushed=_c.POINTER(flownav_vec2),
)
# Whether any point of the segment is in `box` or on its edge.
flownav_geometry_segment_hits_box = _declare(
    "flownav_geometry_segment_hits_box",
    flownav_result,
    from_=flownav_vec2,
    to=flownav_vec2,
    box=flownav_box,
    hits=_c.POINTER(flownav_bool),
)
# The least box round a shape that is turned by `rotation`, and then put at `position`.
flownav_geometry_bounds = _declare(
    "flownav_geometry_bounds",
    flownav_result,
    shape=_c.POINTER(flownav_shape),
    position=flownav_vec2,
    rotation=_c.c_float,
    bounds=_c.POINTER(flownav_box),
)
# The cells of `grid` that such a shape covers, as runs of one row each, in row order.
flownav_geometry_cells_covered = _declare(
    "flownav_geometry_cells_covered",
    flownav_result,
    grid=flownav_grid,
    shape=_c.POINTER(flownav_shape),
    position=flownav_vec2,
    rotation=_c.c_float,
    runs=_c.POINTER(flownav_rect),
    capacity=_c.c_uint32,
    count=_c.POINTER(_c.c_uint32),
)
# The cell that holds `point`. It is FLOWNAV_OUT_OF_RANGE if that is off the grid.
flownav_geometry_cell_at = _declare(
    "flownav_geometry_cell_at",
    flownav_result,
    grid=flownav_grid,
    point=flownav_vec2,
    cell=_c.POINTER(flownav_cell),
)
flownav_geometry_center_of = _declare(
    "flownav_geometry_center_of",
    flownav_result,
    grid=flownav_grid,
    cell=flownav_cell,
    center=_c.POINTER(flownav_vec2),
)
