"""Fails unless the README shows the marked lines of each game_loop example as they are."""
import re
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def main() -> int:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shown = [textwrap.dedent(code) for code in re.findall(r"(?ms)^```\w+\n(.*?)^```", readme)]
    stale = []
    for ending in ("cc", "cs", "mjs", "py"):
        example = ROOT / f"docs/examples/game_loop.{ending}"
        marked = re.search(r"(?ms)\[begin README\]\n(.*?)^[^\n]*\[end README\]",
                           example.read_text(encoding="utf-8"))
        if not marked or textwrap.dedent(marked[1]) not in shown:
            stale.append(example.name)
    if stale:
        print("The README does not show the marked lines of", ", ".join(stale))
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
