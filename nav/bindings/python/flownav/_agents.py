"""Units that follow fields, avoid each other and arrive. World.step moves them."""
import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from . import raw
from ._agent_arrays import AgentArrays, AgentReader
from ._arrays import Array, new_array
from ._basics import AgentEventType, AgentState, BoxLike, Groups, GroupsLike, Line, Vec2, Vec2Like
from ._calls import Handle, Ids, Part, Points, pack_ids, pack_points, pack_values, read
from ._checks import flag, real
from ._codecs import fill, new, options_to_c, pack, to_c
from ._errors import InvalidArgumentError, NotFoundError
from ._goals import Goal, Goals
from ._values import Agent, LinkCrossing, OrderOptions

__all__ = ["Order", "AgentInfo", "AgentEvent", "Agents"]


@dataclass(slots=True)
class Order:
    goals: list[Goal]
    """Empty if it follows an agent."""
    target: int
    """The agent that it follows, or 0."""
    options: OrderOptions


@dataclass(slots=True)
class AgentInfo:
    options: Agent
    """With its present position and heading. Change it, and pass it to Agents.update."""
    position: Vec2
    velocity: Vec2
    state: AgentState
    holding: bool
    queued: int
    """Orders that wait behind the present one."""
    order: Order | None
    """The one that it is carrying out, or rests under."""
    crossing: LinkCrossing | None


@dataclass(slots=True)
class AgentEvent:
    type: AgentEventType
    agent: int
    user: int
    obstacle: int
    """For UNREACHABLE: the one in the way, or 0."""
    link: int
    """For the two events of a link, and otherwise 0."""


