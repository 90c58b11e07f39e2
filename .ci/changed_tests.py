"""Runs the tests of build/release whose program or inputs have changed since they last passed.

The arguments go to ctest, and choose the tests that are considered.
"""
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from passes import JOBS, ROOT, Passes, key_of, source_files

BUILD = ROOT / "build/release"
CTEST = ["ctest", "--preset", "release"]


def inputs_of(command: list[str], project_data: list[Path]) -> list[Path]:
    files = [Path(word) for word in command if os.path.isabs(word) and os.path.isfile(word)]
    # A program can find the project's files only if it is given a path, or has one built in.
    if len(files) > 1 or any(os.fsencode(ROOT) in path.read_bytes() for path in files):
        return files + project_data
    return files


def keys_of(tests: list[dict[str, Any]]) -> dict[str, str]:
    # All that a test could read, run or load: everything but the code that is compiled into it.
    project_data = [
        *(path for path in source_files()
          if path.suffix not in (".cc", ".h") or path.is_relative_to(ROOT / "include")),
        BUILD / "flownav", *sorted(BUILD.glob("nav/**/*.so"))]
    settings = sorted(f"{name}={value}" for name, value in os.environ.items()
                      if name.startswith(("FLOWNAV_", "GTEST_")))
    return {test["name"]: key_of([json.dumps([test["command"], test["properties"]]), *settings],
                                 inputs_of(test["command"], project_data))
            for test in tests}


def main(arguments: list[str]) -> int:
    os.chdir(ROOT)
    listing = subprocess.check_output([*CTEST, "--show-only=json-v1", *arguments])
    tests = json.loads(listing)["tests"]
    if not tests:
        sys.exit("No tests match")
    passes = Passes(BUILD / "passed")
    keys = keys_of(tests)
    due = [name for name, key in keys.items() if key not in passes]
    print(f"{len(keys) - len(due)} of {len(keys)} tests have passed on the same input", flush=True)
    if not due:
        return 0

    report = BUILD / "changed_tests.xml"
    report.unlink(missing_ok=True)
    status = subprocess.call([*CTEST, "--parallel", str(JOBS), "--output-junit", str(report),
                              "--tests-regex", f"^({'|'.join(map(re.escape, due))})$"])
    # If a file was edited meanwhile, there is no telling which version passed.
    keys_after = keys_of(tests)
    for case in ElementTree.parse(report).iter("testcase"):
        name = case.attrib["name"]
        if case.attrib["status"] == "run" and keys_after[name] == keys[name]:
            passes.add(keys[name])
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
