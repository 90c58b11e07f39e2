"""Questions about a world that change nothing in it."""
import ctypes
from collections.abc import Iterable
from dataclasses import dataclass

from . import raw
from ._arrays import Array, new_array
from ._basics import Metric, Vec2, Vec2Like
from ._calls import Part, Points, attempt, pack_points, pack_values, read
from ._codecs import to_c
from ._errors import last_error
from ._fields import Samples, field_options, sample_room, split_samples
from ._goals import Goal, Goals
from ._values import Obstacle, Ray, RayHit

__all__ = ["Path", "Preview", "Queries"]


@dataclass(slots=True)
class Path:
    """It is false, with no points and an infinite cost, if there is no route."""
    points: list[Vec2]
    cost: float
    links: list[int]
    """For each point, the link that leads on from it, or 0."""

    def __bool__(self) -> bool:
        return bool(self.points)


@dataclass(slots=True)
class Preview:
    cuts_off: bool
    """Whether some point would lose its route."""
    after: Samples
    """The samples as they would be with the obstacle added."""


class Queries(Part):
    """`profile` and `radius` give the kind of unit that a query is about."""

    def is_reachable(self, from_: Vec2Like, to: Vec2Like, *, profile: int = 0,
                     radius: float = 0) -> bool:
        """Whether there is room at both points and a route between them. No field is solved."""
        return self._handle.get(bool, raw.flownav_query_reachable, from_, to, (profile, radius))

    def nearest_reachable(self, from_: Vec2Like, to: Vec2Like, *, profile: int = 0,
                          radius: float = 0) -> Vec2:
        """`to` itself if it is reachable, and otherwise the nearest place to it that is."""
        return self._handle.get(Vec2, raw.flownav_query_nearest_reachable, from_, to,
                                (profile, radius))

    def find_path(self, from_: Vec2Like, to: Vec2Like, *, profile: int = 0,
                  radius: float = 0) -> Path:
        """A taut polyline to `to`, or to a stand-in if that has no room. No field is solved."""
        count, cost = ctypes.c_uint32(256), ctypes.c_float()
        result = raw.FLOWNAV_BUFFER_TOO_SMALL
        with self._handle as world:
            while result == raw.FLOWNAV_BUFFER_TOO_SMALL:
                points, links = new_array(Vec2, "f", count.value), new_array(int, "Q", count.value)
                result = attempt(raw.flownav_query_find_path, world, from_, to, (profile, radius),
                                 points, links, len(points), count, cost)
        if result:
            raise last_error(result)
        return Path(points[:count.value], cost.value, links[:count.value])

    def prepare_routes(self, *, profile: int = 0, radius: float = 0) -> None:
        """Builds now all that paths and orders would build as they first need it."""
        self._handle.call(raw.flownav_query_prepare_routes, (profile, radius))

    def preview(self, obstacle: Obstacle, goal: Goals, points: Points, *, profile: int = 0,
                radius: float = 0, metric: Metric = Metric.ANY_ANGLE) -> Preview:
        """What adding `obstacle` would do to the routes from `points`, without adding it."""
        packed, count = pack_points(points)
        room = sample_room(count)
        cuts_off = self._handle.get(
            bool, raw.flownav_query_preview, to_c(Obstacle, obstacle, "obstacle"),
            *pack_values(Goal, goal, "goal"), field_options(profile, radius, metric), packed, count,
            room)
        return Preview(cuts_off, split_samples(room))

    def is_line_clear(self, ray: Ray) -> bool:
        return self._handle.get(bool, raw.flownav_query_lines_clear, to_c(Ray, ray, "ray"), 1)

    def lines_clear(self, rays: Iterable[Ray]) -> Array[bool]:
        packed, count = pack_values(Ray, rays, "rays")
        clear = new_array(bool, "I", count)
        self._handle.call(raw.flownav_query_lines_clear, packed, count, clear)
        return clear

    def raycast(self, ray: Ray) -> RayHit | None:
        """The first hit, or None if the line is clear."""
        return self.raycast_all([ray])[0]

    def raycast_all(self, rays: Iterable[Ray]) -> list[RayHit | None]:
        packed, count = pack_values(Ray, rays, "rays")
        hits = (raw.flownav_ray_hit * count)()
        self._handle.call(raw.flownav_query_raycast, packed, count, hits)
        return [read(RayHit, hit) if hit.hit else None for hit in hits]

    def ground_heights(self, points: Points) -> Array[float]:
        """The y of the walkable level of the 3D colliders over each point."""
        packed, count = pack_points(points)
        heights = new_array(float, "f", count)
        self._handle.call(raw.flownav_query_ground_heights, packed, count, heights)
        return heights
