"""The class, name and summary of each generated C# method. The rest are written by hand."""
from typing import NamedTuple, Optional


class Method(NamedTuple):
    function: str  # Without "flownav_".
    name: str
    summary: str
    single: str = ""  # The name of its form that takes one item in place of a span, if it has one.
    is_property: bool = False
    without: str = ""  # An output that it does not ask for.
    pick: Optional[tuple[str, str]] = None  # The type and name of the one member that it returns.
    owner: str = ""


def stored(kind: str, prefix: str = "") -> list[Method]:
    """The methods of the things that a world holds by id."""
    return [Method(f"{kind}_add", f"Add{prefix}", f"Adds the {kind}, and gives its id."),
            *[Method(f"{kind}_update", f"Update{prefix}",
                     f"Replaces the {kind}, under the same id.")] * (kind != "link"),
            Method(f"{kind}_remove", f"Remove{prefix}", f"Removes the {kind}. Its id goes stale."),
            Method(f"{kind}_get", f"Get{prefix}", f"A copy of the {kind}."),
            Method(f"{kind}s_list", f"List{prefix}{'s' * bool(prefix)}", f"The id of each {kind}.")]


M = Method
CHUNKS, OBSTACLES = ("ExportedChunk[]", "Chunks"), ("ExportedObstacle[]", "Obstacles")

