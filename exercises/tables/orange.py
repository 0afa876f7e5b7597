"""Orange's headers, which give each column a type and a role.

They take three lines (names, types, roles), or stand before the names, as in `cD#fate`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from exercises.tables.header import ROWS_COMPARED
from exercises.tables.sheet import Cells, Line, Lines, Sheet

_LONGEST_PREAMBLE = 30
_NUMERIC = {"c", "continuous", "n", "numeric"}
_NOMINAL = {"d", "discrete", "categorical"}
_TEXT = {"s", "string", "text", "basket"}
_TYPES = _NUMERIC | _NOMINAL | _TEXT | {"t", "time"}
_CLASS = {"c", "class"}
_ROLES = _CLASS | {"m", "meta", "i", "ignore", "w", "weight"}
_MISSING = {"nan", ".", "NA", "~"}
_PREFIXED = re.compile(r"(?=[cimwCNDST])([cimw]?)([CNDST]?)([cimw]?)#(.+)")


@dataclass(frozen=True)
class Declaration:
    """`kind` is a type, a list of the values, or empty."""

    name: str
    kind: str
    roles: frozenset[str]

    @property
    def is_class(self) -> bool:
        return bool(self.roles & _CLASS)

    @property
    def is_used(self) -> bool:
        return self.is_class or not (self.roles or self.kind in _TEXT)


def declarations_in(lines: Lines) -> tuple[Line, list[Declaration], Lines] | None:
    """The line of names, what is declared of each, and the rows. None if it is not Orange's."""
    for place, kinds, flags in _candidates(lines):
        first, below = lines[place], lines.part(place + 1 + bool(kinds) + bool(flags))
        if _declare(kinds, flags, first.filled, below.cells[:ROWS_COMPARED]):
            columns = zip_longest(first.cells, kinds, flags, fillvalue="")
            return first, [Declaration(n, kind, _roles(flag)) for n, kind, flag in columns], below
    if lines and any(map(_PREFIXED.fullmatch, lines.cells[0])):
        return lines[0], list(map(_from_prefix, lines.cells[0])), lines.part(1)
    return None


def _candidates(lines: Lines) -> Iterator[tuple[int, Cells, Cells]]:
    """The first three lines, any of which may be empty, or else those down to a lone "class"."""
    if len(lines) > 1:
        next_two = dict(zip(lines.numbers[1:3], lines.cells[1:3], strict=True))
        yield 0, next_two.get(lines.numbers[0] + 1, ()), next_two.get(lines.numbers[0] + 2, ())
    for place, cells in enumerate(lines.cells[2:_LONGEST_PREAMBLE]):
        if "class" in cells and "" in cells:
            yield place, lines.cells[place + 1], cells
            return


def as_declared(sheet: Sheet, declarations: Sequence[Declaration]) -> Sheet:
    by_name = {declared.name: declared for declared in declarations}
    unused = [name for name in sheet.names if not by_name[name].is_used]
    used = [by_name[name] for name in sheet.names if by_name[name].is_used]
    return Sheet(
        names=[declared.name for declared in used],
        columns=[
            ["" if c in _MISSING else c for c in cells] for cells in sheet.without(unused).columns
        ],
        line_numbers=sheet.line_numbers,
        decimal_sign=sheet.decimal_sign or ".",
        declared_values={d.name: _words(d.kind) for d in used if " " in d.kind},
        declared_numeric={d.name: d.kind in _NUMERIC for d in used if d.kind},
        target=next((declared.name for declared in used if declared.is_class), None),
        passed_over=[*sheet.passed_over, *unused],
    )


def _declare(kinds: Cells, flags: Cells, width: int, rows: Sequence[Cells]) -> bool:
    """Examples can be made of such words or letters too, but then they come again further down."""
    if not all(kind in _TYPES or " " in kind for kind in filter(None, kinds)):
        return False
    if not all(word in _ROLES or "=" in word for flag in flags for word in _words(flag)):
        return False
    with_roles = sum(bool(_roles(flag)) for flag in flags)
    if with_roles >= width or not (with_roles or _TYPES.intersection(kinds)):
        return False
    comes_again = {
        cell: any(row[place : place + 1] == (cell,) for row in rows)
        for line in (kinds, flags)
        for place, cell in enumerate(line)
        if cell
    }
    words = [word for word in comes_again if len(word) > 1 and word in _TYPES | _ROLES]
    return not any(map(comes_again.get, words or comes_again))


def _from_prefix(heading: str) -> Declaration:
    if not (match := _PREFIXED.fullmatch(heading)):
        return Declaration(heading, "", frozenset())
    return Declaration(match[4], match[2].lower(), frozenset(match[1] + match[3]))


def _roles(flags: str) -> frozenset[str]:
    return frozenset(_ROLES.intersection(_words(flags)))


def _words(text: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", text) if word]
