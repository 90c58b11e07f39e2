"""The world, which owns all the other parts."""
import ctypes
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any, Self

from . import raw
from ._agents import Agents
from ._arrays import Array, array_from_bytes
from ._basics import Metric, Vec2, Vec2Like
from ._calls import NULL, Handle, Resource, attempt, call, pack_values
from ._checks import decode, expect, integer_check, wrong_type
from ._codecs import fill, options_to_c
from ._errors import InvalidHandleError, last_error
from ._fields import Field, Fields, field_options
from ._goals import Goal, Goals
from ._profiles import Profile
from ._queries import Queries
from ._things import Colliders, Links, Obstacles, Sensors, Viewers, Vision
from ._tiles import Export, TileLayer
from ._values import Grid, MapInfo, MapOptions, TickTimes, TileLayerOptions, TileLayout, TileRule

__all__ = ["World", "Snapshot", "TileClasses", "SceneReport"]

CACHE_BYTES = 256 << 20
_profile_number = integer_check(0, 255)


class Snapshot(Resource):
    """The state of a world at one moment. It shares all that is unchanged with that world."""


@dataclass(slots=True)
class TileClasses:
    """For each cell, the class of its topmost tile. TileLayer.write takes these two."""
    names: list[str]
    """The first is empty, and stands for no class."""
    cells: Array[Array[int]]
    """Indices into `names`, by row and then column."""


@dataclass(slots=True)
class SceneReport:
    text: str
    """The scene that was written, or empty."""
    warnings: list[str]
    """About what was skipped."""
    obstacles: list[int]
    """Those that were added."""


