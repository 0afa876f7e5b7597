"""Finds the magics that Colab and nbconvert hide when they export a notebook as a script."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from . import ipython

_COLAB_NOTE = "# Commented out IPython magic to ensure Python compatibility.\n"
_COLAB_LINE = re.compile(r"^# ([ \t]*%(?!%))", re.MULTILINE)
_HIDDEN_CELL = re.compile(
    rf"^{_COLAB_NOTE}(?P<commented># %%.*\n(?:#.*\n)*)"
    r"|^(?P<call>get_ipython\(\)\.run_cell_magic\(.*\n)",
    re.MULTILINE,
)


class Stretch(NamedTuple):
    text: str
    first_line: int
    is_magic: bool = False
    is_folded: bool = False  # In the file, it all stands on one line.


def stretches_of(script: str) -> Iterator[Stretch]:
    """Cut a script into its ordinary code and its hidden cells. Most scripts are one stretch."""
    if _COLAB_NOTE not in script and "get_ipython()" not in script:
        yield Stretch(script, 1)
        return
    script, start, line = script + "\n", 0, 1
    for hidden in _HIDDEN_CELL.finditer(script):
        if cell := _cell_in(hidden):
            yield Stretch(_with_line_magics(script[start : hidden.start()]), line)
            line += script.count("\n", start, hidden.start())
            yield cell._replace(first_line=line + cell.first_line)
            start, line = hidden.end(), line + hidden[0].count("\n")
    yield Stretch(_with_line_magics(script[start:]), line)


def _cell_in(hidden: re.Match[str]) -> Stretch | None:
    """Its `first_line` counts from the start of the match."""
    if hidden["commented"]:
        return Stretch(re.sub(r"(?m)^# ?", "", hidden["commented"]), 1, is_magic=True)
    with suppress(SyntaxError):
        if magic := ipython.magic_in(ast.parse(hidden["call"], mode="eval").body):
            text = f"%%{magic.name} {magic.line}\n{magic.body}"
            return Stretch(text, 0, is_magic=True, is_folded=True)
    return None


def _with_line_magics(text: str) -> str:
    before, note, after = text.partition(_COLAB_NOTE)
    return before + note + _COLAB_LINE.sub(r"\1", after)
