"""Parses as much of a cell as Python can read, and keeps every line at its number.

Only a line that Python has rejected is touched, so a valid file is never reinterpreted.
"""

import ast
import re
from dataclasses import dataclass, replace

from . import ipython
from .sources import Cell, Place

_MAX_REPAIRS = 1000
# A file meant for eight rarely parses with four, but one meant for four often does with eight.
_TAB_WIDTHS = (4, 8, 2)

_OLD_PRINT = re.compile(r"(\s*(?:(?:if|elif|else|for|while)\b[^\"'#]*:\s*)?)print\b\s*[^\s(=]")
_CONTINUATION = re.compile(r"\s*([)\]}]|(else|elif|except|finally)\b)")
_MAIN_GUARD = re.compile(r"if\b.*__name__.*:\s*(#.*)?$")
_DEFINED = re.compile(r"^\s*(?:def|class)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
# Python notices these on the line after the faulty statement.
_NOTICED_LATE = ("expected an indented block", "expected 'except'")


@dataclass(frozen=True)
class Gap:
    """Lines that were left out."""

    place: Place
    reason: str
    message: str = ""
    text: str = ""
    names: frozenset[str] = frozenset()  # What they seem to define.


def parse(cell: Cell) -> tuple[list[ast.stmt], list[Gap]]:
    if not cell.is_python:
        return [], [Gap(cell.place(1), "cell")]
    lines = cell.text.split("\n")
    gaps: list[Gap] = []
    for repairs in range(_MAX_REPAIRS):
        try:
            module = ast.parse(text := "\n".join(lines))
            return (
                _Magics(cell, gaps).visit(module) if "get_ipython" in text else module
            ).body, gaps
        except SyntaxError as error:
            if not error.lineno:
                return [], [Gap(cell.place(0), "syntax", error.msg)]
            if not repairs and (cleaned := ipython.without_prompts(cell.text)) != cell.text:
                lines = cleaned.split("\n")
            else:
                gaps.extend(_repair(lines, error, cell))
        except (ValueError, RecursionError, MemoryError) as error:
            return [], [Gap(cell.place(0), "syntax", str(error) or "too deeply nested")]
    return [], [replace(gap, reason="syntax") for gap in gaps[:1]]


def _repair(lines: list[str], error: SyntaxError, cell: Cell) -> list[Gap]:
    at = min(error.lineno or 1, len(lines)) - 1
    line = lines[at]
    if "U+00A0" in error.msg and "\xa0" in line:  # Pasted from a web page.
        lines[:] = [each.replace("\xa0", " ") for each in lines]
        return []
    if isinstance(error, IndentationError):
        if _expand_tabs(lines, _block_around(lines, at)):
            return []
    elif _transform_magic(lines, at):
        return []
    elif old_print := _OLD_PRINT.match(line):
        lines[at] = old_print[1] + "pass"
        return [Gap(cell.place(at + 1), "print", error.msg, line)]
    block = _block_around(lines, _culprit(lines, at, error))
    defined = _DEFINED.findall("\n".join(lines[block]))
    indent = _indent(lines[block.start])
    inside_a_guard = indent and any(map(_is_code, lines[: block.start]))
    lines[block] = [indent + "pass" if inside_a_guard else ""] + [""] * (len(lines[block]) - 1)
    names = frozenset(function or variable for function, variable in defined)
    return [Gap(cell.place(at + 1), "syntax", error.msg, line, names)]


def _transform_magic(lines: list[str], at: int) -> bool:
    end = next((n for n in range(at, len(lines)) if not lines[n].endswith("\\")), at) + 1
    call = ipython.as_python(" ".join(line.removesuffix("\\") for line in lines[at:end]))
    if call is not None:
        lines[at:end] = [call] + [""] * (end - at - 1)
    return call is not None


class _Magics(ast.NodeTransformer):
    """Puts in the code that a magic would run, and leaves out the magics that run none."""

    def __init__(self, cell: Cell, gaps: list[Gap]) -> None:
        self._cell = cell
        self._gaps = gaps

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        return self._code_of(node.value) or self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not ipython.magic_in(node):
            return self.generic_visit(node)
        match self._code_of(node):
            case [ast.Expr(value)]:
                return value
        self._gaps.append(Gap(self._cell.place(node.lineno), "magic"))
        return ast.copy_location(ast.Constant(None), node)

    def _code_of(self, node: ast.expr) -> list[ast.stmt] | None:
        statements = (magic := ipython.magic_in(node)) and ipython.statements_of(magic)
        for part in (part for statement in statements or () for part in ast.walk(statement)):
            ast.copy_location(part, node)
        return statements or None


def _culprit(lines: list[str], at: int, error: SyntaxError) -> int:
    ends_the_cell = lines[at].rstrip().endswith(":") and f"line {at + 1}" in error.msg
    if error.msg.startswith(_NOTICED_LATE) and not ends_the_cell and not _indent(lines[at]):
        return next((above for above in reversed(range(at)) if _is_code(lines[above])), at)
    return at


def _block_around(lines: list[str], at: int) -> slice:
    """The whole statement at the top level, or directly under the main guard."""
    block = _statement_around(lines, at, depth=0)
    if at > block.start and _MAIN_GUARD.match(lines[block.start]):
        body = next(filter(_is_code, lines[block.start + 1 : block.stop]), "")
        inner = _statement_around(lines, at, len(_indent(body)))
        if "\t" not in "".join(lines[block]) and len(_indent(lines[at])) >= len(_indent(body)):
            return inner if lines[at].strip() != "pass" else block
    return block


def _statement_around(lines: list[str], at: int, depth: int) -> slice:
    def begins(number: int) -> bool:
        line = lines[number]
        return (
            _is_code(line)
            and len(_indent(line)) <= depth
            and not _CONTINUATION.match(line)
            and not (number and lines[number - 1].lstrip().startswith("@"))
        )

    # A stray closing bracket is no part of the function above it.
    stray = lines[at].startswith((")", "]", "}")) and _parses("\n".join(lines[:at]))
    start = at if stray else next(filter(begins, range(at, -1, -1)), 0)
    return slice(start, next(filter(begins, range(at + 1, len(lines))), len(lines)))


def _expand_tabs(lines: list[str], block: slice) -> bool:
    if not any("\t" in _indent(line) for line in lines[block]):
        return False
    readings = [
        [_indent(line).expandtabs(width) + line.lstrip(" \t") for line in lines[block]]
        for width in _TAB_WIDTHS
    ]
    lines[block] = next((each for each in readings if _parses("\n".join(each))), readings[0])
    return True


def _parses(text: str) -> bool:
    try:
        ast.parse(text)
    except SyntaxError:
        return False
    return True


def _is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