class World(Resource):
    """A grid of ceil(width / cell_size) columns, and likewise rows, with all that is on it.

    Any thread may call it. Calls on one world take turns, and separate worlds run side by side.
    """

    def __init__(self, width: float, height: float, *, cell_size: float = 1,
                 origin: Vec2Like = Vec2(), field_cache_bytes: int = CACHE_BYTES) -> None:
        self._open(raw.flownav_world_create,
                   fill(raw.flownav_world_options, width=width, height=height, cell_size=cell_size,
                        origin=origin, field_cache_bytes=field_cache_bytes))

    def _open(self, function: Any, *arguments: Any) -> None:
        made = raw.flownav_world()
        call(function, *arguments, made)
        handle = self._handle = Handle(made, raw.flownav_world_destroy)
        self._save_capacity = 1 << 16
        self.agents = Agents(handle)
        self.obstacles = Obstacles(handle)
        self.sensors = Sensors(handle)
        self.links = Links(handle)
        self.viewers = Viewers(handle)
        self.vision = Vision(handle)
        self.colliders = Colliders(handle)
        self.fields = Fields(handle)
        self.queries = Queries(handle)
        self.export = Export(handle)

    @classmethod
    def load(cls, data: bytes | bytearray | memoryview, *,
             field_cache_bytes: int = CACHE_BYTES) -> Self:
        """A new world from the bytes of a save, made in any language on any machine."""
        try:
            copy = memoryview(data).tobytes()
        except TypeError:
            raise wrong_type("data", "bytes", data) from None
        world = cls.__new__(cls)
        world._open(raw.flownav_world_load, copy, len(copy),
                    fill(raw.flownav_world_options, field_cache_bytes=field_cache_bytes))
        return world

    @classmethod
    def load_map(cls, path: str | PathLike[str], options: MapOptions | None = None, *,
                 field_cache_bytes: int = CACHE_BYTES) -> Self:
        """A new world from a Tiled, LDtk, CSV, PNG or Moving AI map."""
        world = cls.__new__(cls)
        world._open(raw.flownav_world_load_map, path, options_to_c(MapOptions, options),
                    fill(raw.flownav_world_options, field_cache_bytes=field_cache_bytes))
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).load, (self.save(),)

    @property
    def grid(self) -> Grid:
        return self._handle.get(Grid, raw.flownav_world_grid)

    def profile(self, number: int = 0) -> Profile:
        """One of 256, each of which starts open, at cost 1."""
        return Profile(self._handle, _profile_number(number, "profile"))

    def field(self, goal: Goals, *, profile: int = 0, radius: float = 0,
              metric: Metric = Metric.ANY_ANGLE) -> Field:
        """It does no work until it is used. Equal requests share their work."""
        return Field(self._handle.create(raw.flownav_field_create, raw.flownav_field_destroy,
                                         *pack_values(Goal, goal, "goal"),
                                         field_options(profile, radius, metric)))

    def tile_layer(self, rules: Iterable[TileRule], layout: TileLayout | None = None,
                   options: TileLayerOptions | None = None) -> TileLayer:
        """Adds a layer and its sensors. No cell changes before its first sync."""
        return TileLayer(self._handle.create(
            raw.flownav_tile_layer_create, raw.flownav_tile_layer_destroy,
            *pack_values(TileRule, rules, "rules"), options_to_c(TileLayout, layout, "layout"),
            options_to_c(TileLayerOptions, options)))

    def step(self, dt: float) -> None:
        """Moves the agents on by `dt` seconds, as one tick."""
        self._handle.call(raw.flownav_world_step, dt)

    @property
    def tick(self) -> int:
        return self._handle.get(int, raw.flownav_world_tick)

    def tick_times(self) -> TickTimes:
        return self._handle.get(TickTimes, raw.flownav_world_tick_times)

    def hash(self) -> int:
        """64 bits, equal on every machine that has made the same calls, in whatever language."""
        return self._handle.get(int, raw.flownav_world_hash)

    def save(self) -> bytes:
        """The whole simulation state."""
        size, result = ctypes.c_uint64(), raw.FLOWNAV_BUFFER_TOO_SMALL
        with self._handle as world:
            while result == raw.FLOWNAV_BUFFER_TOO_SMALL:
                # Each attempt does the whole work, so the next save starts with room to spare.
                self._save_capacity = max(self._save_capacity, size.value * 5 // 4)
                room = ctypes.create_string_buffer(self._save_capacity)
                result = attempt(raw.flownav_world_save, world, room, len(room), size)
        if result:
            raise last_error(result)
        return memoryview(room)[:size.value].tobytes()

    def snapshot(self) -> Snapshot:
        return Snapshot(self._handle.create(raw.flownav_snapshot_create,
                                            raw.flownav_snapshot_destroy))

    def restore(self, snapshot: Snapshot) -> None:
        """Rolls back. A snapshot can be restored any number of times, and fields survive that."""
        handle = expect(Snapshot, snapshot, "snapshot")._handle
        if handle.world is not self._handle:
            raise InvalidHandleError("the snapshot is another world's")
        handle.call(raw.flownav_snapshot_restore)

    def warnings(self) -> list[str]:
        """About what loaded from a map, but is probably a mistake."""
        return self._handle.get_list(str, raw.flownav_world_warnings)

    def map_info(self) -> MapInfo:
        """For a world from load_map."""
        return self._handle.get(MapInfo, raw.flownav_world_map_info)

    def tile_classes(self) -> TileClasses:
        """For a world from load_map, with `tile_classes` in its options."""
        classes = raw.flownav_tile_classes()
        with self._handle:
            self._handle.call(raw.flownav_world_tile_classes, classes)
            cells, grid = ctypes.string_at(classes.cells, 4 * classes.cell_count), self.grid
            return TileClasses([decode(name) for name in classes.names[:classes.name_count]],
                               array_from_bytes(cells, int, "I", grid.rows, grid.columns))

    def _report(self, function: Any, *arguments: Any) -> SceneReport:
        report = raw.flownav_scene_report()
        with self._handle:
            self._handle.call(function, *arguments, report)
            warnings = [line for line in decode(report.warnings).split("\n") if line]
            return SceneReport(decode(report.text), warnings,
                               report.obstacles[:report.obstacle_count])

    def add_scene(self, text: str, scene: str = "") -> SceneReport:
        """Adds an obstacle for each entity of a JSON scene that has one, under the name `scene`."""
        return self._report(raw.flownav_world_add_scene, expect(str, text, "text"), scene)

    def format_scene(self, scene: str | None = None) -> SceneReport:
        """Writes the obstacles of a scene, or all of them, as JSON."""
        return self._report(raw.flownav_world_format_scene, NULL if scene is None else scene)

    def remove_scene(self, scene: str) -> int:
        """Removes every obstacle, sensor and collider of a scene, and gives their number."""
        return self._handle.get(int, raw.flownav_world_remove_scene, scene)
