"""Where routes lead."""
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from . import raw
from ._basics import Vec2Like
from ._checks import Reusable
from ._shapes import Shape

__all__ = ["Goal", "Goals", "At", "Within", "RimOf", "AwayFrom"]


@dataclass(frozen=True)
class Goal(Reusable):
    """A place where routes end. Calls take one or several, and each route ends at the cheapest."""
    _struct = raw.flownav_goal
    _: KW_ONLY
    start_cost: float = 0
    """World units that are added to each route that ends here."""


Goals = Goal | Iterable[Goal]


@dataclass(frozen=True)
class At(Goal):
    """The cell that holds `position`."""
    _type = raw.FLOWNAV_GOAL_AT
    position: Vec2Like


@dataclass(frozen=True)
class Within(Goal):
    """Any cell that `shape` covers."""
    _type = raw.FLOWNAV_GOAL_WITHIN
    position: Vec2Like
    shape: Shape


@dataclass(frozen=True)
class RimOf(Goal):
    """Any open cell that an obstacle covers or touches. It follows the obstacle."""
    _type = raw.FLOWNAV_GOAL_RIM_OF
    obstacle: int


@dataclass(frozen=True)
class AwayFrom(Goal):
    """Any cell that lies wholly at least `distance` from `position`, as the crow flies."""
    _type = raw.FLOWNAV_GOAL_AWAY_FROM
    position: Vec2Like
    distance: float
