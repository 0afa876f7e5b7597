"""Deciding what each column holds: numbers or categories."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from algorithms.table import Cell, Table
from exercises.messages import Text, Value
from exercises.tables.errors import TableError, clipped, listed
from exercises.tables.layout import ONE_COLUMN
from exercises.tables.numbers import (
    MAX_DIGITS,
    MAX_EXPONENT,
    Reading,
    is_not_finite,
    plain_numbers,
    readings,
    unambiguous_spellings,
)
from exercises.tables.sheet import (
    MISSING_MARKS,
    MISSING_NUMBERS,
    Sheet,
    find_name,
    likeness,
    name_finder,
)

# So many of a column's numbers nearly always show what its decimal sign is.
_SAMPLE = 20

REPEATED_NAME = Text(
    "table.repeated-name", "Two columns are named `{name}`. Give each a name of its own."
)
STRAY_WORD = Text(
    "table.stray-word",
    "Column `{column}` holds numbers, but line {line} has `{value}`. Write a number, or ? for a "
    "missing value. If the column holds categories, mark it as nominal.",
)
NOT_FINITE = Text(
    "table.not-finite",
    "Every number must be finite, but line {line} has `{value}` in column `{column}`. "
    "Write a number, or ? for a missing value.",
)
OUT_OF_RANGE = Text(
    "table.out-of-range",
    "Line {line} has `{value}` in column `{column}`. A number may have up to {digits} digits and "
    "an exponent from −{exponent} to {exponent}. Round it, or use another unit.",
)
AMBIGUOUS_NUMBER = Text(
    "table.ambiguous-number",
    "Line {line} has `{value}` in column `{column}`, which can be read in two ways. "
    "Write `{grouped}` if the sign groups thousands, or `{decimal}` if it starts the decimals.",
)
AMBIGUOUS_CASE = Text(
    "table.ambiguous-case",
    "Line {line} has `{value}` in column `{column}`, and other lines have `{other}`. If they mean "
    "the same, spell them alike. If they differ, mark the column as nominal.",
)
UNDECLARED = Text(
    "table.undeclared-value",
    "Line {line} has `{value}` in column `{column}`, whose declared values are: {values}. "
    "Correct the value or declare it.",
)

Readings: TypeAlias = Mapping[str, Sequence[Reading]]


@dataclass(frozen=True)
class _Column:
    name: str
    cells: Sequence[str]
    line_numbers: Sequence[int]
    texts: Counter[str]

    @property
    def filled(self) -> list[str]:
        """The distinct texts, without those that mark a missing number."""
        return [text for text in self.texts if text not in MISSING_NUMBERS]

    def error(self, text: Text, value: str, **values: Value) -> TableError:
        line = self.line_numbers[self.cells.index(value)]
        return TableError(
            text(line=line, value=clipped(value), column=clipped(self.name), **values)
        )


@dataclass(frozen=True)
class _Notation:
    """The signs that a file's unmistakable numbers use, which settle those such as 1,234."""

    decimal_signs: Collection[str | None]
    group_signs: Collection[str | None]

    @classmethod
    def of(cls, columns: Iterable[Readings], expected: str | None) -> "_Notation":
        clear = [found[0] for column in columns for found in column.values() if len(found) == 1]
        decimal_signs = {reading.decimal_sign for reading in clear}
        if expected == "." or (expected is None and "," not in decimal_signs):
            decimal_signs.add(".")
        return cls(decimal_signs, {reading.group_sign for reading in clear})

    def starts_decimals(self, signs: Iterable[str]) -> bool:
        return all(sign in self.decimal_signs and sign not in self.group_signs for sign in signs)

    def settle(self, found: Sequence[Reading]) -> Reading | None:
        if len(found) == 1:
            return found[0]
        decimal, grouped = found
        if (decimal.decimal_sign in self.decimal_signs) == (grouped.group_sign in self.group_signs):
            return None
        return decimal if decimal.decimal_sign in self.decimal_signs else grouped


def build_table(sheet: Sheet, target: str | None, nominal: Collection[str]) -> Table:
    if len(sheet.names) < 2:
        raise TableError(ONE_COLUMN())
    check_names(sheet.names)
    target = find_name(target or sheet.target or sheet.names[-1], sheet.names)
    as_written = {find_name(name, sheet.names) for name in nominal}
    is_numeric = {**sheet.declared_numeric, **dict.fromkeys([target, *as_written], False)}
    cells = read_cells(sheet, is_numeric, as_written)
    return Table.from_columns(sheet.names, cells, target, sheet.declared_values)


