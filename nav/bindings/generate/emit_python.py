"""Writes the mechanical part of the Python package: the raw layer, enums and plain values.

A value's class only lists its members and their types. flownav/_codecs.py matches those to the C
struct by name.
"""
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from api_model import Api, Enum, Member, Struct
from api_names import pascal, snake
from python_raw import raw_module
from python_text import bracketed, docstring, identifier, module

PACKAGE = "nav/bindings/python/flownav"

# Named tuples, in whose place any sequence will do, with the type of that sequence's items.
TUPLES = {"vec2": "float", "vec3": "float", "quaternion": "float", "cell": "int", "rect": "int",
          "groups": "int", "box": "Vec2Like", "mover": "float"}
# Structs that the package writes by hand, or takes as keyword arguments.
LEFT_OUT = {"shape", "shape_part", "collider_shape", "collider_part", "edit", "paint", "tile_paint",
            "goal", "property", "file", "world_options", "field_options", "nearest_options", "view",
            "sample", "sample_link", "agent_arrays", "agent_progress", "agent_event", "exported",
            "scene_report", "tile_classes"}
# Enums whose constants are classes in Python, or members of one.
LEFT_OUT_ENUMS = {"FLOWNAV_SHAPE_", "FLOWNAV_COLLIDER_", "FLOWNAV_EDIT_", "FLOWNAV_PAINT_",
                  "FLOWNAV_GOAL_"}
# The members that have no default, and may be passed by position.
REQUIRED = {"agent": ["position"], "obstacle": ["position", "shape"], "body": ["position"],
            "sensor": ["position", "shape"], "collider": ["position", "shape"],
            "link": ["from", "to"], "ray": ["from", "to"], "viewer": ["position", "sight_range"],
            "map_rule": ["name"], "map_name": ["name"], "tile_rule": ["name"],
            "material": ["class_name"], "barrier": ["low", "high"],
            "grid": ["columns", "rows", "cell_size"], "projection": ["tile_width", "tile_height"]}
MAPPINGS = {"flownav_property": "str, str", "flownav_file": "str, bytes"}
# The defaults that the header gives in words.
WORDED = {"an eighth of a turn": round(math.pi / 4, 8)}


class Attribute(NamedTuple):
    name: str
    hint: str
    taken: str  # What the constructor accepts.
    kept: str  # The expression that makes the one into the other.
    default: str
    comment: str


def enum_class(enum: Enum) -> list[str]:
    lines = [f"class {pascal(enum.name)}({'IntFlag' if enum.flags else 'IntEnum'}):",
             *docstring(enum.comment)]
    for constant in enum.constants:
        lines += [f"    {constant.name.removeprefix(enum.prefix)} = {constant.value}",
                  *docstring(constant.comment)]
    return lines


def hint_of(member: Member) -> str:
    """The type of a member, or of each item if it is an array."""
    if member.enum and member.enum != "group":
        return pascal(member.enum)
    if member.type.kind == "struct":
        return pascal(member.type.name)
    return {"flownav_bool": "bool", "float": "float", "char": "str"}.get(member.type.name, "int")


def default_of(api: Api, member: Member) -> str:
    hint = hint_of(member)
    stated = re.search(r"Defaults to (\{.*?\}|[\d.]*\d|[a-z ]+)", member.comment)
    if member.type.kind == "struct":
        return f"{hint}({stated[1][1:-1] if stated else ''})"
    if member.enum and hint != "int":
        enum = api.enums[member.enum]
        return f"{hint}.{enum.constants[0].name.removeprefix(enum.prefix)}"
    if hint in ("bool", "str"):
        return '""' if hint == "str" else str(bool(stated))
    return str(WORDED.get(stated[1], stated[1])) if stated else "0"


def in_python_words(text: str, hint: str) -> str:
    """A member's comment, without what only C needs to be told."""
    text = re.sub(r"Defaults to .*?\.( |$)|The default groups\.|(These \w+ m|M)ay be null\.", "",
                  text)
    text = re.sub(r"(: a|A) FLOWNAV_\w+_ constant\.", lambda match: "." * (match[1] != "A"), text)
    text = re.sub(r"FLOWNAV_LINE_(\w+)", r"Line.\1", text)
    text = re.sub(r"flownav_world_(\w+)", r"World.\1", text)
    text = re.sub(r"flownav_agents_(\w+)", r"Agents.\1", text)
    text = re.sub(r"flownav_(\w+)", lambda match: pascal(match[1]), text)
    zero = "False" if hint == "bool" else "None" if hint.endswith("None") else "0"
    return " ".join(re.sub(r"\b0 (for|when|gives)\b", rf"{zero} \1", text).split())


