"""Runs each formatter, linter and type checker, unless it has passed on the very same input.

Usage: lint.py [PATTERN], where the pattern limits clang-tidy to the targets whose path matches it.
Passes are kept outside the checkout, so that a fresh clone gains from them.
"""
import functools
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from passes import JOBS, ROOT, Passes, key_of, source_files
from tidy_units import tidy_units

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "flownav/lint"


class Check(NamedTuple):
    name: str
    command: list[str]
    # Every file that can change the result, with the configuration. If they are not known, this is
    # empty and the check always runs.
    inputs: list[Path]

    def key(self) -> str:
        return key_of([version_of(self.command[0]), *self.command], self.inputs)


@functools.cache
def version_of(tool: str) -> str:
    # npm's own version says nothing: package-lock.json pins its tools, and they run on node.
    text = subprocess.check_output(["node" if tool == "npm" else tool, "--version"], text=True)
    return re.sub(r".*Host CPU.*", "", text)


def on_files(name: str, command: list[str], files: list[Path], *configuration: Path) -> Check:
    return Check(name, [*command, *map(str, files)], [*files, *configuration])


def npm_check(files: list[Path], tools: str, *folders: str) -> Check:
    """The `lint` script of the package.json in `tools`, which also reads these folders."""
    return Check(f"eslint, prettier and tsc {folders[0]}",
                 ["npm", "run", "--prefix", str(ROOT / tools), "--silent", "lint"],
                 [path for path in files
                  if any(path.is_relative_to(ROOT / folder) for folder in (tools, *folders))])


def tidy_checks(pattern: str) -> Iterator[Check]:
    configuration = ROOT / ".clang-tidy"
    # The largest start first, so that no core is left waiting at the end.
    for unit in sorted(tidy_units(pattern), key=lambda unit: -len(unit.included)):
        # Paths in the project are absolute, and library headers are left out as system headers.
        command = ["clang-tidy", "--quiet", f"--config-file={configuration}", "--header-filter=.*",
                   str(unit.source), "--", *unit.flags]
        yield Check(f"clang-tidy {unit.name}", command,
                    [*unit.included, configuration] if unit.included else [])


def other_checks() -> Iterator[Check]:
    yield Check("layers", [sys.executable, "-B", str(ROOT / ".ci/layers.py")], [])

    files = list(source_files())
    yield npm_check(files, "tests/nav/sandbox", "nav/service/sandbox")
    yield npm_check(files, "tests/nav/bindings/js", "nav/bindings/js", "docs/examples")

    scripts = [path for path in files
               if path.suffix == ".sh" or (not path.suffix and path.read_bytes()[:2] == b"#!")]
    yield on_files("shellcheck", ["shellcheck", "--norc"], scripts)

    python = [path for path in files if path.suffix == ".py"]
    yield on_files("flake8", ["flake8", "--isolated", "--max-line-length=100"], python)
    yield on_files("mypy", ["mypy", "--config-file=", "--strict", "--cache-dir=/dev/null"], python)

    # The compiler checks the types and runs the analysers. The manual's snippets are compiled too.
    csharp = [path for path in files if path.suffix == ".cs" or path.parent.name == "csharp"]
    yield Check("dotnet build and format",
                ["bash", str(ROOT / "tests/nav/bindings/csharp/run.sh"), "lint"],
                [*csharp, ROOT / "docs/csharp.md"])

    style = ROOT / ".clang-format"
    code = [path for path in files if path.suffix in (".c", ".cc", ".h")]
    for folder in sorted({path.parent for path in code}):
        yield on_files(f"clang-format {folder.relative_to(ROOT)}",
                       ["clang-format", "--dry-run", "--Werror", f"--style=file:{style}"],
                       [path for path in code if path.parent == folder], style)


def run(check: Check, passes: Passes) -> bool:
    key = check.key()
    start = time.monotonic()
    result = subprocess.run(check.command, cwd=ROOT, text=True, errors="replace",
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        print(f"{result.stdout}FAILED: {check.name}\n", end="", flush=True)
        return False
    print(f"{time.monotonic() - start:5.1f} s  {check.name}\n", end="", flush=True)
    # If a file was edited meanwhile, there is no telling which version passed.
    if check.inputs and check.key() == key:
        passes.add(key)
    return True


def main(pattern: str = "") -> int:
    passes = Passes(CACHE)
    checks = [*tidy_checks(pattern), *other_checks()]
    due = [check for check in checks if check.key() not in passes]
    with ThreadPoolExecutor(JOBS) as pool:
        results = list(pool.map(lambda check: run(check, passes), due))
    failed = [check.name for check, passed in zip(due, results) if not passed]
    print(f"Lint: ran {len(due)} checks, and {len(checks) - len(due)} had passed on the same input")
    if failed:
        print("Failed:", *failed, sep="\n  ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
