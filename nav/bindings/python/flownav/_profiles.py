"""What the ground is like for one kind of mover."""
import ctypes
import math
from collections.abc import Iterable
from typing import NamedTuple

from . import raw
from ._arrays import Array, new_array
from ._basics import Cell, CellLike, Rect, RectLike
from ._calls import Handle, Part, Resource, pack_values, read
from ._checks import as_tuple
from ._codecs import fill, new, options_to_c, pack_cells
from ._edits import Edit, Paint
from ._errors import OutOfRangeError
from ._values import Walker

__all__ = ["Profile", "ProfileView", "Undo"]


class ProfileView(NamedTuple):
    """Makes a profile show `base`, live, without the obstacles that are in any of some groups."""
    base: int
    without: int = 0


class Undo(Resource):
    def apply(self) -> None:
        """Undoes the edits. The next call redoes them, and so on."""
        self._handle.call(raw.flownav_undo_apply)


class Profile(Part):
    """Calls write its manual edits, and read the combined result of those and the obstacles.

    A `rect` is (x, y, columns, rows), and None stands for the whole grid.
    """

    def __init__(self, handle: Handle, number: int) -> None:
        super().__init__(handle)
        self.number = number

    def fill(self, rect: RectLike | None, *, blocked: bool | None = None, cost: float | None = None,
             see_through: bool | None = None) -> None:
        """What is None stays as it was. A cost of 1 is normal, and 3 is three times as slow."""
        paint = Paint(blocked=blocked, cost=cost, see_through=see_through)._write()
        self._handle.call(raw.flownav_profile_fill, self.number, self._handle.area(rect), paint)

    def write(self, rect: RectLike | None,
              costs: Iterable[float] | Iterable[Iterable[float]]) -> None:
        """A cost for each cell, in rows or flat. Infinity blocks a cell."""
        area = self._handle.area(rect)
        self._handle.call(raw.flownav_profile_write, self.number, area,
                          *pack_cells("f", costs, area, "costs"))

    def read(self, rect: RectLike | None = None) -> Array[Array[float]]:
        """The cost of each cell, by row and then column. It is infinite for a blocked cell."""
        area = self._handle.area(rect)
        costs = new_array(float, "f", area.rows, area.columns)
        self._handle.call(raw.flownav_profile_read, self.number, area, costs,
                          area.rows * area.columns)
        return costs

    def read_opaque(self, rect: RectLike | None = None) -> Array[Array[bool]]:
        """Whether each cell itself stops sight and bullets."""
        area = self._handle.area(rect)
        opaque = new_array(bool, "B", area.rows, area.columns)
        self._handle.call(raw.flownav_profile_read_opaque, self.number, area, opaque,
                          area.rows * area.columns)
        return opaque

    def cost(self, cell: CellLike) -> float:
        """It is infinite for a cell that is blocked or off the grid."""
        try:
            return self.read(Rect(*as_tuple(Cell, cell, "cell"), 1, 1))[0][0]
        except OutOfRangeError:
            return math.inf

    def is_blocked(self, cell: CellLike) -> bool:
        return self.cost(cell) == math.inf

    def reset(self) -> None:
        """Clears all manual edits. Obstacles stay."""
        self._handle.call(raw.flownav_profile_reset, self.number)

    def apply(self, edits: Edit | Iterable[Edit]) -> None:
        """Makes `edits` in order, as one revision, or none of them if any is bad."""
        self._handle.call(raw.flownav_profile_edit, self.number,
                          *pack_values(Edit, edits, "edits"), None)

    def transact(self, edits: Edit | Iterable[Edit]) -> Undo:
        """The same, and gives the way back."""
        return Undo(self._handle.create(raw.flownav_profile_edit, raw.flownav_undo_destroy,
                                        self.number, *pack_values(Edit, edits, "edits")))

    @property
    def revision(self) -> int:
        """It rises when a cell's combined value changes, and only then."""
        return self._handle.get(int, raw.flownav_profile_revision, self.number)

    def chunk_revision(self, cell: CellLike) -> int:
        """The revision at which the 32x32 chunk that holds `cell` last changed."""
        return self._handle.get(int, raw.flownav_profile_chunk_revision, self.number, cell)

    @property
    def view(self) -> ProfileView | None:
        """None for a plain profile."""
        view = raw.flownav_view()
        self._handle.call(raw.flownav_profile_get_view, self.number, view)
        return ProfileView(view.base, view.without) if view.active else None

    @view.setter
    def view(self, view: ProfileView | None) -> None:
        shown = {} if view is None else as_tuple(ProfileView, view, "view")._asdict()
        self._handle.call(raw.flownav_profile_set_view, self.number,
                          fill(raw.flownav_view, active=bool(shown), **shown))

    @property
    def walker(self) -> Walker | None:
        """How its units meet 3D colliders. At first only profile 0 has one."""
        walker, found = new(raw.flownav_walker), ctypes.c_uint32()
        self._handle.call(raw.flownav_profile_get_walker, self.number, walker, found)
        return read(Walker, walker) if found else None

    @walker.setter
    def walker(self, walker: Walker | None) -> None:
        self._handle.call(raw.flownav_profile_set_walker, self.number,
                          options_to_c(Walker, walker, "walker"))
