"""Checked calls of the C API, and the handles that they are made on."""
import ctypes
import functools
import threading
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

from . import raw
from ._arrays import Array
from ._basics import Rect, RectLike, Vec2Like
from ._checks import as_list, as_tuple
from ._codecs import INTEGERS, TUPLES, codec, new, pack
from ._errors import InvalidArgumentError, InvalidHandleError, OutOfRangeError, last_error

T = TypeVar("T")
R = TypeVar("R", bound="Resource")

# Text that is left out. None from a caller is an error.
NULL = object()

Ids = int | Iterable[int]
Points = Iterable[Vec2Like]


def pack_ids(ids: Ids, name: str = "ids") -> tuple[Any, int]:
    return pack(ctypes.c_uint64, int, ids if isinstance(ids, Iterable) else [ids], name)


def pack_points(points: Points, name: str = "points") -> tuple[Any, int]:
    return pack(raw.flownav_vec2, None, points, name)


def pack_values(kind: Any, values: Any, name: str) -> tuple[Any, int]:
    """One value of a dataclass, or a sequence of them."""
    if isinstance(values, kind):
        values = [values]
    wanted = f"one {kind.__name__} or a sequence of them"
    return pack(kind._struct, kind, as_list(values, name, wanted), name)


def address(array: Array[Any], pointer_type: Any) -> Any:
    """A pointer that does not keep `array` alive. ctypes.cast would tie it into a cycle."""
    return ctypes.cast(ctypes.addressof(array), pointer_type)  # type: ignore[arg-type]


def _converter(name: str, ctype: Any) -> Callable[[Any], Any]:
    if ctype in INTEGERS or ctype in TUPLES or ctype in (ctypes.c_float, ctypes.c_char_p):
        write = codec(ctype).write
        return lambda value: None if value is NULL else write(value, name)
    return lambda value: address(value, ctype) if isinstance(value, Array) else value


@functools.cache
def _converters(function_name: str) -> list[Callable[[Any], Any]]:
    return [_converter(*each) for each in getattr(raw, function_name).parameters.items()]


def attempt(function: Any, *arguments: Any) -> int:
    """Checks and converts numbers, text and tuples. Other arguments must be C's already."""
    pairs = zip(_converters(function.__name__), arguments, strict=True)
    result: int = function(*[convert(argument) for convert, argument in pairs])
    return result


def call(function: Any, *arguments: Any) -> None:
    if result := attempt(function, *arguments):
        raise last_error(result)


def read(kind: type[T], output: Any) -> T:
    """The value that a call has written to `output`."""
    source = output if isinstance(output, ctypes.Structure) else output.value
    value: T = codec(type(output), kind).read(source)
    return value


def get(kind: type[T], function: Any, *arguments: Any) -> T:
    """Calls a function whose last parameter is its result."""
    output = new(function.argtypes[-1]._type_)
    call(function, *arguments, output)
    return read(kind, output)


def get_list(kind: type[T], function: Any, *arguments: Any) -> list[T]:
    """Calls a function whose last parameters are an array, its capacity and a count."""
    element, count = function.argtypes[-3]._type_, ctypes.c_uint32(64)
    result = raw.FLOWNAV_BUFFER_TOO_SMALL
    while result == raw.FLOWNAV_BUFFER_TOO_SMALL:
        items = (element * count.value)()
        result = attempt(function, *arguments, items, len(items), count)
    if result:
        raise last_error(result)
    found: list[T] = items[:count.value]
    return found if kind is int else list(map(codec(element, kind).read, found))


class Handle:
    """A C handle. `with handle as c` gives it, and keeps other threads out of its world.

    The library's own turns last for one call. This lock also covers the copying of what a call
    lends, and answers that take several calls.
    """

    def __init__(self, c: Any, destroy: Any, world: "Handle | None" = None) -> None:
        self.c, self.world, self._destroy = c, world, destroy
        self._lock: threading.RLock = world._lock if world else threading.RLock()
        self._open = True

    @property
    def closed(self) -> bool:
        return not (self._open and (self.world or self)._open)

    def __enter__(self) -> Any:
        self._lock.acquire()
        if self.closed:
            self._lock.release()
            owner = self if self.world is None or not self.world.closed else self.world
            name = type(owner.c).__name__.removeprefix("flownav_").replace("_", " ")
            raise InvalidHandleError(f"the {name} is closed")
        return self.c

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._release()

    def _release(self) -> None:
        if not self.closed:
            self._open = False
            self._destroy(self.c)

    def __del__(self) -> None:
        # The cells of a tile layer go with it, and no hash may depend on the garbage collector.
        if type(self.c).__name__ != "flownav_tile_layer":
            self._release()

    def __reduce__(self) -> NoReturn:
        raise TypeError("only a whole World can be pickled or copied")

    def call(self, function: Any, *arguments: Any) -> None:
        with self as c:
            call(function, c, *arguments)

    def get(self, kind: type[T], function: Any, *arguments: Any) -> T:
        with self as c:
            return get(kind, function, c, *arguments)

    def get_list(self, kind: type[T], function: Any, *arguments: Any) -> list[T]:
        with self as c:
            return get_list(kind, function, c, *arguments)

    def create(self, function: Any, destroy: Any, *arguments: Any) -> "Handle":
        """Calls a function whose last parameter is a new handle that this world owns."""
        made = function.argtypes[-1]._type_()
        self.call(function, *arguments, made)
        return Handle(made, destroy, self)

    def area(self, rect: RectLike | None) -> Rect:
        """`rect`, or the whole grid. It is checked here, before any array is made to its size."""
        grid = raw.flownav_grid()
        (self.world or self).call(raw.flownav_world_grid, grid)
        if rect is None:
            return Rect(0, 0, grid.columns, grid.rows)
        area = read(Rect, codec(raw.flownav_rect).write(as_tuple(Rect, rect, "rect"), "rect"))
        x, y, columns, rows = area
        if columns < 0 or rows < 0:
            raise InvalidArgumentError(f"{area} has a negative size")
        if not (0 <= x <= grid.columns - columns and 0 <= y <= grid.rows - rows):
            raise OutOfRangeError(f"{area} is not on the {grid.columns}x{grid.rows} grid")
        return area


class Part:
    """Some of the calls on a handle. It keeps the handle, and so its world, alive."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle


class Resource(Part):
    """Holds memory in the library until it is closed, or collected. `with` closes it."""

    @property
    def handle(self) -> Any:
        """What the functions of `flownav.raw` take."""
        return type(self._handle.c)(self._handle.c.handle)

    @property
    def closed(self) -> bool:
        return self._handle.closed

    def close(self) -> None:
        """Waits for any call that another thread is making. Closing twice does nothing."""
        self._handle.close()

    def __enter__(self: R) -> R:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
