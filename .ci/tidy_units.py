"""The translation units that clang-tidy reads, and every file that each of them includes.

Nearly all of clang-tidy's time goes on library headers, and it pays that again for each unit. So it
gets each target, or each folder of the core library, as one unit.
"""
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from passes import JOBS, ROOT

BUILD = ROOT / "build/lint"


class Unit(NamedTuple):
    name: str
    source: Path
    flags: list[str]
    included: list[Path]


def _llvm_tool(name: str) -> str:
    """Debian has only clang-tidy on the PATH without a version in its name."""
    return str(Path(shutil.which("clang-tidy") or "clang-tidy").resolve().with_name(name))


def _configure() -> list[dict[str, str]]:
    subprocess.run(["cmake", "-S", ROOT, "--preset", "lint", "--log-level=WARNING"], check=True,
                   stdout=subprocess.DEVNULL)
    entries: list[dict[str, str]] = json.loads((BUILD / "compile_commands.json").read_text())
    return entries


def _rewrite_unity_source(source: Path) -> Path:
    """A copy that does not name the checkout, and that may include sources."""
    names = re.findall(r'^#include "(.*)"$', source.read_text(), re.MULTILINE)
    copy = source.with_suffix(".tidy.cxx")
    copy.write_text("".join(
        f'#include "{Path(name).resolve().relative_to(ROOT)}"'
        "  // NOLINT(bugprone-suspicious-include)\n" for name in names))
    return copy


def _scan(units: list[Unit]) -> dict[Path, list[Path]]:
    """What each source includes today. One that cannot be preprocessed is left out."""
    database = BUILD / "scan.json"
    database.write_text(json.dumps([
        {"directory": str(BUILD), "file": str(unit.source),
         "arguments": [_llvm_tool("clang" if unit.source.suffix == ".c" else "clang++"),
                       *unit.flags, "-D__clang_analyzer__", "-c", str(unit.source)]}
        for unit in units]))
    rules = subprocess.run(
        [_llvm_tool("clang-scan-deps"), f"--compilation-database={database}", f"-j={JOBS}"],
        capture_output=True, text=True).stdout
    included = {}
    for rule in rules.replace("\\\n", "").splitlines():
        _, *files = (word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", rule))
        included[Path(files[0])] = [BUILD / name for name in sorted(set(files))]
    return included


def tidy_units(pattern: str) -> list[Unit]:
    """The units whose names match the pattern. A name is the path of an object in a build."""
    units = []
    for entry in _configure():
        source = Path(entry["file"])
        _, *flags, _, name, _, _ = shlex.split(entry["command"])  # c++ FLAGS -o NAME -c SOURCE
        if source.parent.name == "Unity":
            source = _rewrite_unity_source(source)
        elif source.is_relative_to(BUILD):
            continue  # CMake wrote it.
        if re.search(pattern, name):
            name = re.sub(r"CMakeFiles/|\.dir|/Unity|/unity_0|unity_|_cxx\.cxx|\.o$", "", name)
            units.append(Unit(name, source, [*flags, "-Wno-unknown-warning-option"], []))
    included = _scan(units)
    return [unit._replace(included=included.get(unit.source, [])) for unit in units]
