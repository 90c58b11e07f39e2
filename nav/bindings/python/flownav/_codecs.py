"""Converts between Python's values and C's, in both directions.

A dataclass names its struct in `_struct`, and its fields are matched to the members by name. The
C type of a member decides most of its conversion, and the field's type hint the rest. A class with
a `_type` is one alternative of its base class, and has only the members that that type reads.
"""
import ctypes
import dataclasses
import enum
import functools
import inspect
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from . import _basics, raw
from ._arrays import CODES, CTYPES, pack_numbers
from ._checks import (as_list, as_tuple, decode, encode, expect, flag, integer_check, real,
                      wrong_type)
from ._errors import InvalidArgumentError


class Codec(NamedTuple):
    write: Callable[[Any, str], Any]  # It takes the name to use in an error.
    read: Callable[[Any], Any]


class Member(NamedTuple):
    """Moves one value into a struct or out of it, along with its count or its flag."""
    put: Callable[[Any, Any, str], None]
    get: Callable[[Any], Any]


INTEGERS: dict[Any, Callable[[Any, str], int]] = {
    ctypes.c_uint8: integer_check(0, 2**8 - 1),
    ctypes.c_uint32: integer_check(0, 2**32 - 1),
    ctypes.c_uint64: integer_check(0, 2**64 - 1),
    ctypes.c_int32: integer_check(-2**31, 2**31 - 1),
    ctypes.c_int64: integer_check(-2**63, 2**63 - 1),
}
TUPLES = {getattr(raw, f"flownav_{name.lower()}"): getattr(_basics, name)
          for name in _basics.__all__ if f"{name}Like" in _basics.__all__}
# The structs that are rows of numbers, so that an array of them can be packed at once.
ROWS: dict[Any, tuple[str, int]] = {raw.flownav_vec2: ("f", 2), raw.flownav_vec3: ("f", 3),
                                    raw.flownav_cell: ("i", 2)}


@functools.cache
def _initial_bytes(ctype: Any) -> bytes:
    blank = ctype()
    if init := getattr(raw, f"{ctype.__name__}_init", None):
        init(blank, ctypes.sizeof(blank))
    return bytes(blank)


def new(ctype: Any) -> Any:
    """A C value with its defaults."""
    return ctype.from_buffer_copy(_initial_bytes(ctype))


def pointer_to(numbers: Any, ctype: Any) -> Any:
    """A pointer to an array.array, which keeps it alive."""
    return ctypes.pointer(ctype.from_buffer(numbers)) if numbers else None


def pack(ctype: Any, hint: Any, values: Any, name: str) -> tuple[Any, int]:
    """A sequence as a C array, and its count."""
    if ctype in CODES or ctype in ROWS:
        code, *row = ROWS.get(ctype) or (CODES[ctype],)
        numbers, shape = pack_numbers(values, str(code), name)
        if shape != (0,) and (not shape or list(shape[1:]) != row):
            wanted = f"(n, {row[0]})" if row else "(n,)"
            raise InvalidArgumentError(f"{name} has the shape {shape}, but must have {wanted}")
        return pointer_to(numbers, ctype), shape[0]
    write = codec(ctype, hint).write
    items = [write(each, f"{name}[{i}]") for i, each in enumerate(as_list(values, name))]
    return ((ctype * len(items))(*items) if items else None), len(items)


def pack_cells(code: str, values: Any, rect: _basics.Rect, name: str) -> tuple[Any, int]:
    """The same for a value for each cell of `rect`: in rows, or flat."""
    numbers, shape = pack_numbers(values, code, name)
    if len(shape) != 1 and shape != (rect.rows, rect.columns):
        raise InvalidArgumentError(f"{name} has the shape {shape}, but the rectangle has "
                                   f"{rect.rows} rows and {rect.columns} columns")
    return pointer_to(numbers, CTYPES[code]), len(numbers)


def _count_of(ctype: Any, array: str) -> str:
    """Arrays and counts pair up in their order."""
    arrays = [name for name, kind in ctype._fields_ if hasattr(kind, "contents")]
    counts: list[str] = [name for name, _ in ctype._fields_ if name.endswith("_count")]
    return counts[arrays.index(array)]


def _array_member(ctype: Any, name: str, hint: Any) -> Member:
    element, count = dict(ctype._fields_)[name]._type_, _count_of(ctype, name)
    arguments = typing.get_args(hint)
    is_mapping = typing.get_origin(hint) in (dict, Mapping)
    item = tuple[arguments] if is_mapping else arguments and arguments[0]  # type: ignore

    def put(target: Any, values: Any, label: str) -> None:
        if is_mapping:
            values = expect(Mapping, values, label).items()  # type: ignore[type-abstract]
        pointer, length = pack(element, item, values, label)
        setattr(target, name, pointer)
        setattr(target, count, length)

    def get(source: Any) -> Any:
        items = map(codec(element, item).read, getattr(source, name)[:getattr(source, count)])
        return dict(items) if is_mapping else list(items)

    return Member(put, get)


