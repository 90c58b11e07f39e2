"""Holds the model of flownav_c.h to what the C compiler makes of the same file."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

from api_model import NATIVE, WASM32, Api, Function, Type
from api_names import ENUM_MEMBERS, ENUM_NAMES
from api_reader import HeaderError, read_api
from generate import HEADER, HERE, ROOT

TEXT = HEADER.read_text(encoding="utf-8")
API = read_api(TEXT)


def spell(of: Type) -> str:
    pointers = "* const*" if of.const_pointer else "*" * of.pointers
    return "const " * of.const + (of.scalar or of.name) + pointers


def pointer_to(function: Function) -> str:
    parameters = ", ".join(spell(parameter.type) for parameter in function.parameters)
    return f"{spell(function.result)} (*)({parameters or 'void'})"


def claims(pointer_size: int) -> Iterator[str]:
    """All that the model says, as conditions in C."""
    same = "__builtin_types_compatible_p"
    yield f"sizeof(void*) == {pointer_size}"
    for constants in (API.defines.values(), *(enum.constants for enum in API.enums.values())):
        yield from (f"{constant.name} == {constant.value}" for constant in constants)
    for name, struct in API.structs.items():
        layout = struct.layouts[pointer_size]
        yield f"sizeof({name}) == {layout.size} && _Alignof({name}) == {layout.alignment}"
        for member in struct.members:
            yield f"__builtin_offsetof({name}, {member.name}) == {layout.offsets[member.name]}"
            declared = spell(member.type) + (f"[{member.length}]" if member.length else "")
            yield f"{same}(__typeof__((({name}*)0)->{member.name}), {declared})"
    for name, callback in API.callbacks.items():
        yield f"{same}({name}, {pointer_to(callback)})"
    for name, function in API.functions.items():
        yield f"{same}(__typeof__(&{name}), {pointer_to(function)})"


def read(declarations: str) -> Api:
    guard = "#ifdef __cplusplus\n{}\n#endif\n"
    return read_api(guard.format('extern "C" {') + declarations + "\n" + guard.format("}"))


class ModelTest(unittest.TestCase):
    def compile(self, compiler: list[str], pointer_size: int) -> None:
        source = "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims(pointer_size))
        result = subprocess.run([*compiler, "-fsyntax-only", "-include", str(HEADER), "-xc", "-"],
                                input=source, text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_agrees_with_the_native_compiler(self) -> None:
        self.compile([os.environ.get("CC", "cc")], NATIVE)

    @unittest.skipUnless(shutil.which("clang"), "there is no clang")
    def test_agrees_with_clang_for_wasm32(self) -> None:
        self.compile(["clang", "--target=wasm32", "-ffreestanding"], WASM32)

    def test_leaves_nothing_out(self) -> None:
        code = re.sub(r"//.*", "", TEXT)
        self.assertEqual(list(API.functions), re.findall(r"(flownav_\w+)\(", code))
        self.assertEqual([constant.name for enum in API.enums.values()
                          for constant in enum.constants], re.findall(r"(\w+) = ", code))

    def test_every_given_name_is_used(self) -> None:
        self.assertLessEqual({*ENUM_NAMES.values(), *ENUM_MEMBERS.values()}, set(API.enums))
        self.assertEqual(ENUM_MEMBERS, {f"{name}.{member.name}": member.enum
                                        for name, struct in API.structs.items()
                                        for member in struct.members if member.enum})

    def test_every_count_has_its_array(self) -> None:
        for struct in API.structs.values():
            if any(member.type.pointers and not member.type.is_text for member in struct.members):
                counts = {each.name for each in struct.members if each.name.endswith("_count")}
                self.assertLessEqual(counts, set(map(struct.count_of, struct.members)))

    def test_comments_stay_with_their_declarations(self) -> None:
        api = read("// ---- Part ----\n// About the part.\n\n"
                   "// One,\n// two.\ntypedef struct flownav_a {\n"
                   "  // Above; it.\n  float x, y;  // Beside.\n  uint8_t\n      z[3];\n"
                   "} flownav_a;\n"
                   "enum {\n  FLOWNAV_B_ONE = 1,  // x = 1\n  FLOWNAV_B_TWO = 0x2  // Last.\n};\n"
                   "FLOWNAV_API void flownav_c(\n    const flownav_a* a);")
        struct = api.structs["flownav_a"]
        self.assertEqual(struct.comment, "One, two.")
        self.assertEqual([(each.name, each.length, each.comment) for each in struct.members],
                         [("x", None, "Above; it. Beside."), ("y", None, "Above; it. Beside."),
                          ("z", 3, "")])
        self.assertEqual([constant.comment for constant in api.enums["b"].constants],
                         ["x = 1", "Last."])
        function = api.functions["flownav_c"]
        self.assertEqual((function.section, function.comment), ("Part", ""))

    def test_refuses_what_it_cannot_read(self) -> None:
        for declaration in ("typedef union flownav_a {\n  float x;\n} flownav_a;",
                            "typedef struct flownav_a {\n  uint32_t x : 3;\n} flownav_a;",
                            "typedef struct flownav_a {\n  float* x, y;\n} flownav_a;",
                            "typedef struct flownav_a {\n  uint32_t struct_size;\n} flownav_a;",
                            "enum { FLOWNAV_A_ONE, FLOWNAV_A_TWO };",
                            "enum { FLOWNAV_ONE = 1, FLOWNAV_TWO = 2 };",
                            "FLOWNAV_API void flownav_a(size_t count);",
                            "FLOWNAV_API void flownav_a(float m[16]);",
                            "FLOWNAV_API void flownav_a(void)",
                            "#define FLOWNAV_A (1 << 3)"):
            with self.subTest(declaration), self.assertRaises(HeaderError):
                read(declaration)

    def test_check_fails_until_the_files_are_written(self) -> None:
        with tempfile.TemporaryDirectory() as root:
            copy = Path(root, HERE.relative_to(ROOT))
            shutil.copytree(HERE, copy, ignore=shutil.ignore_patterns("emit_*"))
            shutil.copytree(HEADER.parent, Path(root, HEADER.parent.relative_to(ROOT)))
            (copy / "emit_list.py").write_text("def emit(api): return {'out': str(api.defines)}")

            def run(*arguments: str) -> int:
                return subprocess.run([sys.executable, str(copy / "generate.py"), *arguments],
                                      capture_output=True).returncode

            self.assertEqual([run("--check"), run(), run("--check")], [1, 0, 0])
            Path(root, "out").write_text("edited")
            self.assertEqual(run("--check"), 1)


if __name__ == "__main__":
    unittest.main()
