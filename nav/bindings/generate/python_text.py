"""Lays out generated Python, within the line length that the linter allows."""
import keyword
import textwrap
from collections.abc import Iterable

WIDTH = 100
MARK = "# Generated from flownav_c.h by nav/bindings/generate/generate.py. Do not edit."


def identifier(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def wrap(text: str, first: str, further: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=further,
                         break_long_words=False, break_on_hyphens=False)


def comment(text: str, indent: str = "") -> list[str]:
    return wrap(text, f"{indent}# ", f"{indent}# ")


def docstring(text: str, indent: str = "    ") -> list[str]:
    # The space keeps a closing quotation mark apart from those of the docstring.
    padded = text + " " * text.endswith('"')
    return wrap(f'"""{padded}"""', indent, indent) if text else []


def bracketed(start: str, items: Iterable[str], end: str) -> list[str]:
    """A list in brackets: on one line if it fits, and otherwise with a line for each item."""
    listed = list(items)
    if len(line := start + ", ".join(listed) + end) <= WIDTH:
        return [line]
    indent = start[:len(start) - len(start.lstrip())]
    return [start, *(f"{indent}    {item}," for item in listed), indent + end]


def module(summary: str, imports: list[str], blocks: Iterable[list[str]]) -> str:
    head = [MARK, f'"""{summary}"""', *imports]
    return "\n\n\n".join("\n".join(block) for block in (head, *blocks)) + "\n"
