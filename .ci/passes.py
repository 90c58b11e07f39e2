"""Remembers which checks have passed, by a hash of everything that their results depend on."""
import functools
import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JOBS = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)
KEEP_SECONDS = 30 * 24 * 3600


def source_files() -> Iterator[Path]:
    """Every file of the project, in a fixed order, whether or not git knows of it."""
    for folder, inner, names in os.walk(ROOT):
        inner[:] = sorted(
            name for name in inner
            if name not in ("node_modules", "__pycache__")
            and (name == ".ci" or not name.startswith("."))
            and Path(folder, name) != ROOT / "build"
            and not Path(folder, name, "CMakeCache.txt").exists())
        yield from (Path(folder, name) for name in sorted(names))


@functools.cache
def _digest(path: Path, *_stamp: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def key_of(words: Iterable[str], files: Iterable[Path]) -> str:
    """Hashes the words, and the names and contents of the files, but not where the checkout is."""
    parts = list(words)
    for path in files:
        status = path.stat()
        parts += [str(path), _digest(path, status.st_mtime_ns, status.st_size)]
    return hashlib.sha256("\0".join(parts).replace(str(ROOT), "<root>").encode()).hexdigest()


class Passes:
    """A folder with an empty file for each key that has passed. Failures are never kept."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        for mark in folder.iterdir():
            if mark.stat().st_mtime < time.time() - KEEP_SECONDS:
                mark.unlink(missing_ok=True)

    def __contains__(self, key: str) -> bool:
        return (self._folder / key).exists()

    def add(self, key: str) -> None:
        (self._folder / key).touch()
