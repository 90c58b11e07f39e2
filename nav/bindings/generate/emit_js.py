"""Writes the raw layer of the npm package: its types, and the tables that say how to marshal them.

JavaScript has no pointers, so each parameter gets a role from the header's conventions. A function
then takes its inputs as values and lists, and returns its outputs.
"""
import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Optional

from api_model import WASM32, Api, Enum, Function, Member, Parameter, Struct, Type
from api_names import camel, pascal

NOTICE = "// Generated from flownav_c.h by nav/bindings/generate/generate.py. Do not edit.\n"

# These are also taken as an array of their members, all of which must be given.
TUPLES = {"flownav_vec2", "flownav_vec3", "flownav_quaternion", "flownav_cell", "flownav_rect",
          "flownav_box"}
# Outputs that are one value, though their function has a `count`.
SINGLE_OUTPUTS = {"ready", "cuts_off", "exported"}
# The layer calls these itself.
INTERNAL = {"flownav_last_error", "flownav_result_name", "flownav_agents_read"}
# The starts of the members that are left at their defaults. The module has one thread.
UNSHOWN = ("struct_size", "reserved", "parallel_")
# What values.ts declares by hand, for a struct as an input.
INPUT_TYPES = {"flownav_paint": "Paint"}

SCALARS = {"float": "f32", "uint8_t": "u8", "int32_t": "i32", "uint32_t": "u32", "int64_t": "i64",
           "uint64_t": "u64"}
# The type of a list as an input and as an output, where that is not a plain array.
LISTS = {"f32": ("Numbers", "Float32Array"), "u8": ("Numbers", "Uint8Array"),
         "u32": ("Numbers", "Uint32Array"), "id": ("Numbers", "Float64Array"),
         "bool": ("Numbers", "Uint8Array"), "bytes": ("Bytes", "Uint8Array"),
         "flownav_vec2": ("Points<Vec2Init>", "Float32Array"),
         "flownav_vec3": ("Points<Vec3Init>", "Float32Array"), "flownav_sample": ("", "Samples")}
INPUT, OUTPUT = 0, 1


class Value(NamedTuple):
    """A member or a parameter as JavaScript sees it."""
    name: str
    codec: str  # The name by which codecs.ts finds it.
    many: bool


def value_of(api: Api, name: str, of: Type, many: bool, enum: Optional[str] = None) -> Value:
    if of.name == "char":
        return Value(camel(name), "text", of.pointers == 2)
    if of.kind == "struct":
        codec = "handle" if api.structs[of.name].is_handle else of.name
    elif enum and not api.enums[enum].flags:
        codec = enum
    elif name == "bytes" and of.pointers:
        codec = "bytes"
    elif of.name == "flownav_bool" or of.name.endswith("_id"):
        codec = of.name.rpartition("_")[2]
    elif of.scalar == "uint64_t" and name.endswith(("user", "hash")):
        codec = "bits"  # Only these use all 64, and so need a bigint.
    else:
        codec = SCALARS[of.scalar]
    return Value(camel(name), codec, many)


def shown_members(api: Api, struct: Struct) -> Iterator[tuple[Member, Value]]:
    hidden = {name for member in struct.members
              for name in (struct.count_of(member), struct.flag_of(member))}
    for member in struct.members:
        if member.name not in hidden and not member.name.startswith(UNSHOWN):
            many = member.type.pointers > 0
            yield member, value_of(api, member.name, member.type, many, member.enum)


def case_names(enum: Enum) -> list[str]:
    return [camel(constant.name.removeprefix(enum.prefix)) for constant in enum.constants]


def variants_of(api: Api, struct: Struct) -> dict[str, list[str]]:
    """The members that each `type` reads: those named beside it, and those named beside none."""
    members = [member for member, _ in shown_members(api, struct)]
    if members[0].name != "type" or not members[0].enum:
        return {}
    enum = api.enums[members[0].enum]
    named = [set(re.findall(r"\w+", constant.comment)) for constant in enum.constants]
    return {case: [camel(member.name) for member in members
                   if member.name in words or member.name not in set().union(*named)]
            for case, words in zip(case_names(enum), named)}


def is_count(parameter: Optional[Parameter]) -> bool:
    return bool(parameter and not parameter.type.pointers
                and re.fullmatch(r"(\w+_)?count|size", parameter.name))


