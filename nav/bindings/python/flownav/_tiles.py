"""Streaming the game's own tiles into a profile, and exporting shapes for a physics engine."""
import ctypes
from collections.abc import Iterable
from dataclasses import dataclass

from . import raw
from ._basics import Cell, CellLike, Rect, RectLike, Vec2, Vec2Like
from ._calls import Ids, Part, Resource, pack_ids
from ._checks import as_tuple
from ._codecs import options_to_c, pack, pack_cells, to_c
from ._shapes import Shape, ShapePart
from ._values import ExportedChunk, ExportedObstacle, ExportOptions, SyncReport, TileLayout

__all__ = ["TileLayer", "Export"]


@dataclass
class _Exported:
    _struct = raw.flownav_exported
    chunks: list[ExportedChunk]
    obstacles: list[ExportedObstacle]
    parts: list[ShapePart]


class TileLayer(Resource):
    """Holds a copy of the game's tiles, a chunk at a time, and keeps a profile in step with them.

    Closing it removes its cells and sensors, so only `close` does that, and never the garbage
    collector.
    """

    def write(self, rect: RectLike, classes: Iterable[str],
              tiles: Iterable[int] | Iterable[Iterable[int]]) -> None:
        """Gives each tile of `rect` its class, and loads the chunks that it touches. `tiles` has an
        index into `classes` for each, in rows or flat. An empty class is no tile."""
        area = as_tuple(Rect, rect, "rect")
        self._handle.call(raw.flownav_tile_layer_write, area,
                          *pack(ctypes.c_char_p, str, classes, "classes"),
                          *pack_cells("I", tiles, area, "tiles"))

    def fill(self, rect: RectLike, class_name: str) -> None:
        """The same, with one class for all."""
        self.write(rect, [class_name], [0])

    def evict(self, chunks: Iterable[CellLike]) -> None:
        """Forgets the tiles of some chunks."""
        self._handle.call(raw.flownav_tile_layer_evict,
                          *pack(raw.flownav_cell, None, chunks, "chunks"))

    def sync(self) -> SyncReport:
        """Brings the profile up to date, as at most one revision."""
        return self._handle.get(SyncReport, raw.flownav_tile_layer_sync)

    def chunks(self) -> list[Cell]:
        """The loaded chunks, in row order."""
        return self._handle.get_list(Cell, raw.flownav_tile_layer_chunks)

    @property
    def number(self) -> int:
        """From 1 to 254. It tells the layers of one profile apart, also in a save."""
        return self._handle.get(int, raw.flownav_tile_layer_number)

    def sensor_of(self, class_name: str) -> int:
        """The sensor of a tile class, or 0 if it has none."""
        return self._handle.get(int, raw.flownav_tile_layer_sensor, class_name)

    def export(self, options: ExportOptions | None = None) -> list[ExportedChunk]:
        """The blocked tiles and the sensor tiles that are loaded, for a physics engine."""
        return self._handle.get(_Exported, raw.flownav_export_tiles,
                                options_to_c(ExportOptions, options)).chunks


class Export(Part):
    """Blocked cells and obstacles as the shapes that a physics engine takes, in world units."""

    def cells(self, options: ExportOptions | None = None, *, profile: int = 0,
              layout: TileLayout | None = None) -> list[ExportedChunk]:
        """The cells that are blocked for any reason."""
        return self._handle.get(_Exported, raw.flownav_export_cells, profile,
                                options_to_c(TileLayout, layout, "layout"),
                                options_to_c(ExportOptions, options)).chunks

    def obstacles(self, options: ExportOptions | None = None, *,
                  ids: Ids | None = None) -> list[ExportedObstacle]:
        """Those of `ids`, or else the active ones that are solid or a material makes sensors."""
        how = options_to_c(ExportOptions, options)
        if ids is None:
            return self._handle.get(_Exported, raw.flownav_export_obstacles, how).obstacles
        return self._handle.get(_Exported, raw.flownav_export_obstacles_by_id, *pack_ids(ids),
                                how).obstacles

    def shape(self, shape: Shape, position: Vec2Like = Vec2(), rotation: float = 0,
              options: ExportOptions | None = None) -> list[ShapePart]:
        """Any shape, cut into the parts that an engine has."""
        return self._handle.get(_Exported, raw.flownav_export_shape, to_c(Shape, shape, "shape"),
                                position, rotation, options_to_c(ExportOptions, options)).parts
