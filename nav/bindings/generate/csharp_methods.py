"""Makes the public methods of the C# binding from the functions that csharp_table.py names.

Each pattern of C parameters has one form in C#. An array and its count are a span, or one item. An
output is the result. A list comes back as a new array, or in a buffer that the caller keeps.
"""
import itertools
from collections.abc import Iterator
from typing import Optional

from api_model import Api, Parameter
from csharp_table import Method
from csharp_types import (array_to_raw, block, from_raw, is_marshalled, local, public_type,
                          raw_type, summary, to_raw, type_name)

OWN_COUNTS = {"goals": "goal_count", "rules": "rule_count", "classes": "class_count"}
NEVER_ARRAYS = {"options", "exported", "ready", "undo"}
OPTIONAL = {"options", "layout", "mover", "profile"}


class Overload:
    """`singles` names the counts for which it takes one item, and not a span."""

    def __init__(self, api: Api, method: Method, singles: frozenset[str] = frozenset()) -> None:
        self.api, self.method, self.singles = api, method, singles
        self.parameters = api.functions[f"flownav_{method.function}"].parameters
        self.names = {parameter.name for parameter in self.parameters}
        self.required: list[str] = []
        self.optional: list[str] = []
        self.before: list[str] = []
        self.pins: list[str] = []
        self.lengths: dict[str, list[str]] = {}  # Of the spans that each count stands for.
        self.result: Optional[tuple[str, str]] = None  # Its type, and its value.
        self.listed = ""  # The type of the items of a list that comes back.
        self.filled: Optional[tuple[str, str]] = None  # The item type and name of an output span.
        arguments = {parameter.name: self.add(parameter) for parameter in self.parameters}
        for count, lengths in self.lengths.items():
            arguments[count] = "1" if count in singles else f"Call.Count({', '.join(lengths)})"
        self.call = f"Native.flownav_{method.function}({', '.join(arguments.values())})"

    def count_of(self, parameter: Parameter) -> Optional[str]:
        if OWN_COUNTS.get(parameter.name) in self.names:
            return OWN_COUNTS[parameter.name]
        shared = "count" in self.names and "capacity" not in self.names
        return "count" if shared and parameter.name not in NEVER_ARRAYS else None

    def add(self, parameter: Parameter) -> str:
        """Notes what a parameter needs, and gives the argument for it."""
        name, of = parameter.name, parameter.type
        if name == self.method.without:
            return "null"
        if name == "capacity":
            return "(uint)items.Length"
        if name.endswith("count"):
            return "&count"  # Unless it turns out to be that of a span.
        if of.is_text or not of.pointers:
            return self.add_value(parameter)
        if count := self.count_of(parameter):
            self.lengths.setdefault(count, []).append(f"{local(name)}.Length")
            if count not in self.singles:
                return self.add_span(parameter)
        if of.const:
            return self.add_input(parameter, name.removesuffix("s") if count else name)
        return self.add_output(parameter)

    def add_value(self, parameter: Parameter) -> str:
        name, of, own = parameter.name, parameter.type, local(parameter.name)
        kind = public_type(self.api, of)
        if of.kind == "struct" and self.api.structs[of.name].is_handle:
            return f"new {of.name}(call.Handle)"
        if name == "profile" and self.method.owner == "Profile":
            return "(uint)Index"
        if name == "groups":
            self.optional.append(f"{kind}? groups = null")
            return f"groups ?? {kind}.Default"
        if name == "scene" and "report" in self.names:
            self.optional.append("string? scene = null")
        elif name in OPTIONAL or (name in ("position", "rotation") and "shape" in self.names):
            self.optional.append(f"{kind} {own} = default")
        else:
            self.required.append(f"{kind} {own}")
        return to_raw(self.api, of, None, own)

    def add_span(self, parameter: Parameter) -> str:
        api, of, own = self.api, parameter.type, local(parameter.name)
        kind = self.item_type(parameter)
        self.required.append(f"{'ReadOnlySpan' if of.const else 'Span'}<{kind}> {own}")
        if is_marshalled(api, of) or of.name == "char":
            return array_to_raw(api, of, own)
        self.filled = self.filled if of.const else (kind, own)
        self.pins.append(f"fixed ({kind}* {own}At = {own})")
        raw = raw_type(api, of)
        return f"({raw})" * (raw != f"{kind}*") + f"{own}At"

    def add_input(self, parameter: Parameter, name: str) -> str:
        own, kind = local(name), public_type(self.api, parameter.type)
        marshalled = is_marshalled(self.api, parameter.type)
        if name in OPTIONAL:
            self.optional.append(f"in {kind} {own} = default")
        else:
            self.required.append(f"{'in ' * marshalled}{kind} {own}")
        self.before += [f"var {own}InC = {own}.ToC();"] * marshalled
        return f"&{own}" + "InC" * marshalled

    def add_output(self, parameter: Parameter) -> str:
        api, of, kind = self.api, parameter.type, self.item_type(parameter)
        if "capacity" in self.names:
            self.listed = kind
            return "itemsAt"
        struct, raw = api.structs.get(of.name), raw_type(api, of)[:-1]
        self.before.append(f"{raw} result{f' = {kind}.Defaults' * bool(struct and struct.init)};")
        if struct and struct.is_handle:
            self.result = kind, f"new {kind}(call.World, result.handle)"
        elif self.method.pick:
            picked = self.method.pick
            self.result = picked[0], f"{from_raw(api, of, None, 'result')}.{picked[1]}"
        else:
            cast = f"({kind})" * (kind != public_type(api, of))
            self.result = kind, cast + from_raw(api, of, None, "result")
        return "&result"

    def item_type(self, parameter: Parameter) -> str:
        is_vision = self.method.owner == "Vision" and parameter.name == "states"
        return type_name("visibility") if is_vision else public_type(self.api, parameter.type)

    def head(self, result: str, required: list[str]) -> str:
        name = self.method.single if "count" in self.singles else self.method.name
        static = "static " * (self.method.owner == "Geometry")
        return f"public {static}{result} {name}({', '.join(required + self.optional)})"

    def forward(self, required: list[str]) -> str:
        names = (f"ref {each.split()[-1]}" if " ref " in each else each.split(" = ")[0].split()[-1]
                 for each in required + self.optional)
        return f"{self.method.name}({', '.join(names)})"

    def forms(self) -> Iterator[list[str]]:
        about = summary(self.method.summary)
        start = ["using var call = Enter();", *self.before]
        if self.listed:
            kept = [*self.required, f"scoped ref {self.listed}[]? buffer"]
            yield [*about, *block(self.head(f"{self.listed}[]", self.required), [
                f"{self.listed}[]? buffer = null;", f"return {self.forward(kept)}.ToArray();"])]
            yield [*summary(f"{self.method.summary} The result lies in `buffer`, which is replaced "
                            "only if it is null or too short."),
                   *block(self.head(f"Span<{self.listed}>", kept), [
                       *start, "uint count;", *block("while (true)", [
                           "var items = Call.Buffer(ref buffer);",
                           *block(f"fixed ({self.listed}* itemsAt = items)", [
                               f"if (Call.Fits({self.call}, count, items.Length, ref buffer)) "
                               "return items.AsSpan(0, (int)count);"])])])]
            return
        body = [*start, *self.pins, f"{'    ' * bool(self.pins)}Call.Check({self.call});"]
        kind, value = self.result or ("void", "")
        body += [f"return {value};"] * bool(value)
        if self.method.is_property:
            yield [*about, *block(f"public {kind} {self.method.name}", block("get", body))]
            return
        yield [*about, *block(self.head(kind, self.required), body)]
        if self.filled and len(self.lengths["count"]) > 1:
            item, name = self.filled
            given = [each for each in self.required if not each.endswith(f" {name}")]
            yield [*about, *block(self.head(f"{item}[]", given), [
                f"var {name} = new {item}[{self.lengths['count'][0]}];",
                f"{self.forward(self.required)};", f"return {name};"])]


def overloads(api: Api, method: Method) -> Iterator[list[str]]:
    counts = ["goal_count"] * ("goal_count" in Overload(api, method).names)
    counts += ["count"] * bool(method.single)
    for size in range(len(counts) + 1):
        for singles in itertools.combinations(counts, size):
            yield from Overload(api, method, frozenset(singles)).forms()
