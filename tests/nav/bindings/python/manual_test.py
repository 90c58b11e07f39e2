"""Runs the snippets of docs/python.md, in order, as one program."""
import contextlib
import importlib.util
import re
import tempfile
import unittest
from pathlib import Path
from typing import Any

import flownav

PAGE = (Path(__file__).parents[4] / "docs/python.md").read_text(encoding="utf-8")


class ManualTest(unittest.TestCase):
    def test_snippets_run(self) -> None:
        snippets = re.findall(r"(?s)```python\n(.*?)```", PAGE)
        self.assertTrue(snippets)
        names: dict[str, Any] = {}
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            Path("keep.csv").write_text("0,1,2\n0,0,0\n")
            for snippet in snippets:
                if "numpy" not in snippet or importlib.util.find_spec("numpy"):
                    exec(snippet, names)

    def test_every_call_is_named(self) -> None:
        words = set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```.*?```|`.*?`", PAGE))))
        world = flownav.World(1, 1)
        parts = [flownav.World, flownav.Profile, flownav.Field, flownav.TileLayer,
                 *(type(part) for name, part in vars(world).items() if name[0] != "_")]
        names = {name for part in parts for name in dir(part) if name[0] != "_"}
        self.assertEqual(names.union(flownav.geometry.__all__) - words, set())