def roles_of(api: Api, function: Function) -> list[tuple[str, Value]]:
    """The roles are described in nav/bindings/js/src/layouts.ts."""
    parameters = function.parameters
    names = [parameter.name for parameter in parameters]
    roles: list[tuple[str, Value]] = []
    for parameter, after in zip(parameters, [*parameters[1:], None]):
        name, of = parameter.name, parameter.type
        before = roles[-1][0] if roles else ""
        struct = api.structs.get(of.name)
        plural = name.endswith("s") and not (struct and struct.init)
        if name == "capacity":
            role = "capacity"
        elif before == "capacity":
            role = "length"
        elif is_count(parameter):
            role = "counted" if before in ("list", "changed") else "count"
        elif not of.pointers or of.is_text:
            role = "value"
        elif "capacity" in names[len(roles):] and plural:
            role = "outList"
        elif of.const:
            role = "list" if is_count(after) or plural else "pointer"
        elif is_count(after) and struct and struct.init:
            role = "changed"
        elif any(is_count(other) and other.name == "count" for other in parameters) and not (
                name in SINGLE_OUTPUTS or (struct and struct.is_handle)
                or "capacity" in names):
            role = "outArray"
        else:
            role = "out"
        many = role in ("list", "changed", "outList", "outArray")
        roles.append((role, value_of(api, name, of, many)))
    return roles


def is_input(role: str) -> bool:
    return role in ("value", "pointer", "list", "changed", "count")


def is_output(role: str) -> bool:
    return role.startswith("out") or role == "changed"


def comment(text: str, indent: str = "") -> str:
    lines = textwrap.wrap(text, 93 - len(indent))
    if len(lines) < 2:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return f"{indent}/**\n" + "".join(f"{indent} * {line}\n" for line in lines) + f"{indent} */\n"


def literal(value: object) -> str:
    return re.sub(r'"(\w+)":', r"\1:", json.dumps(value))


