"""Bulk data: the arrays that calls give, and the packing of those that they take."""
import array
import ctypes
import enum
import functools
import itertools
import struct
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ._basics import Vec2
from ._checks import as_list, wrong_type
from ._errors import InvalidArgumentError

T = TypeVar("T")

if TYPE_CHECKING:
    _Sequence = Sequence
else:
    # The metaclasses of Sequence and of a ctypes array do not mix.
    _Sequence = Generic


class Array(_Sequence[T]):
    """A sequence that is also a buffer, so `numpy.asarray` takes it without copying.

    It keeps its memory, which neither a later call nor closing the world touches. As a buffer, an
    array of points has a last axis of 2, and one of cells is (rows, columns).
    """
    shape: tuple[int, ...]
    _code: str  # Of each number, as the struct module writes it.
    _item: Any  # The type of the innermost items.
    _has_rows: bool

    if TYPE_CHECKING:
        def __buffer__(self, flags: int, /) -> memoryview: ...

    @property
    def data(self) -> memoryview:
        """The same memory, flat. Unlike memoryview(array), it can be indexed."""
        buffer: Any = self
        return memoryview(buffer if all(self.shape) else b"").cast("B").cast(self._code)

    def __bytes__(self) -> bytes:
        return self.data.tobytes()

    def __len__(self) -> int:
        return self.shape[0]

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if isinstance(index, tuple):
            return functools.reduce(lambda part, each: part[each], index, self)
        found = ctypes.Array.__getitem__(self, index)  # type: ignore[call-overload]
        if self._has_rows:
            return found
        return Vec2(*found[:]) if self._item is Vec2 else self._item(found)

    def __iter__(self) -> Iterator[T]:
        items: Iterator[Any]
        if self._has_rows:
            items = map(self.__getitem__, range(len(self)))
        elif self._item is Vec2:
            pairs = struct.iter_unpack("2f", bytes(self))
            items = map(tuple.__new__, itertools.repeat(Vec2), pairs)
        elif isinstance(self._item, enum.EnumMeta):
            # Calling the enum for each would be far slower.
            members: list[Any] = list(self._item)
            items = map(dict(zip(members, members)).__getitem__, self.data.tolist())
        else:
            items = map(self._item, self.data.tolist())
        return items

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        return list(self).index(value, start, stop)

    def count(self, value: Any) -> int:
        return list(self).count(value)

    def tolist(self) -> list[Any]:
        rows: Any = self
        return [row.tolist() for row in rows] if self._has_rows else list(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Array, list)):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"Array([{', '.join(map(repr, self[:8]))}{', ...' * (len(self) > 8)}])"

    def __reduce__(self) -> tuple[Any, ...]:
        shape = self.shape[:-1] if self._item is Vec2 else self.shape
        return array_from_bytes, (bytes(self), self._item, self._code, *shape)


if not TYPE_CHECKING:
    Sequence.register(Array)

CTYPES: dict[str, Any] = {"B": ctypes.c_uint8, "I": ctypes.c_uint32, "Q": ctypes.c_uint64,
                          "i": ctypes.c_int32, "f": ctypes.c_float}
CODES = {ctype: code for code, ctype in CTYPES.items()}


# Before Python 3.12, a class can only be a buffer by inheriting that. The length of a ctypes array
# is a part of its type.
@functools.lru_cache(maxsize=256)
def _array_type(item: Any, code: str, *shape: int) -> Any:
    element = CTYPES[code] * 2 if item is Vec2 else CTYPES[code]
    return type("Array", (Array, ctypes.Array), {
        "_type_": _array_type(item, code, *shape[1:]) if shape[1:] else element,
        "_length_": shape[0], "_item": item, "_code": code, "_has_rows": bool(shape[1:]),
        "shape": (*shape, 2) if item is Vec2 else shape})


def new_array(item: Any, code: str, *shape: int) -> Array[Any]:
    made: Array[Any] = _array_type(item, code, *shape)()
    return made


def array_in(memory: bytearray, start: int, item: Any, code: str, *shape: int) -> Array[Any]:
    made: Array[Any] = _array_type(item, code, *shape).from_buffer(memory, start)
    return made


def array_from_bytes(data: bytes, item: Any, code: str, *shape: int) -> Array[Any]:
    made: Array[Any] = _array_type(item, code, *shape).from_buffer_copy(data)
    return made


def _read_buffer(values: Any, code: str) -> tuple[Any, tuple[int, ...]] | None:
    """The numbers of a buffer, in C's order, and its shape. None if it has no plain numbers."""
    try:
        view = memoryview(values)
    except (TypeError, ValueError):
        return None
    given = view.format.lstrip("@=" + "<>"[sys.byteorder == "big"])
    if given not in set("?bBhHiIlLqQfd") or struct.calcsize(given) != view.itemsize:
        return None
    data = view.tobytes()
    return (data if given == code else memoryview(data).cast(given)), view.shape or ()


def _read_rows(values: Any, name: str) -> tuple[list[Any], tuple[int, ...]]:
    """The same for a sequence of numbers, or of rows of them."""
    items = as_list(values, name)
    if not items or not hasattr(items[0], "__len__"):
        return items, (len(items),)
    rows = [row if type(row) is tuple else as_list(row, f"each of {name}") for row in items]
    if len(set(map(len, rows))) != 1:
        raise InvalidArgumentError(f"the items of {name} differ in length")
    return list(itertools.chain.from_iterable(rows)), (len(rows), len(rows[0]))


def pack_numbers(values: Any, code: str, name: str) -> tuple["array.array[Any]", tuple[int, ...]]:
    """A flat copy of a sequence or a buffer, and its shape. Since it is a copy, another thread
    cannot change it while the GIL is released."""
    if isinstance(values, (bytes, bytearray)) and code != "B":
        raise wrong_type(name, "a sequence of numbers", values)
    numbers, shape = _read_buffer(values, code) or _read_rows(values, name)
    try:
        return array.array(code, numbers), shape
    except TypeError as error:
        wanted = "numbers" if code == "f" else "integers"
        raise TypeError(f"{name} must hold {wanted}: {error}") from None
    except OverflowError:
        raise InvalidArgumentError(f"{name} holds a number that is out of range") from None
