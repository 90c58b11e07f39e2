"""Edits of many cells at once. Profile.apply and Profile.transact take them."""
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import raw
from ._basics import CellLike, RectLike, Vec2Like
from ._checks import Reusable, flag, real
from ._errors import InvalidArgumentError
from ._shapes import Shape

__all__ = ["Paint", "Edit", "FillRect", "FillLine", "FillShape", "FloodFill", "WriteTiles",
           "CopyProfile"]


@dataclass(frozen=True, kw_only=True)
class Paint:
    """What an edit does to a cell. What is None stays as it was."""
    blocked: bool | None = None
    cost: float | None = None
    """1 is normal, 3 is three times as slow."""
    see_through: bool | None = None
    """Though blocked, the cell stops neither sight nor bullets."""

    def _write(self) -> Any:
        paint = raw.flownav_paint()
        if self.blocked is not None:
            blocked = flag(self.blocked, "blocked")
            paint.blocking = raw.FLOWNAV_PAINT_BLOCK if blocked else raw.FLOWNAV_PAINT_UNBLOCK
        if self.see_through is not None:
            clear = flag(self.see_through, "see_through")
            paint.blocking |= raw.FLOWNAV_PAINT_SEE_THROUGH if clear else raw.FLOWNAV_PAINT_OPAQUE
        if self.cost is not None:
            paint.cost = real(self.cost, "cost")
            if paint.cost == 0:  # To C that would mean no change.
                raise InvalidArgumentError("cost must be above 0")
        return paint


class Edit(Reusable):
    _struct = raw.flownav_edit


@dataclass(frozen=True)
class FillRect(Edit):
    _type = raw.FLOWNAV_EDIT_RECT
    rect: RectLike
    paint: Paint


@dataclass(frozen=True)
class FillLine(Edit):
    """Every cell that the line between the centres of two cells touches."""
    _type = raw.FLOWNAV_EDIT_LINE
    from_: CellLike
    to: CellLike
    paint: Paint


@dataclass(frozen=True)
class FillShape(Edit):
    """The cells that an obstacle of this shape would cover. It may lie off the grid."""
    _type = raw.FLOWNAV_EDIT_SHAPE
    position: Vec2Like
    shape: Shape
    paint: Paint
    rotation: float = 0


@dataclass(frozen=True)
class FloodFill(Edit):
    """A cell, and all like cells that are joined to it by their sides."""
    _type = raw.FLOWNAV_EDIT_FLOOD
    from_: CellLike
    paint: Paint


@dataclass(frozen=True)
class WriteTiles(Edit):
    """`ids` is flat, with one for each cell of `rect`, row by row. `paint` is for an id that is not
    in `table`. What a paint leaves as None becomes open, at cost 1, and not see-through."""
    _type = raw.FLOWNAV_EDIT_TILES
    rect: RectLike
    ids: Iterable[int]
    table: Mapping[int, Paint]
    paint: Paint = Paint()


@dataclass(frozen=True)
class CopyProfile(Edit):
    """Replaces all manual edits with the present cells of another profile. Without `footprints`,
    only the ground beneath obstacles is copied."""
    _type = raw.FLOWNAV_EDIT_COPY
    source: int
    footprints: bool = True