class Emitter:
    def __init__(self, api: Api) -> None:
        self.api = api
        inits = {struct.init for struct in api.structs.values()}
        self.calls = {name: roles_of(api, function) for name, function in api.functions.items()
                      if name not in inits | INTERNAL}
        self.structs = [
            self.reached(value for roles in self.calls.values() for role, value in roles
                         if goes(role)) for goes in (is_input, is_output)]

    def reached(self, values: Iterable[Value]) -> set[str]:
        """The structs that these values are, or hold."""
        found: set[str] = set()
        waiting = [value.codec for value in values]
        while waiting:
            name = waiting.pop()
            if name in self.api.structs and name not in found:
                found.add(name)
                waiting += [value.codec
                            for _, value in shown_members(self.api, self.api.structs[name])]
        return found

    def type_of(self, value: Value, way: int) -> str:
        codec = value.codec
        if value.many and codec in LISTS:
            return LISTS[codec][way]
        if value.many:
            one = self.type_of(value._replace(many=False), way)
            return (f"Iterable<{one}>", f"{one}[]")[way]
        if codec in self.api.structs:
            both = way == INPUT and codec in self.structs[OUTPUT]
            return INPUT_TYPES.get(codec, pascal(codec) + "Init" * both)
        if codec in self.api.enums:
            return pascal(codec)
        bits = ("bigint | number", "bigint")[way]
        return {"text": "string", "bool": "boolean", "handle": "bigint", "bits": bits}.get(
            codec, "number")

    def declare_struct(self, struct: Struct, way: int) -> str:
        name = self.type_of(Value("", struct.name, False), way)
        whole = way == OUTPUT or struct.name in TUPLES
        lines, elements = {}, []
        for member, value in shown_members(self.api, struct):
            kind = self.type_of(value, way) + " | null" * bool(struct.flag_of(member))
            note = comment(member.comment, "  ")
            lines[value.name] = f"{note}  {value.name}{'?' * (not whole)}: {kind};\n"
            elements.append(f"{value.name}: {kind}")
        forms = [f'{{\n  type: "{case}";\n' + "".join(lines[member] for member in members[1:]) + "}"
                 for case, members in variants_of(self.api, struct).items()]
        forms = forms or ["{\n" + "".join(lines.values()) + "}"]
        if way == INPUT and struct.name in TUPLES:
            forms.append(f"readonly [{', '.join(elements)}]")
        if way == INPUT and struct.name == "flownav_goal":
            forms.append("Vec2Init")
        return f"{comment(struct.comment)}export type {name} = {' | '.join(forms)};\n"

    def declare_call(self, function: Function) -> str:
        roles = self.calls[function.name]
        inputs = [f"{value.name}: {self.type_of(value, INPUT)}"
                  + " | null" * (role == "pointer" or (value.codec == "text" and not value.many))
                  for role, value in roles if is_input(role)]
        outputs = {value.name: self.type_of(value, OUTPUT) for role, value in roles
                   if is_output(role)}
        if function.result.name != "flownav_result":
            outputs = {"": "string" if function.result.is_text else "number"}
        result = next(iter(outputs.values()), "void")
        if len(outputs) > 1:
            result = "{ " + "; ".join(f"{name}: {kind}" for name, kind in outputs.items()) + " }"
        return (f"{comment(function.comment, '  ')}"
                f"  {function.name}({', '.join(inputs)}): {result};\n")

    def types(self) -> str:
        parts = [NOTICE + "import type { Bytes, Numbers, Paint, Points, Samples } "
                 'from "../values.js";\n']
        for enum in self.api.enums.values():
            if not enum.flags:
                cases = " | ".join(map(json.dumps, case_names(enum)))
                parts.append(f"export type {pascal(enum.name)} = {cases};\n")
        parts += [self.declare_struct(struct, way) for name, struct in self.api.structs.items()
                  for way in (OUTPUT, INPUT)
                  if name in self.structs[way] and name not in INPUT_TYPES]
        calls = "".join(self.declare_call(self.api.functions[name]) for name in self.calls)
        parts.append("/** The functions of the C API. They return their outputs, and throw their "
                     f"errors. */\nexport interface Raw {{\n{calls}}}\n")
        return "\n".join(parts)

    def struct_row(self, struct: Struct) -> str:
        layout = struct.layouts[WASM32]
        text = f"  {struct.name}: {{\n    size: {layout.size},\n"
        extras = {"init": struct.init, "tuple": struct.name in TUPLES,
                  "variants": variants_of(self.api, struct)}
        text += "".join(f"    {key}: {literal(extra)},\n" for key, extra in extras.items() if extra)
        text += "    members: {\n"
        for member, value in shown_members(self.api, struct):
            row: dict[str, object] = {"at": layout.offsets[member.name], "codec": value.codec}
            for key, name in ("count", struct.count_of(member)), ("flag", struct.flag_of(member)):
                if name:
                    row[key] = layout.offsets[name]
            text += f"      {value.name}: {literal(row)},\n"
        return text + "    },\n  },\n"

    def tables(self) -> str:
        text = NOTICE + 'import type { Parameter, StructLayout } from "../layouts.js";\n\n'
        enums = ""
        for enum in self.api.enums.values():
            values = [constant.value for constant in enum.constants]
            if enum.flags:
                bits = literal(dict(zip(case_names(enum), values)))
                text += f"export const {pascal(enum.name)} = Object.freeze({bits} as const);\n"
            elif values == list(range(len(values))):
                enums += f"  {enum.name}: Object.freeze({literal(case_names(enum))} as const),\n"
            else:
                raise ValueError(f"{enum.name} must count from 0, or be listed in FLAG_ENUMS")
        for name, define in self.api.defines.items():
            text += f"export const {name.removeprefix('FLOWNAV_')} = {define.value};\n"
        text += f"\nexport const enums = {{\n{enums}}};\n"
        text += "\nexport const structs: Record<string, StructLayout> = {\n"
        text += "".join(self.struct_row(struct) for name, struct in self.api.structs.items()
                        if not struct.is_handle and name != "flownav_agent_arrays")
        text += "};\n\nexport const calls: Record<string, Parameter[]> = {\n"
        for name, roles in self.calls.items():
            result = self.api.functions[name].result
            row = [[role, value.name, value.codec] for role, value in roles]
            if result.name != "flownav_result":
                row.append(["returned", "", value_of(self.api, "result", result, False).codec])
            text += f"  {name}: {literal(row)},\n"
        arrays = self.api.structs["flownav_agent_arrays"].layouts[WASM32]
        offsets = literal({"size": arrays.size, **arrays.offsets})
        return text + f"}};\n\nexport const agentArrays = {offsets};\n"


def emit(api: Api) -> dict[str, str]:
    emitter = Emitter(api)
    folder = "nav/bindings/js/src/generated"
    exports = "".join(f"_{name}\n" for name in ["malloc", "free", *api.functions])
    return {f"{folder}/types.ts": emitter.types(), f"{folder}/tables.ts": emitter.tables(),
            f"{folder}/exports.txt": "#" + NOTICE.removeprefix("//") + exports}