METHODS = {
    "World": [
        M("world_grid", "Grid", "The grid that all its profiles share.", is_property=True),
        M("world_step", "Step", "Moves the agents on by `dt` seconds, as one tick."),
        M("world_tick", "Tick", "The number of steps so far.", is_property=True),
        M("world_tick_times", "TickTimes", "The seconds that the last step took, by phase.",
          is_property=True),
        M("world_hash", "Hash", "Equal on every machine that has made the same calls."),
        M("snapshot_create", "Snapshot", "The present state, for rollback."),
        M("world_map_info", "GetMapInfo", "What its map holds, and what the rules made of that."),
        M("world_tile_classes", "GetTileClasses", "Each cell's class, if the map kept that."),
        M("world_add_scene", "AddScene", "Adds the obstacles of a JSON scene of entities."),
        M("world_format_scene", "FormatScene", "Writes a scene's obstacles, or all, as JSON."),
        M("world_remove_scene", "RemoveScene",
          "Removes every obstacle, sensor and collider of a scene, and gives their number."),
        M("field_create", "GetField", "The way to the cheapest goal from everywhere. It does no "
          "work until it is used, and stays right across edits."),
        M("tile_layer_create", "AddTileLayer", "A layer that streams tiles into a profile."),
    ],
    "Snapshot": [M("snapshot_restore", "Restore", "Rolls its world back. Fields survive that.")],
    "Undo": [M("undo_apply", "Apply", "Undoes the edits. The next call redoes them, and so on.")],
    "Profile": [
        M("profile_fill", "Fill", "Paints a rectangle of cells."),
        M("profile_write", "Write", "Sets a cost for each cell, row by row. Infinity blocks."),
        M("profile_read", "Read", "Each cell's cost, row by row. A blocked one's is infinite."),
        M("profile_read_opaque", "ReadOpaque", "1 for each cell that stops sight, or else 0."),
        M("profile_reset", "Reset", "Clears all manual edits. Obstacles stay."),
        M("profile_edit", "Apply", "Makes edits in order, or none if any is bad.", "Apply",
          without="undo"),
        M("profile_edit", "Transact", "As `Apply`, and gives what undoes them.", "Transact"),
        M("profile_revision", "Revision", "It rises when a cell changes.", is_property=True),
        M("profile_chunk_revision", "ChunkRevision", "When the chunk of `cell` last changed."),
        M("profile_set_view", "SetView", "Makes it show another profile, or be plain again."),
        M("profile_get_view", "GetView", "What it shows, if anything."),
    ],
    "Obstacles": [
        *stored("obstacle"),
        M("obstacles_live", "Live", "The active obstacles."),
        M("obstacles_in_box", "InBox", "The active obstacles whose bounds touch `box`."),
    ],
    "Field": [
        M("field_sample", "Sample", "The way on, and its cost, from each point.", "Sample"),
        M("field_sample_links", "SampleLinks", "The link, if any, that is the way on from each "
          "point.", "SampleLink"),
        M("field_prefetch", "Prefetch", "Works toward `points` for at most `budget` tile visits, "
          "and tells whether sampling them needs no more solving."),
        M("field_trace", "Trace",
          "The route as a short polyline, which is empty if there is none."),
        M("field_goal_reached", "GoalReached", "The index of the goal where a route ends, or -1."),
        M("field_read_distances", "ReadDistances", "The exact distance of every node of the grid, "
          "row by row, at 408 to a straight step. It is infinite without a route."),
    ],
    "Fields": [
        M("cache_get_stats", "Stats", "Work and memory. Never feed them to a simulation."),
        M("cache_set_budget", "SetBudget", "Past this, the least recently used lose their tiles."),
        M("cache_evict", "EvictAll", "Drops the tiles of every field. Fields stay valid."),
    ],
    "Queries": [
        M("query_raycast", "Raycast", "The first thing that each ray hits, if any.", "Raycast"),
        M("query_reachable", "IsReachable", "Whether there is room at both points, and a route."),
        M("query_nearest_reachable", "NearestReachable", "`to` itself if it is reachable, and "
          "otherwise the nearest place to it that is."),
        M("query_prepare_routes", "PrepareRoutes", "Builds now all that paths and orders would "
          "build as they first need it. It changes no answer."),
        M("query_ground_heights", "GroundHeights", "The y of the walkable level over each point.",
          "GroundHeight"),
    ],
    "Agents": [
        M("agents_add", "AddAll", "Adds agents, and gives their ids.", "Add"),
        M("agent_update", "Update", "Replaces an agent's options, and keeps its orders."),
        M("agent_teleport", "Teleport", "Puts an agent elsewhere, and keeps its orders."),
        M("agent_set_active", "SetActive", "Takes an agent out of the world, or puts it back."),
        M("agents_set_speed", "SetSpeed", "Changes nothing but their speed.", "SetSpeed"),
        M("agent_remove", "Remove", "Removes an agent. Its id goes stale."),
        M("agents_set_positions", "SetPositions", "Moves external agents.", "SetPosition"),
        M("agent_get", "Get", "Its options, with its present position.", without="progress"),
        M("agent_get", "GetProgress", "Its state, velocity and queue.", without="agent"),
        M("agent_get_crossing", "GetCrossing", "All zero, unless it is on a link."),
        M("agents_in_circle", "InCircle", "The active agents whose discs touch a circle."),
        M("agents_in_box", "InBox", "The active agents whose discs touch a box."),
        M("agents_nearest", "Nearest", "For each, the nearest agent of another team within "
          "`radius`, edge to edge, or the id of nothing.", "Nearest"),
        M("agents_free_spots", "FreeSpots", "Up to `wanted` places with room, nearest first."),
        M("agents_move", "Move", "Sends agents to the cheapest goal, as one group.", "Move"),
        M("agents_follow", "Follow", "Sends agents after another.", "Follow"),
        M("agents_stop", "Stop", "Drops all their orders.", "Stop"),
        M("agents_hold", "Hold", "Drops all their orders. They then give way to nobody.", "Hold"),
        M("agents_face", "Face", "Turns them to face a point, and keeps their orders.", "Face"),
        M("agents_hold_on_link", "HoldOnLink", "Keeps them on their links, or lets them go.",
          "HoldOnLink"),
    ],
    "Links": stored("link"),
    "Sensors": [
        *stored("sensor"),
        M("sensor_set_cells", "SetCells", "Puts each cell of `rect` in the sensor, or takes it out "
          "where `held` is 0. An empty `held` takes them all out."),
        M("sensor_get_cells", "CellsOf", "Those cells, as runs of one row each."),
        M("sensor_agents", "AgentsIn", "The agents that have entered it and not left."),
        M("sensors_events", "Events", "What happened in the last tick."),
    ],
    "Vision": [
        *stored("viewer", "Viewer"),
        M("vision_at", "At", "What a team knows of each point.", "At"),
        M("vision_read", "Read", "What a team knows of each cell, row by row, as for a texture."),
        M("vision_set_explored", "SetExplored", "Reveals cells, or makes a team forget them."),
    ],
    "TileLayer": [
        M("tile_layer_write", "Write", "Gives each tile of `rect` its class. `tiles` has an index "
          "into `classes` for each, row by row, or one for all. An empty class is no tile."),
        M("tile_layer_evict", "Evict", "Forgets the tiles of chunks.", "Evict"),
        M("tile_layer_sync", "Sync", "Brings the profile up to date, and tells what changed."),
        M("tile_layer_chunks", "Chunks", "The loaded chunks, in row order."),
        M("tile_layer_number", "Number", "It tells a profile's layers apart.", is_property=True),
        M("tile_layer_sensor", "SensorOf", "The sensor of a tile class, or the id of nothing."),
        M("export_tiles", "Export", "Its blocked and sensor tiles, for physics.", pick=CHUNKS),
    ],
    "PhysicsExport": [
        M("export_cells", "Cells", "The cells that are blocked for any reason.", pick=CHUNKS),
        M("export_obstacles", "Obstacles", "The active obstacles that are solid, or that a "
          "material makes sensors.", pick=OBSTACLES),
        M("export_obstacles_by_id", "ObstaclesById", "Those, whatever they are.", pick=OBSTACLES),
        M("export_shape", "Shape", "Any shape, as convex parts.", pick=("ShapePart[]", "Parts")),
    ],
    "Colliders": [
        *stored("collider"),
        M("collider_obstacles", "ObstaclesOf", "The obstacles that stand for it on a profile."),
        M("collider_sensors", "SensorsOf", "The sensors that stand for it."),
        M("obstacle_collider", "ColliderOf", "The collider that an obstacle stands for."),
    ],
    "Geometry": [
        M("geometry_rotate", "Rotate", "`point` turned about (0, 0), from +x toward +y."),
        M("geometry_yaw", "Yaw", "The turn about Y that matches an obstacle's rotation."),
        M("geometry_push_circle_out_of_box", "PushCircleOutOfBox", "Where its centre must go."),
        M("geometry_segment_hits_box", "SegmentHitsBox", "Whether it is in or on the box."),
        M("geometry_bounds", "Bounds", "The least box round a shape."),
        M("geometry_cells_covered", "CellsCovered", "The cells under a shape, as runs of a row."),
        M("geometry_cell_at", "CellAt", "The cell that holds a point on the grid."),
        M("geometry_center_of", "CenterOf", "The centre of a cell."),
        M("projection_to_screen", "ToScreen", "From an isometric map to its picture.", "ToScreen"),
        M("projection_to_logical", "ToLogical", "From that picture to the map.", "ToLogical"),
    ],
}