def _optional_member(ctype: Any, name: str, inner: Member) -> Member:
    """None is a flag of 0 if the member has a flag, and otherwise a value of 0."""
    has = f"has_{name}" if hasattr(ctype, f"has_{name}") else None

    def put(target: Any, value: Any, label: str) -> None:
        if value is None:
            return
        inner.put(target, value, label)
        if has:
            setattr(target, has, 1)
        elif getattr(target, name) == 0:
            raise InvalidArgumentError(f"{label} must be above 0, or None")

    return Member(put, lambda source: inner.get(source) if getattr(source, has or name) else None)


def _member(ctype: Any, name: str, hint: Any) -> Member:
    if name == "active" and hasattr(ctype, "inactive"):
        return Member(lambda target, on, label: setattr(target, "inactive", not flag(on, label)),
                      lambda source: not source.inactive)
    if types.NoneType in typing.get_args(hint):
        return _optional_member(ctype, name, _member(ctype, name, typing.get_args(hint)[0]))
    kind = dict(ctype._fields_)[name]
    if hasattr(kind, "contents"):
        return _array_member(ctype, name, hint)
    write, read = codec(kind, hint)
    return Member(lambda target, value, label: setattr(target, name, write(value, label)),
                  lambda source: read(getattr(source, name)))


@functools.cache
def _members(kind: Any) -> list[tuple[str, Any, Member]]:
    """The name, the default and the conversion of each field of a dataclass."""
    hints, parameters = typing.get_type_hints(kind), inspect.signature(kind).parameters
    return [(field.name, parameters[field.name].default,
             _member(kind._struct, field.name, hints[field.name]))
            for field in dataclasses.fields(kind)]


def _dataclass_codec(base: Any) -> Codec:
    alternatives = {each._type: each for each in base.__subclasses__() if hasattr(each, "_type")}
    can_grow = hasattr(base._struct, "struct_size")

    def write(value: Any, name: str) -> Any:
        kind = type(expect(base, value, name))
        if alternatives and not hasattr(kind, "_type"):
            names = ", ".join(each.__name__ for each in alternatives.values())
            raise wrong_type(name, f"one of {names}", value)
        target = new(base._struct)
        if alternatives:
            target.type = value._type
        # A subclass may add fields of the game's own.
        for field, default, member in _members(alternatives[kind._type] if alternatives else base):
            # Such a struct starts with the same defaults, and most fields keep theirs.
            if (item := getattr(value, field)) is not default or not can_grow:
                member.put(target, item, field)
        return target

    def read(source: Any) -> Any:
        kind = alternatives[source.type] if alternatives else base
        return kind(**{field: member.get(source) for field, _, member in _members(kind)})

    return Codec(write, read)


def _tuple_codec(ctype: Any, hints: Iterable[Any], kind: Any = None) -> Codec:
    """For a named tuple, or with no `kind` for an entry of a mapping."""
    members = [(name, _member(ctype, name, hint)) for (name, _), hint in zip(ctype._fields_, hints)]

    def write(value: Any, name: str) -> Any:
        target = ctype()
        for (field, member), item in zip(members, as_tuple(kind, value, name) if kind else value):
            member.put(target, item, f"{name}.{field}")
        return target

    def read(source: Any) -> Any:
        return tuple.__new__(kind or tuple, [member.get(source) for _, member in members])

    return Codec(write, read)


def _make_codec(ctype: Any, hint: Any = None) -> Codec:
    if ctype is ctypes.c_float:
        return Codec(real, float)
    if ctype is ctypes.c_char_p:
        return Codec(encode, decode)
    if hint is bool:
        return Codec(flag, bool)
    if ctype in INTEGERS:
        return Codec(INTEGERS[ctype], hint if isinstance(hint, enum.EnumMeta) else int)
    if kind := TUPLES.get(ctype):
        return _tuple_codec(ctype, typing.get_type_hints(kind).values(), kind)
    if typing.get_origin(hint) is tuple:
        return _tuple_codec(ctype, typing.get_args(hint))
    if hasattr(hint, "_write"):
        return Codec(lambda value, name: expect(hint, value, name)._write(), NotImplemented)
    return _dataclass_codec(hint)


codec: Callable[..., Codec] = functools.cache(_make_codec)


def to_c(kind: Any, value: Any, name: str) -> Any:
    """A value of one of the dataclasses, as its struct."""
    return codec(kind._struct, kind).write(value, name)


def options_to_c(kind: Any, value: Any, name: str = "options") -> Any:
    return None if value is None else to_c(kind, value, name)


def fill(ctype: Any, **members: Any) -> Any:
    """A struct with its defaults, but for some members."""
    target = new(ctype)
    for name, value in members.items():
        setattr(target, name, codec(dict(ctype._fields_)[name]).write(value, name))
    return target
