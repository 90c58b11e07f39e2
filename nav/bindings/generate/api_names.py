"""The names that every language gives to what C leaves unnamed, and the cases of names."""

# An enum is named after the words that its constants start with, unless it is listed here by its
# first constant.
ENUM_NAMES = {
    "FLOWNAV_OK": "result",
    "FLOWNAV_SHAPE_RECTANGLE": "shape_type",
    "FLOWNAV_PAINT_KEEP": "blocking",
    "FLOWNAV_EDIT_RECT": "edit_type",
    "FLOWNAV_GOAL_AT": "goal_type",
    "FLOWNAV_SAMPLE_MOVING": "sample_state",
    "FLOWNAV_RAY_SIGHT": "ray_purpose",
    "FLOWNAV_AGENT_IDLE": "agent_state",
    "FLOWNAV_EVENT_ARRIVED": "agent_event_type",
    "FLOWNAV_UNSEEN": "visibility",
    "FLOWNAV_FORMAT_MOVING_AI": "map_format",
    "FLOWNAV_ORIENTATION_ORTHOGONAL": "map_orientation",
    "FLOWNAV_LAYER_TILES": "map_layer_kind",
    "FLOWNAV_NAME_LAYER": "map_name_kind",
    "FLOWNAV_EVICTED_BLOCKED": "evicted_chunks",
    "FLOWNAV_FORM_BOXES": "export_form",
    "FLOWNAV_COLLIDER_BOX": "collider_type",
}

FLAG_ENUMS = {"group", "blocking", "feature"}

# The members that hold an enum's constants, all of which C declares as integers.
ENUM_MEMBERS = {
    "flownav_groups.membership": "group",
    "flownav_groups.filter": "group",
    "flownav_shape.type": "shape_type",
    "flownav_paint.blocking": "blocking",
    "flownav_edit.type": "edit_type",
    "flownav_goal.type": "goal_type",
    "flownav_field_options.metric": "metric",
    "flownav_sample.state": "sample_state",
    "flownav_ray.purpose": "ray_purpose",
    "flownav_agent_progress.state": "agent_state",
    "flownav_agent_arrays.states": "agent_state",
    "flownav_nearest_options.needs_line": "line",
    "flownav_order_options.formation": "formation",
    "flownav_order_options.needs_line": "line",
    "flownav_agent_event.type": "agent_event_type",
    "flownav_map_layer.kind": "map_layer_kind",
    "flownav_map_outcome.kind": "map_name_kind",
    "flownav_map_info.format": "map_format",
    "flownav_map_info.orientation": "map_orientation",
    "flownav_tile_layer_options.evicted": "evicted_chunks",
    "flownav_export_options.form": "export_form",
    "flownav_collider_shape.type": "collider_type",
}


def snake(name: str) -> str:
    """flownav_world_options is world_options."""
    return name.lower().removeprefix("flownav_")


def pascal(name: str) -> str:
    """flownav_world_options is WorldOptions."""
    return "".join(word.capitalize() for word in snake(name).split("_"))


def camel(name: str) -> str:
    """flownav_world_options is worldOptions."""
    return snake(name)[0] + pascal(name)[1:]
