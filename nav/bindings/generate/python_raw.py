"""Writes flownav.raw: all of flownav_c.h for ctypes, under its own names."""
from collections.abc import Iterable, Iterator

from api_model import Api, Constant, Function, Struct, Type
from python_text import bracketed, comment, docstring, identifier, module

SUMMARY = """All of flownav_c.h for ctypes, under its own names and rules.

Nothing here is checked: as in C, a wrong pointer or count can crash. A member named `from` is
`from_`. The `handle` of a world, or of what it owns, is what these functions take.
"""


def ctype(of: Type) -> str:
    name, pointers = of.name, of.pointers
    if name in ("char", "void") and pointers:
        name, pointers = f"_c.c_{name}_p", pointers - 1
    elif of.kind == "void":
        name = "None"
    elif name == of.scalar:
        name = "_c.c_" + name.removesuffix("_t")
    return "_c.POINTER(" * pointers + name + ")" * pointers


def constant_lines(constants: Iterable[Constant]) -> Iterator[str]:
    for constant in constants:
        yield from comment(constant.comment)
        yield f"{constant.name} = {constant.value}"


def field_lines(struct: Struct) -> list[str]:
    fields = (f'("{identifier(member.name)}", {ctype(member.type)}'
              f'{f" * {member.length}" if member.length else ""})' for member in struct.members)
    return bracketed(f"{struct.name}._fields_ = [", fields, "]")


def callback_lines(callback: Function) -> list[str]:
    types = [callback.result, *(parameter.type for parameter in callback.parameters)]
    return [*comment(callback.comment),
            *bracketed(f"{callback.name} = _c.CFUNCTYPE(", map(ctype, types), ")")]


def function_lines(function: Function) -> list[str]:
    arguments = [f'"{function.name}"', ctype(function.result),
                 *(f"{identifier(each.name)}={ctype(each.type)}" for each in function.parameters)]
    return [*comment(function.comment),
            *bracketed(f"{function.name} = _declare(", arguments, ")")]


def raw_module(api: Api) -> str:
    blocks = [
        list(constant_lines(api.defines.values())),
        *([*comment(enum.comment), *constant_lines(enum.constants)] for enum in api.enums.values()),
        [f"{each.name} = _c.c_{each.scalar.removesuffix('_t')}" for each in api.aliases.values()],
        *map(callback_lines, api.callbacks.values()),
        # The classes come before all their fields, since a struct may point to a later one.
        *([f"class {struct.name}(_c.Structure):", *(docstring(struct.comment) or ["    pass"])]
          for struct in api.structs.values()),
        [line for struct in api.structs.values() for line in field_lines(struct)],
        [line for function in api.functions.values() for line in function_lines(function)],
    ]
    return module(SUMMARY, ["import ctypes as _c", "", "from ._library import declare as _declare"],
                  blocks)
