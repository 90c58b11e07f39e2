"""Reading every agent. A game does so each frame, so this path is kept short."""
import ctypes
import sys
from functools import cached_property
from typing import Any

from . import raw
from ._arrays import Array, array_in
from ._basics import AgentState, Vec2
from ._codecs import new
from ._errors import last_error

__all__ = ["AgentArrays"]

# All the arrays lie in one block. Each starts at this many bytes for each agent that it can hold.
_STARTS = {"ids": 0, "positions": 8, "velocities": 16, "headings": 24, "users": 32, "states": 40,
           "active": 44}
_BYTES_PER_AGENT = 48


class AgentArrays:
    """What Agents.read gives: an entry for each agent, in the same order in every array."""

    def __init__(self, memory: bytearray, count: int) -> None:
        self._memory, self._count = memory, count

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> tuple[Any, ...]:
        return AgentArrays, (self._memory.copy(), self._count)

    def _array(self, name: str, item: Any, code: str) -> Array[Any]:
        start = len(self._memory) // _BYTES_PER_AGENT * _STARTS[name]
        return array_in(self._memory, start, item, code, self._count)

    @cached_property
    def ids(self) -> Array[int]:
        return self._array("ids", int, "Q")

    @cached_property
    def positions(self) -> Array[Vec2]:
        return self._array("positions", Vec2, "f")

    @cached_property
    def velocities(self) -> Array[Vec2]:
        return self._array("velocities", Vec2, "f")

    @cached_property
    def headings(self) -> Array[Vec2]:
        return self._array("headings", Vec2, "f")

    @cached_property
    def users(self) -> Array[int]:
        return self._array("users", int, "Q")

    @cached_property
    def states(self) -> Array[AgentState]:
        return self._array("states", AgentState, "I")

    @cached_property
    def active(self) -> Array[bool]:
        return self._array("active", bool, "I")


class _Block:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.memory = bytearray(capacity * _BYTES_PER_AGENT)
        self.c = new(raw.flownav_agent_arrays)
        address = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        for name, start in _STARTS.items():
            pointer_type = type(getattr(self.c, name))
            setattr(self.c, name, ctypes.cast(address + capacity * start, pointer_type))

    def references(self) -> int:
        """Every array holds one to the memory, and every view, NumPy's too, holds its array."""
        return sys.getrefcount(self.memory)


_UNSHARED = _Block(1).references()


class AgentReader:
    """New memory costs as much as the read itself, so it reuses what nothing else refers to. It
    keeps two blocks, since a loop still holds the last result while it asks for the next."""

    def __init__(self) -> None:
        self._blocks: list[_Block] = []
        self._count = ctypes.c_uint32()

    def _free_block(self, needed: int) -> _Block:
        for block in self._blocks:
            if block.capacity >= needed and block.references() == _UNSHARED:
                return block
        self._blocks = [_Block(needed + needed // 8 + 1), *self._blocks[:1]]
        return self._blocks[0]

    def read(self, world: Any, blend: float) -> AgentArrays:
        result = raw.FLOWNAV_BUFFER_TOO_SMALL
        while result == raw.FLOWNAV_BUFFER_TOO_SMALL:
            block = self._free_block(self._count.value)
            block.c.blend = blend
            result = raw.flownav_agents_read(world, block.c, block.capacity, self._count)
        if result:
            raise last_error(result)
        return AgentArrays(block.memory, self._count.value)
