"""Checks of single arguments. ctypes alone would wrap a large integer, and cut text at a null."""
import operator
import os
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ._basics import Box, Vec2
from ._errors import InvalidArgumentError

T = TypeVar("T")

# These can be iterated over, but never hold coordinates or values in an order.
NO_SEQUENCES = (str, bytes, bytearray, dict)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def expect(kind: type[T], value: object, name: str) -> T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)
    return value


def real(value: Any, name: str) -> float:
    if type(value) is float:
        return value
    if not hasattr(type(value), "__float__"):
        raise wrong_type(name, "a number", value)
    try:
        return float(value)
    except OverflowError:
        raise InvalidArgumentError(f"{name} is too large") from None


def integer_check(low: int, high: int) -> Callable[[Any, str], int]:
    def check(value: Any, name: str) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            raise wrong_type(name, "an integer", value) from None
        if not low <= number <= high:
            bound = f"at least {low}" if number < low else f"at most {high}"
            raise InvalidArgumentError(f"{name} is {number}, but must be {bound}")
        return number
    return check


def flag(value: Any, name: str) -> bool:
    # NumPy's bool is no int, but equals one.
    if value not in (False, True):
        raise wrong_type(name, "a bool", value)
    return bool(value)


def encode(value: Any, name: str) -> bytes:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise wrong_type(name, "a str", value)
    if "\0" in text:
        raise InvalidArgumentError(f"{name} holds a null character")
    # As with os.fsencode, bytes that were not UTF-8 go back as they came.
    return text.encode(errors="surrogateescape")


def decode(text: bytes | None) -> str:
    return (text or b"").decode(errors="surrogateescape")


def as_list(values: Any, name: str, wanted: str = "a sequence") -> list[Any]:
    if not isinstance(values, NO_SEQUENCES):
        try:
            items = iter(values)
        except TypeError:
            pass
        else:
            return list(items)
    raise wrong_type(name, wanted, values)


def as_tuple(kind: type[T], value: Any, name: str) -> T:
    """Any sequence of the right length, as one of the named tuples."""
    made: Any = kind
    if type(value) is kind and made is not Box:
        return value
    if type(value) is not tuple or len(value) != len(made._fields):
        wanted = f"({', '.join(made._fields)})"
        if isinstance(value, (set, frozenset)):
            raise wrong_type(name, wanted, value)
        value = as_list(value, name, wanted)
        if len(value) != len(made._fields):
            raise TypeError(f"{name} must be {wanted}, but its length is {len(value)}")
    if made is Box:
        value = [as_tuple(Vec2, corner, f"each corner of {name}") for corner in value]
    result: T = made._make(value)
    return result


class Reusable:
    """A base for frozen dataclasses. A generator in a field would be empty at its second use."""

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if isinstance(value, Iterator):
                vars(self)[name] = list(value)
