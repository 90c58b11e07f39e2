"""Reads flownav_c.h into an Api.

The header keeps to a small part of C, and its comments are wanted as much as its declarations, so
it is read with patterns. A declaration of any other form is an error, and is never skipped.
"""
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from api_model import (NATIVE, SCALAR_SIZES, WASM32, Alias, Api, Constant, Enum, Function, Layout,
                       Member, Parameter, Struct, Type)
from api_names import ENUM_MEMBERS, ENUM_NAMES, FLAG_ENUMS, snake

TYPED_NAME = r"(const )?(?:struct )?(\w+)\b ?((?:\* ?(?:const\b ?)?)*)(.*)"


class HeaderError(Exception):
    pass


class Statement(NamedTuple):
    code: str  # On one line, without the mark that ends it.
    body: str  # What stood between its braces, with comments and line breaks.
    comment: str
    section: str


def statements(text: str, end: str) -> Iterator[Statement]:
    """Splits text at each `end` outside braces. Each part gets the comments above and beside it."""
    code = body = section = ""
    comments: list[str] = []
    inside = False
    for line in text.splitlines():
        if inside and not line.startswith("}"):
            body += line + "\n"
            continue
        words, _, comment = (part.strip() for part in line.partition("//"))
        if heading := re.fullmatch(r"-+ (.*?) -+", comment):
            section = heading[1]
        elif comment:
            comments.append(comment)
        elif not words:
            comments = []
        code = f"{code} {words}".strip()
        inside = code.endswith("{")
        if code.endswith(end) or code.startswith("#"):
            if short := re.fullmatch(r"(.*\{)(.+)(\}.*)", code):
                code, body = f"{short[1]} {short[3]}", body + short[2]
            for part in filter(None, code.split(end)):
                yield Statement(part.strip(), body, " ".join(comments), section)
            code, body, comments = "", "", []
    if code:
        raise HeaderError(f"`{code}` does not end with `{end}`")


def read_type(api: Api, declaration: str) -> tuple[Type, str]:
    """The type that a declaration starts with, and the rest of it."""
    match = re.fullmatch(TYPED_NAME, declaration.strip())
    if not match:
        raise HeaderError(f"`{declaration}` does not start with a type")
    const, name, pointers, rest = bool(match[1]), match[2], match[3].count("*"), match[4]
    if name == "void":
        return Type(name, "void", "", pointers, const), rest
    if name in SCALAR_SIZES or name in api.aliases:
        scalar = api.aliases[name].scalar if name in api.aliases else name
        return Type(name, "scalar", scalar, pointers, const, "const" in match[3]), rest
    if name in api.callbacks:
        return Type(name, "callback", "", pointers, const), rest
    if name in api.structs or (pointers and f"struct {name}" in declaration):
        return Type(name, "struct", "", pointers, const), rest
    raise HeaderError(f"`{declaration}` has the unknown type {name}")


def read_enum(statement: Statement) -> Enum:
    # The last constant has no comma.
    body = re.sub(r"(?m)^([^/\n]*= \w+) *(//.*)?$", r"\1, \2", statement.body)
    constants = []
    for entry in statements(body, ","):
        match = re.fullmatch(r"(FLOWNAV_\w+) = (\w+)", entry.code)
        if not match:
            raise HeaderError(f"the constant `{entry.code}` needs a number as its value")
        constants.append(Constant(match[1], int(match[2], 0), entry.comment))
    prefix = os.path.commonprefix([constant.name for constant in constants])
    prefix = prefix[:prefix.rindex("_") + 1]
    name = ENUM_NAMES.get(constants[0].name, snake(prefix).rstrip("_"))
    if not name:
        raise HeaderError(f"the enum of {constants[0].name} needs a name in api_names.py")
    return Enum(name, prefix, tuple(constants), name in FLAG_ENUMS, statement.comment)


def lay_out(api: Api, members: list[Member], pointer_size: int) -> Layout:
    offsets, end, widest = {}, 0, 1
    for member in members:
        size, alignment = api.extent(member.type, pointer_size)
        offsets[member.name] = end + -end % alignment
        end = offsets[member.name] + size * (member.length or 1)
        widest = max(widest, alignment)
    return Layout(end + -end % widest, widest, offsets)


def read_struct(api: Api, name: str, statement: Statement) -> Struct:
    members = []
    for line in statements(statement.body, ";"):
        member_type, names = read_type(api, line.code)
        for declarator in names.split(", "):
            match = re.fullmatch(r"(\w+)(?:\[(\d+)\])?", declarator)
            if not match or (member_type.pointers and declarator != names):
                raise HeaderError(f"{name} has a member of an unknown form: `{line.code}`")
            members.append(Member(match[1], member_type, int(match[2]) if match[2] else None,
                                  ENUM_MEMBERS.get(f"{name}.{match[1]}"), line.comment))
    layouts = {size: lay_out(api, members, size) for size in (NATIVE, WASM32)}
    return Struct(name, tuple(members), layouts, statement.comment)


def read_function(api: Api, match: re.Match[str], statement: Statement) -> Function:
    result, name, listed = match.groups()
    parameters = []
    for declaration in [] if listed == "void" else listed.split(","):
        parameter_type, parameter_name = read_type(api, declaration)
        if not parameter_name.isidentifier():
            raise HeaderError(f"{name} has a parameter of an unknown form: `{declaration.strip()}`")
        parameters.append(Parameter(parameter_name, parameter_type))
    return Function(name, read_type(api, result)[0], tuple(parameters), statement.section,
                    statement.comment)


def add_statement(api: Api, statement: Statement) -> None:
    code = statement.code
    if match := re.fullmatch(r"#define (FLOWNAV_\w+) (\d\w*?)u?", code):
        api.defines[match[1]] = Constant(match[1], int(match[2], 0), statement.comment)
    elif code == "enum { }":
        enum = read_enum(statement)
        if api.enums.setdefault(enum.name, enum) is not enum:
            raise HeaderError(f"two enums are named {enum.name}: name one in api_names.py")
    elif match := re.fullmatch(r"typedef struct (\w+) \{ \} \1", code):
        api.structs[match[1]] = read_struct(api, match[1], statement)
    elif match := re.fullmatch(r"typedef (.+) \(\*(\w+)\)\((.*)\)", code):
        api.callbacks[match[2]] = read_function(api, match, statement)
    elif (match := re.fullmatch(r"typedef (\w+) (\w+)", code)) and match[1] in SCALAR_SIZES:
        api.aliases[match[2]] = Alias(match[2], match[1], statement.comment)
    elif match := re.fullmatch(r"FLOWNAV_API (.+) (\w+)\((.*)\)", code):
        api.functions[match[2]] = read_function(api, match, statement)
    else:
        raise HeaderError(f"`{code}` is a declaration of an unknown form")


def read_api(header: str) -> Api:
    """Takes the header's text."""
    parts = re.split(r"#ifdef __cplusplus\n.*\n#endif\n", header)
    if len(parts) != 3:
        raise HeaderError('the declarations must stand in one extern "C" block')
    api = Api({}, {}, {}, {}, {}, {})
    for statement in statements(parts[1], ";"):
        add_statement(api, statement)
    for struct in api.structs.values():
        if struct.init and struct.init not in api.functions:
            raise HeaderError(f"{struct.name} has a struct_size, but there is no {struct.init}")
    return api
