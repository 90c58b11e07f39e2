"""What a world holds by id, besides agents: obstacles, sensors, links, viewers and colliders."""
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from . import raw
from ._arrays import Array, new_array
from ._basics import BoxLike, Groups, GroupsLike, Rect, RectLike, Vec2Like, Visibility
from ._calls import Handle, Part, Points, call, pack_points, pack_values, read
from ._checks import as_list, flag
from ._codecs import options_to_c, pack_cells, to_c
from ._errors import NotFoundError
from ._values import (Barrier, Body, BodyOptions, Collider, Link, Obstacle, ObstacleSummary, Sensor,
                      SensorEvent, Viewer)

__all__ = ["Obstacles", "Sensors", "Links", "Viewers", "Vision", "Colliders", "step_bodies"]

T = TypeVar("T")


class Store(Part, Generic[T]):
    """Values by their ids. Iterating gives the ids. A stale one raises NotFoundError."""
    _kind: type[T]

    def _function(self, ending: str) -> Any:
        return getattr(raw, f"flownav_{self._kind.__name__.lower()}{ending}")

    def _to_c(self, value: T) -> Any:
        return to_c(self._kind, value, self._kind.__name__.lower())

    def add(self, value: T, /) -> int:
        return self._handle.get(int, self._function("_add"), self._to_c(value))

    def remove(self, id: int) -> None:
        self._handle.call(self._function("_remove"), id)

    def get(self, id: int) -> T:
        """A copy: changing it changes nothing in the world."""
        return self._handle.get(self._kind, self._function("_get"), id)

    def __iter__(self) -> Iterator[int]:
        return iter(self._handle.get_list(int, self._function("s_list")))

    def __len__(self) -> int:
        return self._handle.get(int, self._function("s_list"), None, 0)

    def __contains__(self, id: int) -> bool:
        try:
            self.get(id)
        except NotFoundError:
            return False
        return True


class MutableStore(Store[T]):
    def update(self, id: int, value: T, /) -> None:
        self._handle.call(self._function("_update"), id, self._to_c(value))


class Obstacles(MutableStore[Obstacle]):
    """Buildings, trees, mud, roads and bridges."""
    _kind = Obstacle

    def live(self) -> list[ObstacleSummary]:
        """The active obstacles."""
        return self._handle.get_list(ObstacleSummary, raw.flownav_obstacles_live)

    def in_box(self, box: BoxLike, groups: GroupsLike = Groups()) -> list[ObstacleSummary]:
        """The active obstacles whose bounds touch `box` and that interact with `groups`."""
        return self._handle.get_list(ObstacleSummary, raw.flownav_obstacles_in_box, box, groups)


class Sensors(MutableStore[Sensor]):
    """Shapes that block nothing, and report the agents that enter and leave them."""
    _kind = Sensor

    def set_cells(self, id: int, rect: RectLike | None,
                  held: Iterable[int] | Iterable[Iterable[int]] = ()) -> None:
        """A sensor can cover cells too. `held` has a value for each cell of `rect`, in rows or
        flat: a true one puts it in, and a false one takes it out. With none, all are taken out."""
        area = self._handle.area(rect)
        self._handle.call(raw.flownav_sensor_set_cells, id, area,
                          *pack_cells("B", held, area, "held"))

    def cells_of(self, id: int) -> list[Rect]:
        """Those cells, as runs of one row each."""
        return self._handle.get_list(Rect, raw.flownav_sensor_get_cells, id)

    def agents_in(self, id: int) -> list[int]:
        return self._handle.get_list(int, raw.flownav_sensor_agents, id)

    def events(self) -> list[SensorEvent]:
        """What happened in the last tick."""
        return self._handle.get_list(SensorEvent, raw.flownav_sensors_events)


class Links(Store[Link]):
    """Ways that are not walked, such as ladders and teleporters."""
    _kind = Link


class Viewers(MutableStore[Viewer]):
    """What sees and is no agent, such as a tower or a scan."""
    _kind = Viewer


class Vision(Part):
    """Fog of war. A team sees through its viewers, and its agents that have a `sight_range`."""

    def at(self, team: int, point: Vec2Like) -> Visibility:
        return self.at_all(team, [point])[0]

    def at_all(self, team: int, points: Points) -> Array[Visibility]:
        packed, count = pack_points(points)
        states = new_array(Visibility, "B", count)
        self._handle.call(raw.flownav_vision_at, team, packed, count, states)
        return states

    def read(self, team: int, rect: RectLike | None = None) -> Array[Array[Visibility]]:
        """A byte for each cell of `rect`, or of the whole grid, by row and then column."""
        area = self._handle.area(rect)
        states = new_array(Visibility, "B", area.rows, area.columns)
        self._handle.call(raw.flownav_vision_read, team, area, states, area.rows * area.columns)
        return states

    def set_explored(self, team: int, rect: RectLike | None, explored: bool = True) -> None:
        """Reveals a part of the map, or makes a team forget it."""
        self._handle.call(raw.flownav_vision_set_explored, team, self._handle.area(rect),
                          flag(explored, "explored"))


def _step_bodies(bodies: Iterable[Body], dt: float, options: BodyOptions | None,
                 among: Handle | Iterable[Barrier]) -> None:
    given = as_list(bodies, "bodies")
    packed, count = pack_values(Body, given, "bodies")
    rest = packed, count, dt, options_to_c(BodyOptions, options)
    if isinstance(among, Handle):
        among.call(raw.flownav_bodies_step, *rest)
    else:
        call(raw.flownav_bodies_step_among, *pack_values(Barrier, among, "barriers"), *rest)
    for i, body in enumerate(given):
        moved = read(Body, packed[i])
        body.position, body.velocity, body.grounded = moved.position, moved.velocity, moved.grounded


def step_bodies(bodies: Iterable[Body], dt: float, barriers: Iterable[Barrier] = (),
                options: BodyOptions | None = None) -> None:
    """Moves `bodies` on by `dt` seconds, in place, among boxes of the game's own."""
    _step_bodies(bodies, dt, options, barriers)


class Colliders(MutableStore[Collider]):
    """3D shapes. They become the obstacles and slopes of the profiles that have a walker."""
    _kind = Collider

    def obstacles_of(self, id: int, profile: int = 0) -> list[int]:
        """The obstacles that stand for a collider on a profile."""
        return self._handle.get_list(int, raw.flownav_collider_obstacles, id, profile)

    def sensors_of(self, id: int) -> list[int]:
        """The sensors that stand for a collider that is a sensor."""
        return self._handle.get_list(int, raw.flownav_collider_sensors, id)

    def collider_of(self, obstacle: int) -> int:
        """Raises NotFoundError for an obstacle that stands for no collider."""
        return self._handle.get(int, raw.flownav_obstacle_collider, obstacle)

    def step_bodies(self, bodies: Iterable[Body], dt: float,
                    options: BodyOptions | None = None) -> None:
        """Moves `bodies` on by `dt` seconds, in place, among the colliders and solid obstacles."""
        _step_bodies(bodies, dt, options, self._handle)
