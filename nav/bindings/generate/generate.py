"""Writes the generated layer of each language's binding from flownav_c.h.

Each emit_LANGUAGE.py beside this file has a function `emit(api: Api) -> dict[str, str]`, which
gives the text of its files by their paths from the root of the project.
"""
import argparse
import importlib
import sys
from pathlib import Path

from api_reader import HeaderError, read_api

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
HEADER = ROOT / "include/flownav/flownav_c.h"


def stale_files() -> dict[str, str]:
    """The files that differ from what the header gives, with the text that they should have."""
    api = read_api(HEADER.read_text(encoding="utf-8"))
    files: dict[str, str] = {}
    for emitter in sorted(HERE.glob("emit_*.py")):
        files.update(importlib.import_module(emitter.stem).emit(api))
    return {name: text for name, text in files.items()
            if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text}


def main() -> int:
    parser = argparse.ArgumentParser(description="Generates the bindings from flownav_c.h.")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a generated file is out of date")
    check = parser.parse_args().check
    try:
        stale = stale_files()
    except HeaderError as error:
        sys.exit(f"{HEADER.relative_to(ROOT)}: {error}")
    for name, text in stale.items():
        if check:
            print(f"{name} is out of date. Run: python3 nav/bindings/generate/generate.py")
        else:
            (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / name).write_bytes(text.encode())
            print(f"Wrote {name}")
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
