"""A table of examples: one row each, with named attributes and a class.

>>> table = Table.from_rows(["sky", "heat", "play"], [["sun", 30, "no"], ["rain", 18.5, "yes"]])
>>> table.rows
(('sun', 30), ('rain', Fraction(37, 2)))
>>> table.codes.tolist()
[[0, 1], [1, 0]]

A column lists its values once, and a cell holds a *code*: its value's place in that list. Numbers
are listed in rising order, so comparing two codes compares the two numbers, exactly.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain, count
from math import isfinite
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.exact import Exact, Number, exact

Value: TypeAlias = Exact | str | None
Cell: TypeAlias = Number | str | None
Codes: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]

# As an index, -1 picks the last entry, so a list of values with None added decodes it too.
MISSING = -1

# Up to here, Python sorts a column sooner than numpy can set about it.
_FEW_CELLS = 60


@dataclass(frozen=True)
class Column:
    """A name, and the values that the codes stand for. `written` holds them as they were given."""

    name: str
    numeric: bool
    written: tuple[Any, ...]

    @cached_property
    def values(self) -> tuple[Any, ...]:
        """Nominal values in declared order, or exact numbers in rising order."""
        return tuple(map(exact, self.written)) if self.numeric else self.written

    @cached_property
    def floats(self) -> Floats:
        """A float for each code: the number, or the code itself if nominal. NaN comes last."""
        numbers = self.written if self.numeric else range(len(self.written))
        return _frozen(np.array([*numbers, np.nan], dtype=np.float64))

    def value(self, code: int) -> Any:
        """What one code stands for. Unlike `values`, it makes no other number exact."""
        if code == MISSING:
            return None
        return exact(self.written[code]) if self.numeric else self.written[code]

    def decode(self, codes: Codes) -> list[Any]:
        return list(map((*self.values, None).__getitem__, codes.tolist()))


@dataclass(frozen=True, eq=False)
class Table:
    """`codes` has a row per example and a column per attribute; `label_codes` has the classes."""

    attributes: tuple[Column, ...]
    target: Column
    codes: Codes
    label_codes: Codes
    # For a subset, each row's index in the whole table, so that an error names the right row.
    origins: Codes | None = None

    @classmethod
    def from_rows(
        cls,
        header: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        target: str | None = None,
        declared: Mapping[str, Sequence[str]] | None = None,
    ) -> Self:
        """Numbers make a column numeric, text makes it nominal, and None is a missing value.

        The class is the column named `target`, or else the last, and is always read as text.
        Nominal values keep the order given in `declared`, or else the order they appear in.
        """
        rows = list(rows)
        for number, row in enumerate(rows, start=1):
            if len(row) != len(header):
                raise InputError(
                    f"Each row needs {len(header)} values, but row {number} has {len(row)}."
                )
        if not rows:
            raise InputError("A table needs at least one row.")
        return cls.from_columns(header, columns_of(rows, len(header)), target, declared)

    @classmethod
    def from_columns(
        cls,
        header: Sequence[str],
        columns: Sequence[Sequence[Cell]],
        target: str | None = None,
        declared: Mapping[str, Sequence[str]] | None = None,
    ) -> Self:
        """Like `from_rows`, for cells that are already arranged by column."""
        _check_shape(header, columns, target)
        declared = declared or {}
        cells = dict(zip(header, columns, strict=True))
        target = header[-1] if target is None else target
        labels = [None if label is None else str(label) for label in cells.pop(target)]
        classes, label_codes = encode(target, labels, declared.get(target))
        columns_with_codes = [encode(name, cells[name], declared.get(name)) for name in cells]
        return cls.from_codes(columns_with_codes, classes, label_codes)

    @classmethod
    def from_codes(
        cls,
        columns: Iterable[tuple[Column, Codes]],
        target: Column,
        label_codes: Codes,
        origins: Codes | None = None,
    ) -> Self:
        """Put together attributes that are already encoded."""
        attributes, codes = zip(*columns, strict=True)
        return cls(attributes, target, _frozen(np.array(codes).T), _frozen(label_codes), origins)

    def __len__(self) -> int:
        return len(self.label_codes)

    def subset(self, rows: Sequence[int] | NDArray[Any]) -> Self:
        """The rows picked by indexes or by a mask. Columns, and so codes, keep their meaning."""
        picked = np.asarray(rows) if len(rows) else np.empty(0, dtype=np.intp)
        if picked.dtype == bool:
            picked = np.arange(len(self))[picked]
        codes, label_codes = _frozen(self.codes[picked]), _frozen(self.label_codes[picked])
        origins = picked if self.origins is None else self.origins[picked]
        return type(self)(self.attributes, self.target, codes, label_codes, origins)

    def row_number(self, row: int) -> int:
        """What to call a row in a message: its place in the whole table, counted from 1."""
        return int(row if self.origins is None else self.origins[row]) + 1

    def labelled(self) -> Self:
        """The rows whose class is known."""
        known = self.label_codes != MISSING
        return self if known.all() else self.subset(known)

    @property
    def names(self) -> tuple[str, ...]:
        """The attributes' names."""
        return tuple([column.name for column in self.attributes])

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.values

    @cached_property
    def class_counts(self) -> tuple[int, ...]:
        """How many rows each class has, in the order of `classes`."""
        counts = np.bincount(self.label_codes - MISSING, minlength=len(self.classes) + 1)
        return tuple(counts[1:].tolist())

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each row's class, which must be known."""
        self.require_labels()
        return tuple(self.target.decode(self.label_codes))

    @cached_property
    def rows(self) -> tuple[tuple[Value, ...], ...]:
        """Each row's attribute values, with exact numbers."""
        return tuple(zip(*map(Column.decode, self.attributes, self.codes.T), strict=True))

    @property
    def examples(self) -> list[tuple[tuple[Value, ...], str]]:
        """Each row as a pair of features and label."""
        return list(zip(self.rows, self.labels, strict=True))

    @cached_property
    def floats(self) -> Floats:
        """`codes` with each number in place of its code, and NaN for a missing value."""
        pairs = zip(self.attributes, self.codes.T, strict=True)
        return _frozen(np.column_stack([column.floats[codes] for column, codes in pairs]))

    def require_labels(self) -> None:
        """Refuse a table that no method can learn from."""
        if not len(self):
            raise InputError("A table needs at least one row.")
        if sum(self.class_counts) < len(self):
            row = self.row_number(int(np.argmax(self.label_codes == MISSING)))
            raise InputError(f"Each row needs a class, but row {row} has no {self.target.name!r}.")

    def require_classes(self) -> None:
        """Refuse a table with nothing to tell apart."""
        self.require_labels()
        if max(self.class_counts) == len(self):
            raise InputError(
                f"A classifier needs at least two classes, but the class column, "
                f"{self.target.name!r}, has {self.labels[0]!r} in every row."
            )

    def require_numbers(self) -> None:
        """Refuse a missing number, for methods that cannot work without it."""
        if self.codes.min(initial=0) != MISSING:
            return
        numeric = np.array([column.numeric for column in self.attributes])
        for row, attribute in np.argwhere((self.codes == MISSING) & numeric)[:1]:
            number, name = self.row_number(row), self.names[attribute]
            raise InputError(f"This method needs every number, but row {number} has no {name!r}.")


