"""The public structs of the C# binding."""
from collections.abc import Iterator

from api_model import Api, Member, Struct
from api_names import pascal
from csharp_types import (array_from_raw, array_to_raw, block, from_raw, identifier, is_marshalled,
                          local, public_summary, public_type, raw_type, spaced, to_raw, type_name)


def plain_struct(api: Api, struct: Struct) -> list[str]:
    """It has C's layout, so that spans of it go to the library as they are."""
    name, fields, parameters, assignments = type_name(struct.name), [], [], []
    for member in struct.members:
        kind, title = public_type(api, member.type, member.enum), pascal(member.name)
        own = local(member.name)
        fields += [f"private uint {own};"] * (kind == "bool") + public_summary(member.comment, kind)
        if kind == "bool":
            fields.append(f"public bool {title} {{ readonly get => {own} != 0; "
                          f"set => {own} = value ? 1u : 0u; }}")
        else:
            fields.append(f"public {kind} {title};")
        parameters.append(f"{kind} {own}")
        assignments.append(f"{title} = {own};")
    constructor = block(f"public {name}({', '.join(parameters)})", assignments)
    return [*public_summary(struct.comment), "[StructLayout(LayoutKind.Sequential)]",
            *block(f"public partial record struct {name}", spaced([fields, constructor]))]


def reaches(api: Api, const: bool) -> set[str]:
    """The structs that functions take, or else those that they give."""
    found = {parameter.type.name for function in api.functions.values()
             for parameter in function.parameters
             if parameter.type.const == const and not function.name.endswith("_init")}
    found.add("flownav_body")  # It is changed in place.
    while more := {member.type.name for name in found & set(api.structs)
                   for member in api.structs[name].members} - found:
        found |= more
    return found


class MarshalledStruct:
    """A struct that holds its numbers in the raw struct `c`, and its strings and arrays beside it.

    A C# struct starts as zeros, so a `struct_size` of 0 stands for one that has C's defaults.
    """

    def __init__(self, api: Api, struct: Struct) -> None:
        self.api, self.struct, self.name = api, struct, type_name(struct.name)
        self.is_input, self.is_output = (struct.name in reaches(api, way) for way in (True, False))
        self.numbers = "Numbers" if struct.init else "c"
        self.to_c: list[str] = []
        self.from_c: list[str] = []

    def members(self) -> Iterator[Member]:
        members = self.struct.members
        hidden = {"struct_size", "reserved", "reserved2", *map(self.struct.count_of, members),
                  *map(self.struct.flag_of, members)}
        return (member for member in members
                if member.name not in hidden and member.type.kind not in ("void", "callback"))

    def property(self, member: Member, kind: str, read: str, write: str) -> list[str]:
        setter = [f"set {{ {write} }}"] * self.is_input
        return [*public_summary(member.comment, kind),
                *block(f"public {kind} {pascal(member.name)}",
                       [f"{'readonly ' * self.is_input}get => {read};", *setter])]

    def number(self, member: Member) -> list[str]:
        api, own, flag = self.api, identifier(member.name), self.struct.flag_of(member)
        kind = public_type(api, member.type, member.enum)
        read = from_raw(api, member.type, member.enum, f"{self.numbers}.{own}")
        value = "value.GetValueOrDefault()" if flag else "value"
        write = f"c.{own} = {to_raw(api, member.type, member.enum, value)};"
        if flag:
            kind, read = f"{kind}?", f"{self.numbers}.{flag} != 0 ? {read} : null"
            write += f" c.{flag} = value.HasValue ? 1u : 0u;"
        return self.property(member, kind, read, "Fill(); " * bool(self.struct.init) + write)

    def array(self, member: Member, count: str) -> list[str]:
        api, raw, own = self.api, identifier(member.name), local(member.name)
        kind, flag = public_type(api, member.type), self.struct.flag_of(member)
        counter = next(raw_type(api, other.type) for other in self.struct.members
                       if other.name == count)
        self.to_c += [f"var {own} = this.{own};",
                      f"raw.{raw} = {array_to_raw(api, member.type, own)};",
                      f"raw.{count} = ({counter})({own}?.Length ?? 0);",
                      *[f"raw.{flag} = {own} != null ? 1u : 0u;"] * bool(flag)]
        self.from_c.append(
            f"{own} = {array_from_raw(api, member.type, f'raw.{raw}', f'raw.{count}')},")
        return [f"private {kind}[]? {own};",
                *self.property(member, f"{kind}[]" + "?" * bool(flag),
                               own if flag else f"{own} ?? Array.Empty<{kind}>()",
                               f"this.{own} = value;")]

    def text_or_struct(self, member: Member) -> list[str]:
        api, raw, own = self.api, identifier(member.name), local(member.name)
        kind, is_text = public_type(api, member.type), member.type.is_text
        self.to_c.append(f"raw.{raw} = {to_raw(api, member.type, None, own)};")
        self.from_c.append(f"{own} = {from_raw(api, member.type, None, f'raw.{raw}')},")
        return [f"private {kind}{'?' * is_text} {own};",
                *self.property(member, kind, f'{own} ?? ""' if is_text else own,
                               f"this.{own} = value;")]

    def defaults(self) -> Iterator[list[str]]:
        raw = self.struct.name
        yield [f"internal static readonly {raw} Defaults = ReadDefaults();",
               f"private readonly {raw} Numbers => c.struct_size == 0 ? Defaults : c;",
               *["private void Fill() => c = Numbers;"] * self.is_input]
        yield block(f"private static {raw} ReadDefaults()",
                    [f"{raw} raw;",
                     f"Call.Check(Native.{self.struct.init}(&raw, (uint)sizeof({raw})));",
                     "return raw;"])

    def conversions(self) -> Iterator[list[str]]:
        name, raw = self.name, self.struct.name
        if self.is_input:
            yield block(f"internal readonly {raw} ToC()",
                        [f"var raw = {self.numbers};", *self.to_c, "return raw;"])
            yield block(f"internal static {raw}* ToC(ReadOnlySpan<{name}> items)",
                        [f"var raw = Arena.Descend<{raw}>(items.Length);",
                         "for (int i = 0; i < items.Length; ++i) raw[i] = items[i].ToC();",
                         "Arena.Ascend();", "return raw;"])
        if self.is_output:
            made = block(f"internal static {name} FromC(in {raw} raw) => new()",
                         ["c = raw,", *self.from_c])
            yield [*made[:-1], "};"]
            yield block(f"internal static {name}[] FromC({raw}* raw, uint count)",
                        [f"var items = new {name}[count];",
                         "for (int i = 0; i < items.Length; ++i) items[i] = FromC(raw[i]);",
                         "return items;"])

    def lines(self) -> list[str]:
        parts = [[f"private {self.struct.name} c;"], *(self.defaults() if self.struct.init else [])]
        for member in self.members():
            if count := self.struct.count_of(member):
                parts.append(self.array(member, count))
            elif member.type.is_text or is_marshalled(self.api, member.type):
                parts.append(self.text_or_struct(member))
            else:
                parts.append(self.number(member))
        return [*public_summary(self.struct.comment), "[StructLayout(LayoutKind.Auto)]",
                *block(f"public unsafe partial struct {self.name}",
                       spaced([*parts, *self.conversions()]))]