class Agents(Part):
    """`ids` is one id or several. A call that fails changes nothing, for any agent."""

    def __init__(self, handle: Handle) -> None:
        super().__init__(handle)
        self._reader = AgentReader()

    def __len__(self) -> int:
        return self._handle.get(int, raw.flownav_agents_read, None, 0)

    def __iter__(self) -> Iterator[int]:
        return iter(self.read().ids)

    def __contains__(self, id: int) -> bool:
        try:
            self._handle.call(raw.flownav_agent_get, id, None, raw.flownav_agent_progress())
        except NotFoundError:
            return False
        return True

    def add(self, agent: Agent) -> int:
        return self._handle.get(int, raw.flownav_agents_add, to_c(Agent, agent, "agent"), 1)

    def add_all(self, agents: Iterable[Agent]) -> list[int]:
        packed, count = pack_values(Agent, agents, "agents")
        ids = new_array(int, "Q", count)
        self._handle.call(raw.flownav_agents_add, packed, count, ids)
        return list(ids)

    def update(self, id: int, agent: Agent) -> None:
        """It keeps its orders, as it does through teleport, set_active and set_speed."""
        self._handle.call(raw.flownav_agent_update, id, to_c(Agent, agent, "agent"))

    def teleport(self, id: int, position: Vec2Like) -> None:
        self._handle.call(raw.flownav_agent_teleport, id, position)

    def set_active(self, id: int, active: bool) -> None:
        """An inactive agent is out of the world, as cargo is."""
        self._handle.call(raw.flownav_agent_set_active, id, flag(active, "active"))

    def set_speed(self, ids: Ids, speed: float) -> None:
        self._handle.call(raw.flownav_agents_set_speed, *pack_ids(ids), speed)

    def set_positions(self, ids: Ids, positions: Points) -> None:
        """For external agents."""
        packed_ids, count = pack_ids(ids)
        packed, position_count = pack_points(positions, "positions")
        if position_count != count:
            raise InvalidArgumentError(f"there are {count} ids, but {position_count} positions")
        self._handle.call(raw.flownav_agents_set_positions, packed_ids, count, packed)

    def remove(self, id: int) -> None:
        self._handle.call(raw.flownav_agent_remove, id)

    def move(self, ids: Ids, goal: Goals, options: OrderOptions | None = None) -> None:
        """Agents with equal orders are one group, so a game may give the same order every tick."""
        self._handle.call(raw.flownav_agents_move, *pack_ids(ids), *pack_values(Goal, goal, "goal"),
                          options_to_c(OrderOptions, options))

    def follow(self, ids: Ids, target: int, options: OrderOptions | None = None) -> None:
        self._handle.call(raw.flownav_agents_follow, *pack_ids(ids), target,
                          options_to_c(OrderOptions, options))

    def stop(self, ids: Ids) -> None:
        """Drops all orders."""
        self._handle.call(raw.flownav_agents_stop, *pack_ids(ids))

    def hold(self, ids: Ids) -> None:
        """Drops all orders, and they give way to nobody."""
        self._handle.call(raw.flownav_agents_hold, *pack_ids(ids))

    def face(self, ids: Ids, toward: Vec2Like) -> None:
        """Turns them on the spot. One under way turns when it stops."""
        self._handle.call(raw.flownav_agents_face, *pack_ids(ids), toward)

    def hold_on_link(self, ids: Ids, held: bool = True) -> None:
        """An agent that is held does not leave its link, though its time runs on."""
        self._handle.call(raw.flownav_agents_hold_on_link, *pack_ids(ids), flag(held, "held"))

    def get(self, id: int) -> AgentInfo:
        agent, progress = new(raw.flownav_agent), raw.flownav_agent_progress()
        with self._handle:
            self._handle.call(raw.flownav_agent_get, id, agent, progress)
            crossing = self._handle.get(LinkCrossing, raw.flownav_agent_get_crossing, id)
            target, how = ctypes.c_uint64(), new(raw.flownav_order_options)
            goals = self._handle.get_list(Goal, raw.flownav_agent_get_order, id, target, how)
        options = read(Agent, agent)
        order = Order(goals, target.value, read(OrderOptions, how)) if goals or target else None
        return AgentInfo(options, options.position, read(Vec2, progress.velocity),
                         AgentState(progress.state), bool(progress.holding), progress.queued, order,
                         crossing if crossing.link else None)

    def read(self, *, blend: float = 1) -> AgentArrays:
        """Every agent. For drawing, a `blend` of 0 gives positions from before the last tick."""
        with self._handle as world:
            return self._reader.read(world, real(blend, "blend"))

    def events(self) -> list[AgentEvent]:
        """What happened in the last tick."""
        with self._handle:
            count = self._handle.get(int, raw.flownav_agents_events, None, 0)
            if count == 0:
                return []
            events = (raw.flownav_agent_event * count)()
            self._handle.get(int, raw.flownav_agents_events, events, count)
            obstacles = self._handle.get_list(int, raw.flownav_agents_event_obstacles)
            links = self._handle.get_list(int, raw.flownav_agents_event_links)
        return [AgentEvent(AgentEventType(event.type), event.agent, event.user, obstacle, link)
                for event, obstacle, link in zip(events, obstacles, links)]

    def in_circle(self, center: Vec2Like, radius: float,
                  groups: GroupsLike = Groups()) -> list[int]:
        """The active agents whose discs touch the circle and that interact with `groups`."""
        return self._handle.get_list(int, raw.flownav_agents_in_circle, center, radius, groups)

    def in_box(self, box: BoxLike, groups: GroupsLike = Groups()) -> list[int]:
        """The same for a box, which is any two opposite corners."""
        return self._handle.get_list(int, raw.flownav_agents_in_box, box, groups)

    def nearest(self, ids: Ids, radius: float, *, teams: Iterable[int] | None = None,
                needs_line: Line = Line.NONE, only_visible: bool = False) -> Array[int]:
        """For each of `ids`, the nearest other agent within `radius`, edge to edge, or 0.

        They look among `teams`, or among all teams but their own.
        """
        options = fill(raw.flownav_nearest_options, needs_line=needs_line,
                       only_visible=flag(only_visible, "only_visible"), has_teams=teams is not None)
        if teams is not None:
            options.teams, options.team_count = pack(ctypes.c_uint32, int, teams, "teams")
        packed, count = pack_ids(ids)
        found = new_array(int, "Q", count)
        self._handle.call(raw.flownav_agents_nearest, packed, count, radius, options, found)
        return found

    def free_spots(self, position: Vec2Like, radius: float, count: int, *,
                   profile: int = 0) -> list[Vec2]:
        """Up to `count` places where an agent of `radius` has room, nearest first by walking."""
        return self._handle.get_list(Vec2, raw.flownav_agents_free_spots, position,
                                     (profile, radius), count)