def attribute_of(api: Api, struct: Struct, member: Member) -> Attribute:
    name, hint = identifier(member.name), hint_of(member)
    if name == "inactive":
        return Attribute("active", hint, hint, "active", "True",
                         "Without it, it is out of the world, as cargo is, and keeps its orders.")
    is_tuple = snake(member.type.name) in TUPLES
    taken = f"{hint}Like" if is_tuple else hint
    kept = f'as_tuple({hint}, {name}, "{name}")' if is_tuple else name
    default = default_of(api, member)
    if pair := MAPPINGS.get(member.type.name):
        hint, taken, kept, default = f"dict[{pair}]", f"Mapping[{pair}]", f"dict({name})", "{}"
    elif struct.count_of(member):
        hint, taken, default = f"list[{hint}]", f"Iterable[{taken}]", "()"
        kept = f'[as_tuple({hint_of(member)}, each, "{name}") for each in {name}]'
        kept = kept if is_tuple else f"list({name})"
    elif name == "root":
        hint = taken = "str | PathLike[str]"
    zero_is_none = hint == "float" and re.search(r"\b0 (for|gives)\b", member.comment)
    if struct.flag_of(member) or zero_is_none or name == "root":
        hint, taken, default = f"{hint} | None", f"{taken} | None", "None"
        kept = kept if kept == name else f"None if {name} is None else {kept}"
    return Attribute(name, hint, taken, kept, default, in_python_words(member.comment, hint))


def attributes_of(api: Api, struct: Struct) -> list[Attribute]:
    plumbing = {*map(struct.count_of, struct.members), *map(struct.flag_of, struct.members)}
    flags = {member.name: member.comment for member in struct.members if member.name in plumbing}
    attributes = []
    for member in struct.members:
        if member.name not in plumbing and not member.name.startswith(("struct_size", "reserved")):
            attribute = attribute_of(api, struct, member)
            # The header describes an optional member beside its flag.
            about = attribute.comment or flags.get(f"has_{member.name}", "")
            attributes.append(attribute._replace(comment=about))
    return attributes


def tuple_class(api: Api, struct: Struct) -> list[str]:
    name = pascal(struct.name)
    defaults = {"membership": "1", "filter": "ALL_GROUPS", "w": "1"}
    about = "" if name in ("Groups", "Quaternion") else struct.comment
    return [f"class {name}(NamedTuple):", *docstring(about),
            *(f"    {each.name}: {each.hint} = {defaults.get(each.name, each.default)}"
              for each in attributes_of(api, struct)),
            "", "", f"{name}Like = Iterable[{TUPLES[snake(struct.name)]}]"]


def constructor(attributes: list[Attribute], required: list[str]) -> Iterator[str]:
    by_name = {each.name: each for each in attributes}
    first = [by_name.pop(identifier(name)) for name in required]
    yield ""
    yield from bracketed("    def __init__(", [
        "self", *(f"{each.name}: {each.taken}" for each in first), "*",
        *(f"{each.name}: {each.taken} = {each.default}" for each in by_name.values())
    ], ") -> None:")
    for each in attributes:
        line = f"        self.{each.name} = {each.kept}"
        yield from [line] if len(line) <= 100 else [f"        self.{each.name} = (",
                                                    f"            {each.kept})"]


def value_class(api: Api, struct: Struct, is_input: bool) -> list[str]:
    attributes = attributes_of(api, struct)
    lines = [f"@dataclass(slots=True{', init=False' * is_input})", f"class {pascal(struct.name)}:",
             *docstring(in_python_words(struct.comment.replace(", like those below,", ""), "")),
             f"    _struct = raw.{struct.name}"]
    for each in attributes:
        lines += [f"    {each.name}: {each.hint}", *docstring(each.comment)]
    required = REQUIRED.get(snake(struct.name), [])
    return [*lines, *constructor(attributes, required)] if is_input else lines


def emit(api: Api) -> dict[str, str]:
    enums = [enum for enum in api.enums.values() if enum.prefix not in LEFT_OUT_ENUMS]
    tuples = [struct for name, struct in api.structs.items() if snake(name) in TUPLES]
    values = [struct for name, struct in api.structs.items()
              if not struct.is_handle and snake(name) not in {*TUPLES, *LEFT_OUT}]
    inputs = {parameter.type.name for function in api.functions.values()
              for parameter in function.parameters if parameter.type.const}

    defines = [f"{snake(name).upper()} = {each.value}" for name, each in api.defines.items()]
    basic_names = [*(line.split()[0] for line in defines), *(pascal(each.name) for each in enums),
                   *(pascal(each.name) + end for each in tuples for end in ("", "Like"))]
    basics = module("The constants, enums and named tuples.", [
        "from collections.abc import Iterable", "from enum import IntEnum, IntFlag",
        "from typing import NamedTuple", "",
        *bracketed("__all__ = [", (f'"{name}"' for name in basic_names), "]"), "", *defines,
    ], [*map(enum_class, enums), *(tuple_class(api, each) for each in tuples)])

    classes = [value_class(api, each, each.name in inputs or snake(each.name) in REQUIRED)
               for each in values]
    used = set(re.findall(r"\w+", re.sub(r'(?s)""".*?"""', "", "\n".join(sum(classes, [])))))
    plain = module("The values that calls take and give.", [
        "from collections.abc import Iterable, Mapping", "from dataclasses import dataclass",
        "from os import PathLike", "", "from . import raw",
        *bracketed("from ._basics import (", sorted(used.intersection(basic_names)), ")"),
        "from ._checks import as_tuple", "from ._collider_shapes import ColliderShape",
        "from ._shapes import Shape, ShapePart", "",
        *bracketed("__all__ = [", (f'"{pascal(each.name)}"' for each in values), "]"),
    ], classes)
    return {f"{PACKAGE}/raw.py": raw_module(api), f"{PACKAGE}/_basics.py": basics,
            f"{PACKAGE}/_values.py": plain}
