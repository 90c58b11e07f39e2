"""Loads the C library that the package carries."""
import ctypes
import sys
from pathlib import Path
from typing import Any

FILE_NAMES = {"win32": "flownav_c.dll", "darwin": "libflownav_c.dylib"}

# A CDLL releases the GIL for the length of each call.
_library = ctypes.CDLL(
    str(Path(__file__).resolve().with_name(FILE_NAMES.get(sys.platform, "libflownav_c.so"))))


def declare(name: str, result: Any, /, **parameters: Any) -> Any:
    function: Any = _library[name]
    function.restype = result
    function.argtypes = tuple(parameters.values())
    function.parameters = parameters
    return function
