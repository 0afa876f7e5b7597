"""Weka's ARFF: attributes with their types and declared values, then the rows."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from exercises.messages import Text
from exercises.tables.errors import TableError, check_extent, clipped
from exercises.tables.sheet import EMPTY, Line, Lines, Sheet, ragged, tidy

BAD_DECLARATION = Text(
    "table.arff.declaration",
    "Line {line} cannot be read: `{text}`. Before @data, declare each column as in "
    "`@attribute size numeric` or `@attribute colour {{red, green}}`.",
)
BAD_VALUES = Text(
    "table.arff.values",
    "Line {line} cannot be read: `{text}`. Close every quote, and put commas between the values.",
)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*+(.+)", re.IGNORECASE)
_VALUE = re.compile(rf"""\s*+({_QUOTED}|(?!['"])[^,\t]*+) *+([,\t]|$)""")
_SPACED_VALUE = re.compile(rf"""({_QUOTED}|(?!['"])[^,\s]++)(\s*+,\s*+|\s++|$)""")
_BEFORE_COMMENT = re.compile(rf"""(?:{_QUOTED}|\\.|[^%])*+""")
_SPARSE_CELL = re.compile(rf"""\s*+([0-9]{{1,9}})\s++({_QUOTED}|[^,]++)\s*+(?:,|$)""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_IS_NUMERIC = {"numeric": True, "real": True, "integer": True, "string": False, "date": False}


@dataclass(frozen=True)
class _Attribute:
    name: str
    numeric: bool
    values: list[str] | None = None

    @property
    def zero(self) -> str:
        """What a sparse row means by leaving the attribute out."""
        return self.values[0] if self.values else "0"


def is_arff(text: str, filename: str) -> bool:
    declares = re.search(r"(?im)^[ \t]*+@attribute\s", text[:100_000])
    return filename.lower().endswith(".arff") or bool(declares)


def read_arff(text: str) -> Sheet:
    check_extent(text.count(",") + text.count("\t") + max(text.count("\n"), text.count("\r")))
    lines = _meaningful_lines(text)
    attributes = _read_declarations(lines)
    rows = Lines()
    for number, line in lines:
        check_extent((len(rows) + 1) * len(attributes))
        rows.add(*_read_row(number, line, attributes))
    if not rows:
        raise TableError(EMPTY())
    return Sheet(
        names=[attribute.name for attribute in attributes],
        columns=rows.columns(range(len(attributes))),
        line_numbers=rows.numbers,
        decimal_sign=".",
        declared_values={a.name: a.values for a in attributes if a.values is not None},
        declared_numeric={a.name: a.numeric for a in attributes},
    )


def _meaningful_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if "%" in line and (code := _BEFORE_COMMENT.match(line)):
            line = code[0]
        if line := line.strip():
            yield number, line


def _read_declarations(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        keyword = line.split(maxsplit=1)[0].lower()
        if keyword == "@data":
            break
        if keyword != "@relation":
            attributes.append(_read_attribute(number, line))
            check_extent(0, columns=len(attributes))
    return attributes


def _read_attribute(number: int, line: str) -> _Attribute:
    if match := _ATTRIBUTE.fullmatch(line):
        name, kind = _unquoted(match[1]), match[2]
        if kind.startswith("{") and kind.endswith("}"):
            values = _values(number, kind[1:-1], at_least=2)
            return _Attribute(name, False, list(filter(None, values)))
        if (numeric := _IS_NUMERIC.get(kind.split()[0].lower())) is not None:
            return _Attribute(name, numeric)
    raise TableError(BAD_DECLARATION(line=number, text=clipped(line)))


def _read_row(number: int, line: str, attributes: list[_Attribute]) -> Line:
    if line.startswith("{") and line.endswith("}"):
        return Line(number, tuple(_sparse_values(number, line[1:-1].strip(), attributes)))
    row = Line(number, tuple(_values(number, line, at_least=len(attributes))))
    if len(row.cells) < len(attributes) or any(row.cells[len(attributes) :]):
        raise ragged(row, expected=len(attributes))
    return Line(number, row.cells[: len(attributes)])


def _values(number: int, text: str, at_least: int) -> list[str]:
    """A space is part of a value, as people write it, unless that leaves too few of them."""
    if text.isascii() and not re.search(r"""['"\s]""", text):
        return text.split(",")
    values = _split(text, _VALUE)
    if len(values) < at_least:
        values = _split(text.strip(), _SPACED_VALUE) or values
    if not values:
        raise TableError(BAD_VALUES(line=number, text=clipped(text)))
    return values


def _split(text: str, value: re.Pattern[str]) -> list[str]:
    values, place = [], 0
    while match := value.match(text, place):
        values.append(_unquoted(match[1]))
        if not match[2]:
            return values
        place = match.end()
    return []


def _sparse_values(number: int, text: str, attributes: list[_Attribute]) -> list[str]:
    """A row such as {1 red, 3 7}, which lists places and the values there."""
    values, place = [attribute.zero for attribute in attributes], 0
    while place < len(text):
        match = _SPARSE_CELL.match(text, place)
        if not match or int(match[1]) >= len(values):
            raise TableError(BAD_VALUES(line=number, text=clipped(text)))
        values[int(match[1])], place = _unquoted(match[2]), match.end()
    return values


def _unquoted(text: str) -> str:
    if text.startswith(("'", '"')):
        text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])
    return tidy(text)
