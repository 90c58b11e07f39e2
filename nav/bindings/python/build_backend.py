"""Builds the wheel, for pip and for package.sh.

It needs only the standard library, so pip can install from a checkout with no package index. The
wheel holds no extension module, so one serves every version of Python.
"""
import argparse
import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PACKAGE = Path(__file__).resolve().with_name("flownav")
VERSION = re.findall(r'kVersion = "(.*)"', (ROOT / "include/flownav/version.h").read_text())[0]
NAME = f"flownav-{VERSION}"
FILE_NAMES = {"win32": "flownav_c.dll", "darwin": "libflownav_c.dylib"}
LIBRARY = FILE_NAMES.get(sys.platform, "libflownav_c.so")
PLATFORM = re.sub(r"[-.]", "_", sysconfig.get_platform())


def metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    fields = {"Metadata-Version": "2.2", "Name": project["name"], "Version": VERSION,
              "Summary": project["description"], "License": project["license"],
              "Requires-Python": project["requires-python"], "Classifier": "Typing :: Typed",
              "Description-Content-Type": "text/markdown"}
    head = "".join(f"{key}: {value}\n" for key, value in fields.items())
    return f"{head}\n".encode() + Path(ROOT, project["readme"]).read_bytes()


def manylinux_platform(library: Path) -> str:
    """For a library that needs only the C library: the oldest glibc that has all its symbols."""
    minor = max(map(int, re.findall(rb"\0GLIBC_2\.(\d+)", library.read_bytes())))
    return PLATFORM.replace("linux", f"manylinux_2_{minor}")


def write_wheel(folder: Path, library: Path, licences: list[Path], platform: str) -> str:
    info, tag = f"{NAME}.dist-info", f"py3-none-{platform}"
    files = {f"flownav/{path.name}": path.read_bytes()
             for path in sorted([*PACKAGE.glob("*.py"), PACKAGE / "py.typed"])}
    files[f"flownav/{LIBRARY}"] = library.read_bytes()
    for path in [ROOT / "LICENSE", *sorted(licences)]:
        files[f"{info}/licenses/{path.name}"] = path.read_bytes()
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: flownav\nRoot-Is-Purelib: false\nTag: {tag}\n").encode()
    record = ""
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    path = folder / f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # Its date is fixed, so equal files make equal wheels.
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path.name


def build_library(folder: Path) -> Path:
    """Builds against the system's libraries if it has them all, and otherwise fetches them."""
    if not shutil.which("cmake"):
        sys.exit("Building flownav needs CMake 3.22 or later, and a C++20 compiler.")
    configure = ["cmake", "-S", str(ROOT), "-B", str(folder), "-DCMAKE_BUILD_TYPE=Release",
                 *(f"-DFLOWNAV_BUILD_{part}=OFF" for part in ("TESTS", "BENCH", "PROGRAM", "TBB")),
                 *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
    if subprocess.call(configure) != 0:
        print("Building the dependencies from their pinned sources instead.", flush=True)
        shutil.rmtree(folder)
        subprocess.check_call([*configure, "-DFLOWNAV_FETCH_DEPENDENCIES=ON"])
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    subprocess.check_call(["cmake", "--build", str(folder), "--config", "Release",
                           "--target", "flownav_c", "--parallel", jobs])
    return next(folder.rglob(LIBRARY))


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    # The folder is as deep in the checkout as the presets' are, so ccache can share their objects.
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as temporary:
        folder = Path(temporary)
        library = build_library(folder)
        return write_wheel(Path(wheel_directory), library, [*folder.glob("licenses/*")], PLATFORM)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for name in ("CMakeLists.txt", "LICENSE", "pyproject.toml", "docs/python.md", "cmake",
                     "include", "nav", "profiles"):
            archive.add(ROOT / name, f"{NAME}/{name}", filter=lambda entry: (
                None if entry.name.endswith(("__pycache__", "node_modules")) else entry))
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return f"{NAME}.tar.gz"


def main() -> None:
    parser = argparse.ArgumentParser(description="Packs a library that is already built.")
    parser.add_argument("library", type=Path)
    parser.add_argument("folder", type=Path, help="where the wheel goes")
    parser.add_argument("--licences", type=Path,
                        help="for a self-contained library: the folder of its parts' licences")
    given = parser.parse_args()
    licences = [*given.licences.iterdir()] if given.licences else []
    platform = manylinux_platform(given.library) if licences else PLATFORM
    print(given.folder / write_wheel(given.folder, given.library, licences, platform))


if __name__ == "__main__":
    main()
