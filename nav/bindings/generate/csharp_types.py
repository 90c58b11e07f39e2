"""How C's names, types and comments are spelt in C#."""
import re
import textwrap
from collections.abc import Iterable
from html import escape
from typing import Optional

from api_model import Api, Struct, Type
from api_names import camel, pascal

# C's own name would clash with one of .NET, Unity or Godot, or says too little without its prefix.
RENAMED = {
    "flownav_barrier": "BodyBarrier", "flownav_body": "KinematicBody",
    "flownav_collider": "Collider3d", "flownav_file": "MapFile", "flownav_grid": "GridGeometry",
    "flownav_groups": "CollisionGroups", "flownav_material": "MaterialOverride",
    "flownav_physics": "ExportedPhysics", "flownav_projection": "IsometricProjection",
    "flownav_property": "ObstacleProperty", "flownav_quaternion": "Quat", "flownav_ray": "RayQuery",
    "flownav_rect": "CellRect", "flownav_sample": "FlowSample", "flownav_view": "ProfileView",
    "feature": "Features", "group": "CollisionGroup", "line": "NeededLine", "result": "ResultCode",
}
# The hand-written layer has its own forms of these.
RAW_ONLY = {"flownav_agent_arrays", "flownav_agent_event"}

SCALARS = {"char": "byte", "uint8_t": "byte", "int32_t": "int", "uint32_t": "uint",
           "int64_t": "long", "uint64_t": "ulong", "float": "float"}
KEYWORDS = {"base", "class", "default", "event", "fixed", "in", "object", "out", "params", "ref"}


def type_name(name: str) -> str:
    return RENAMED.get(name, pascal(name))


def identifier(name: str) -> str:
    return "@" * (name in KEYWORDS) + name


def local(name: str) -> str:
    return identifier(camel(name))


def is_plain(api: Api, struct: Struct) -> bool:
    """Whether it is only numbers, so that one C# struct serves the raw layer and the public one."""
    return not (struct.is_handle or struct.init or struct.name in RAW_ONLY) and all(
        not member.type.pointers and not is_marshalled(api, member.type)
        for member in struct.members)


def is_marshalled(api: Api, of: Type) -> bool:
    """Whether it is, or points to, a struct that has a public form besides its raw one."""
    if of.kind != "struct":
        return False
    struct = api.structs[of.name]
    return not (struct.is_handle or struct.name in RAW_ONLY or is_plain(api, struct))


def raw_type(api: Api, of: Type, enum: Optional[str] = None) -> str:
    if of.kind == "callback":
        callback = api.callbacks[of.name]
        types = [*(parameter.type for parameter in callback.parameters), callback.result]
        return f"delegate* unmanaged[Cdecl]<{', '.join(raw_type(api, each) for each in types)}>"
    if enum or of.name == "flownav_result":
        name = type_name(enum or "result")
    elif of.name.endswith("_id") or (of.kind == "struct" and is_plain(api, api.structs[of.name])):
        name = type_name(of.name)
    else:
        name = SCALARS[of.scalar] if of.scalar else of.name
    return name + "*" * of.pointers


def public_type(api: Api, of: Type, enum: Optional[str] = None) -> str:
    """The type of one value, whatever pointers lead to it. C# counts and indexes with `int`."""
    if of.kind == "struct":
        return type_name(of.name)
    special = {"char": "string", "flownav_bool": "bool", "uint32_t": "int"}
    return special[of.name] if of.name in special and not enum else raw_type(
        api, of, enum).rstrip("*")


def to_raw(api: Api, of: Type, enum: Optional[str], value: str) -> str:
    if is_marshalled(api, of):
        return f"{value}.ToC()"
    forms = {"string": f"Arena.Text({value})", "bool": f"{value} ? 1u : 0u"}
    if of.name == "uint32_t" and not enum:
        return f"(uint){value}"
    return forms.get(public_type(api, of, enum), value)


def from_raw(api: Api, of: Type, enum: Optional[str], value: str) -> str:
    if is_marshalled(api, of):
        return f"{type_name(of.name)}.FromC({value})"
    forms = {"string": f"Lent.Text({value})", "bool": f"{value} != 0"}
    if of.name == "uint32_t" and not enum:
        return f"(int){value}"
    return forms.get(public_type(api, of, enum), value)


def array_to_raw(api: Api, of: Type, items: str) -> str:
    """A pointer to a copy of an array or a span, which lasts until the end of the call."""
    if is_marshalled(api, of):
        return f"{type_name(of.name)}.ToC({items})"
    if of.name == "char":
        return f"Arena.Texts({items})"
    return f"({raw_type(api, of)})Arena.Copy<{public_type(api, of)}>({items})"


def array_from_raw(api: Api, of: Type, pointer: str, count: str) -> str:
    if is_marshalled(api, of):
        return f"{type_name(of.name)}.FromC({pointer}, {count})"
    if of.name == "char":
        return f"Lent.Texts({pointer}, {count})"
    return f"Lent.Array<{public_type(api, of)}>({pointer}, {count})"


def summary(text: str) -> list[str]:
    marked = re.sub(r"`(.*?)`", r"<c>\1</c>", escape(text, quote=False))
    lines = textwrap.wrap(f"<summary>{marked}</summary>", 88, break_on_hyphens=False)
    return [f"/// {line}" for line in lines] if text else []


def public_summary(comment: str, of: str = "") -> list[str]:
    """A comment of the header, without the sentences that are about C alone."""
    sentences = re.split(r"(?<=\.) ", comment)
    text = " ".join(sentence for sentence in sentences
                    if not re.search(r"(?i)flownav_|\bnull\b|\blasts? until|C\+\+", sentence))
    if of == "bool":
        text = re.sub(r"\b0\b", "false", re.sub(r"\b1\b", "true", text))
    return summary(re.sub(r"`(\w+)`", lambda match: f"`{pascal(match[1])}`", text))


def block(head: str, body: Iterable[str]) -> list[str]:
    return [head, "{", *(f"    {line}" if line else "" for line in body), "}"]


def spaced(parts: Iterable[list[str]]) -> list[str]:
    return [line for part in parts for line in ("", *part)][1:]
