"""Fails if a file of the product includes one from a later layer, or lies in no layer."""
import os
import re
import sys
from collections.abc import Iterator
from typing import Optional

from passes import ROOT, source_files

# Each layer may include from itself and from those before it. A pattern matches the start of a
# path. Public headers that are not named hold plain values and interfaces, which anything may use.
LAYERS = {
    "the public headers": r"include/flownav/",
    "profiles": r"profiles/",
    "nav/fields": r"nav/fields/",
    "nav/routes": r"nav/routes/",
    "nav/crowd": r"nav/crowd/",
    "nav/orders": r"nav/orders/",
    "nav/sensors and nav/vision": r"nav/(sensors|vision)/",
    "nav/state": r"nav/state/",
    "the manager": r"nav/[^/]*$|nav/tbb/|include/flownav/navigation_manager\.h",
    "nav/levels": r"nav/levels/|include/flownav/(formats/|world3d/|tile_streamer|physics_export)"
                  r"|include/flownav/flownav\.h",
    "nav/bindings": r"nav/bindings/|include/flownav/flownav_c\.h",
    "nav/service": r"nav/service/",
    "the tests and benchmarks": r"(tests|bench|docs)/",
}
NAMES = list(LAYERS)


def layer_of(path: str) -> Optional[int]:
    matches = [i for i, pattern in enumerate(LAYERS.values()) if re.match(pattern, path)]
    return max(matches, default=None)


def resolve(name: str, includer: str) -> Optional[str]:
    """The file of the project that an include names, if it names one."""
    for folder in (os.path.dirname(includer), "", "include"):
        if (ROOT / folder / name).is_file():
            return os.path.normpath(os.path.join(folder, name))
    return None


def faults_in(path: str) -> Iterator[str]:
    layer = layer_of(path)
    if layer is None:
        yield f"{path}: is in none of the layers in .ci/layers.py"
        return
    for number, line in enumerate((ROOT / path).read_text(encoding="utf-8").splitlines(), 1):
        match = re.match(r'\s*#\s*include\s*["<](.*?)[">]', line)
        target = resolve(match[1], path) if match else None
        if target and (other := layer_of(target)) is not None and other > layer:
            yield f"{path}:{number}: {NAMES[layer]} may not include {target}, of {NAMES[other]}"


if __name__ == "__main__":
    faults = [fault for path in source_files() if path.suffix in (".c", ".cc", ".h")
              for fault in faults_in(path.relative_to(ROOT).as_posix())]
    sys.exit("\n".join(faults) or 0)