def _check_shape(
    header: Sequence[str], columns: Sequence[Sequence[Cell]], target: str | None
) -> None:
    if len(header) < 2:
        raise InputError("A table needs at least two columns: an attribute and the class.")
    if len(set(header)) < len(header):
        [(name, _)] = Counter(header).most_common(1)
        raise InputError(f"Each column needs a name of its own, but {name!r} is repeated.")
    if target is not None and target not in header:
        raise InputError(f"The class must be one of the columns, but none is named {target!r}.")
    if len(columns) != len(header) or len(set(map(len, columns))) > 1:
        raise InputError("A table needs one column for each name, all of the same length.")


def columns_of(rows: Iterable[Sequence[Cell]], width: int) -> list[list[Cell]]:
    """`zip(*rows)` would keep an iterator for each row, and so set off the garbage collector."""
    cells = list(chain.from_iterable(rows))
    return [cells[first::width] for first in range(width)]


def encode(
    name: str, cells: Sequence[Any], declared: Sequence[str] | None = None
) -> tuple[Column, Codes]:
    """A column that lists the cells' values, and each cell's code in it."""
    if declared is None and len(cells) > _FEW_CELLS and _are_floats(cells):
        numbers, codes = np.unique(np.fromiter(cells, np.float64, len(cells)), return_inverse=True)
        _require_finite(name, (numbers[0], numbers[-1]))  # NaN is sorted to the end.
        return Column(name, numeric=True, written=tuple(numbers.tolist())), codes
    # A value takes the next free code when it is first looked up.
    seen: dict[Any, int] = defaultdict(count().__next__, {None: MISSING})
    codes = np.fromiter(map(seen.__getitem__, cells), np.intp, len(cells))
    del seen[None]
    is_text = {issubclass(kind, str) for kind in set(map(type, seen))}
    if declared is not None:
        column = _declared_column(name, seen, declared)
    elif False not in is_text:
        return Column(name, numeric=False, written=tuple(seen)), codes
    elif True in is_text:
        text = next(value for value in seen if isinstance(value, str))
        raise InputError(f"A column holds numbers or text, but {name!r} has numbers and {text!r}.")
    elif _compare_as_written(seen):
        _require_finite(name, seen)
        column = Column(name, numeric=True, written=tuple(sorted(seen)))
    else:
        return _encode_exactly(name, seen, codes)
    return column, _renumbered(codes, seen, column)


def _are_floats(cells: Sequence[Any]) -> bool:
    return type(cells[0]) is float and set(map(type, cells)) == {float}


def _encode_exactly(name: str, seen: Iterable[Any], codes: Codes) -> tuple[Column, Codes]:
    numbers = list(map(exact, seen))
    _require_finite(name, numbers)
    column = Column(name, numeric=True, written=tuple(sorted(set(numbers))))
    return column, _renumbered(codes, numbers, column)


def _renumbered(codes: Codes, values: Iterable[Any], column: Column) -> Codes:
    """Turn places among `values` into places in the column's list."""
    code_of = dict(zip(column.written, count()))
    return np.array([*map(code_of.__getitem__, values), MISSING], dtype=np.intp)[codes]


def _declared_column(name: str, seen: Iterable[Any], declared: Sequence[str]) -> Column:
    values = dict.fromkeys(declared)
    for value in seen:
        if value not in values:
            raise InputError(f"Each value must be declared, but {name!r} also has {value!r}.")
    return Column(name, numeric=False, written=tuple(values))


def _compare_as_written(numbers: Iterable[Any]) -> bool:
    """Making numbers exact is slow, and sorting needs it only for a mix such as 0.1 and 1/10."""
    kinds = set(map(type, numbers))
    return kinds <= {int, float, np.int64, np.float64} or kinds <= {int, Decimal}


def _require_finite(name: str, numbers: Iterable[Any]) -> None:
    try:
        finite = all(map(isfinite, numbers))
    except OverflowError:
        finite = False
    if not finite:
        raise InputError(f"Every number must be finite, but {name!r} holds NaN or an infinity.")


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
