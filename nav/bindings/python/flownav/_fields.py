"""Flow fields: the way to one goal from everywhere."""
import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import raw
from ._arrays import Array, array_from_bytes, new_array
from ._basics import Metric, RectLike, SampleState, Vec2, Vec2Like
from ._calls import Part, Points, Resource, pack_points, read
from ._checks import as_list, expect
from ._codecs import codec, fill
from ._errors import InvalidHandleError
from ._values import CacheStats

__all__ = ["Sample", "Samples", "SampleGrid", "Field", "Fields"]


@dataclass(slots=True)
class Sample:
    state: SampleState
    direction: Vec2
    """A unit vector, or zero where there is nowhere to go."""
    cost: float
    """World units. Infinite without a route."""
    link: int
    """Not 0 if the way on from here is this link."""
    link_exit: Vec2


@dataclass(slots=True)
class Samples:
    """An entry for each point."""
    states: Array[SampleState]
    directions: Array[Vec2]
    costs: Array[float]


@dataclass(slots=True)
class SampleGrid:
    """An entry for each cell, by row and then column."""
    states: Array[Array[SampleState]]
    directions: Array[Array[Vec2]]
    costs: Array[Array[float]]


def field_options(profile: int, radius: float, metric: Metric) -> Any:
    return fill(raw.flownav_field_options, mover=(profile, radius), metric=metric)


def sample_room(count: int) -> Array[int]:
    """Room for `count` of flownav_sample, each of which is four words."""
    return new_array(int, "I", count, 4)


def split_samples(room: Array[int]) -> Samples:
    words = array.array("I", bytes(room))
    directions = words[:2 * len(room)]
    directions[0::2], directions[1::2] = words[1::4], words[2::4]
    return Samples(array_from_bytes(bytes(words[0::4]), SampleState, "I", len(room)),
                   array_from_bytes(bytes(directions), Vec2, "f", len(room)),
                   array_from_bytes(bytes(words[3::4]), float, "f", len(room)))


class Field(Resource):
    """It stays right across edits, and each call solves only what its answer needs."""

    def sample(self, point: Vec2Like) -> Sample:
        at = codec(raw.flownav_vec2).write(point, "point")
        sample, way = raw.flownav_sample(), raw.flownav_sample_link()
        with self._handle:
            self._handle.call(raw.flownav_field_sample, at, 1, sample)
            self._handle.call(raw.flownav_field_sample_links, at, 1, way)
        return Sample(SampleState(sample.state), read(Vec2, sample.direction), sample.cost,
                      way.link, read(Vec2, way.exit))

    def sample_all(self, points: Points) -> Samples:
        packed, count = pack_points(points)
        room = sample_room(count)
        self._handle.call(raw.flownav_field_sample, packed, count, room)
        return split_samples(room)

    def read(self, rect: RectLike | None = None) -> SampleGrid:
        """The sample at the centre of each cell of `rect`, or of the whole grid."""
        area = self._handle.area(rect)
        grid = SampleGrid(new_array(SampleState, "I", area.rows, area.columns),
                          new_array(Vec2, "f", area.rows, area.columns),
                          new_array(float, "f", area.rows, area.columns))
        self._handle.call(raw.flownav_field_read, area, grid.states, grid.directions, grid.costs,
                          area.rows * area.columns)
        return grid

    def distances(self) -> Array[Array[float]]:
        """The exact distance of every node: DISTANCE_PER_CELL to a straight step at cost 1."""
        area = self._handle.area(None)
        distances = new_array(float, "f", area.rows, area.columns)
        self._handle.call(raw.flownav_field_read_distances, distances, area.rows * area.columns)
        return distances

    def prefetch(self, points: Points, budget: int) -> bool:
        """Works toward `points` for at most `budget` tile visits, and tells whether sampling them
        needs no more solving."""
        return self._handle.get(bool, raw.flownav_field_prefetch, *pack_points(points), budget)

    def solve(self) -> None:
        """Solves the whole field. Optional: a sample solves what it needs."""
        Fields(self._handle.world or self._handle).solve([self])

    def trace(self, from_: Vec2Like) -> list[Vec2]:
        """The route as a short polyline. It is empty if there is no route."""
        return self._handle.get_list(Vec2, raw.flownav_field_trace, from_)

    def goal_reached(self, from_: Vec2Like) -> int | None:
        """The index of the goal at which that route ends."""
        index = self._handle.get(int, raw.flownav_field_goal_reached, from_)
        return None if index < 0 else index


class Fields(Part):
    """All the fields of a world, and the cache that holds them."""

    def solve(self, fields: Iterable[Field]) -> None:
        given = [expect(Field, each, "each of fields") for each in as_list(fields, "fields")]
        if any(each._handle.world is not self._handle for each in given):
            raise InvalidHandleError("a field is another world's")
        handles = (raw.flownav_field * len(given))(*(each.handle for each in given))
        self._handle.call(raw.flownav_fields_solve, handles, len(given))

    def set_budget(self, bytes: int) -> None:
        """Past it, the least recently used fields lose their tiles."""
        self._handle.call(raw.flownav_cache_set_budget, bytes)

    def evict_all(self) -> None:
        """Drops the tiles of every field. The fields stay valid."""
        self._handle.call(raw.flownav_cache_evict)

    def stats(self) -> CacheStats:
        return self._handle.get(CacheStats, raw.flownav_cache_get_stats)