def read_cells(
    sheet: Sheet, is_numeric: Mapping[str, bool], as_written: Collection[str]
) -> list[list[Cell]]:
    """What the cells mean, by column. One that `is_numeric` leaves out is judged by its looks."""
    columns = [
        _Column(name, cells, sheet.line_numbers, Counter(cells))
        for name, cells in zip(sheet.names, sheet.columns, strict=True)
    ]
    candidates = [column for column in columns if is_numeric.get(column.name, True)]
    numbers = _numbers(candidates, is_numeric, sheet.decimal_sign)

    def meanings(column: _Column) -> Mapping[str, Cell]:
        if column.name in numbers:
            return numbers[column.name]
        if column.name in sheet.declared_values:
            return _declared_categories(column, sheet.declared_values[column.name])
        return _categories(column, as_written=column.name in as_written)

    # What has no meaning is a missing value.
    return [list(map(meanings(column).get, column.cells)) for column in columns]


def _numbers(
    columns: Sequence[_Column], is_numeric: Mapping[str, bool], decimal_sign: str | None
) -> Mapping[str, Mapping[str, Cell]]:
    """For each column that holds numbers, the value of each of its texts."""

    def readings_of(chosen: Iterable[_Column]) -> dict[str, Readings]:
        found = {c.name: _as_numbers(c, is_numeric.get(c.name, False)) for c in chosen}
        return {name: numbers for name, numbers in found.items() if numbers is not None}

    plain = {c.name: numbers for c in columns if (numbers := plain_numbers(c.filled))}
    others = readings_of(column for column in columns if column.name not in plain)
    samples = [{t: readings(t) for t in islice(p.values, _SAMPLE)} for p in plain.values()]
    notation = _Notation.of([*others.values(), *samples], decimal_sign)
    if not all(notation.starts_decimals(p.decimal_signs) for p in plain.values()):
        # 1.234 may be a thousand and more, so the plain columns need a closer look too.
        plain, others = {}, others | readings_of(c for c in columns if c.name in plain)
        notation = _Notation.of(others.values(), decimal_sign)
    settled = {
        c.name: _settled_numbers(c, others[c.name], notation) for c in columns if c.name in others
    }
    return {**settled, **{name: numbers.values for name, numbers in plain.items()}}


def check_names(names: Sequence[str]) -> None:
    [(name, times)] = Counter(names).most_common(1)
    if times > 1:
        raise TableError(REPEATED_NAME(name=clipped(name)))


def _as_numbers(column: _Column, declared_numeric: bool) -> Readings | None:
    """The readings of each cell, or None if the column holds categories."""
    found = {text: readings(text) for text in column.filled}
    words = [text for text in found if not found[text]]
    number_cells = sum(column.texts[text] for text in found if found[text] or is_not_finite(text))
    word_cells = sum(column.texts[text] for text in found) - number_cells
    # A placeholder such as "n/a" can outnumber the numbers, but it is only one word.
    mostly_numbers = number_cells >= word_cells or len(found) > 2 * len(words)
    if not declared_numeric and not (number_cells and mostly_numbers):
        return None
    if words:
        raise column.error(NOT_FINITE if is_not_finite(words[0]) else STRAY_WORD, words[0])
    return found


def _settled_numbers(column: _Column, numbers: Readings, notation: _Notation) -> dict[str, Cell]:
    values: dict[str, Cell] = {}
    for text, found in numbers.items():
        if (reading := notation.settle(found)) is None:
            raise column.error(AMBIGUOUS_NUMBER, text, **unambiguous_spellings(text))
        if reading.value is None:
            raise column.error(OUT_OF_RANGE, text, digits=MAX_DIGITS, exponent=MAX_EXPONENT)
        values[text] = reading.value
    return values


def _declared_categories(column: _Column, declared: Sequence[str]) -> dict[str, str]:
    meanings, find = {value: value for value in declared}, name_finder(declared)
    for text in column.texts:
        if text not in meanings and text not in MISSING_MARKS:
            if (value := find(text)) is None:
                raise column.error(UNDECLARED, text, values=listed(declared))
            meanings[text] = value
    return meanings


def _categories(column: _Column, as_written: bool) -> dict[str, str]:
    """Hit, HIT and hit are one category, in its commonest spelling. AA, Aa and aa may not be."""
    texts = [text for text, _ in column.texts.most_common() if text not in MISSING_MARKS]
    if as_written:
        return {text: text for text in texts}
    are_codes = all(len(text) <= 2 for text in texts)
    commonest: dict[str, str] = {}
    meanings = {}
    for text in texts:
        meanings[text] = usual = commonest.setdefault(likeness(text), text)
        if are_codes and usual != text:
            raise column.error(AMBIGUOUS_CASE, text, other=usual)
    return meanings
