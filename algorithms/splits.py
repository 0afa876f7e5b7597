"""Choosing the split at one node of a decision tree.

A nominal attribute splits the rows one way, with a branch for each value. A numeric attribute
can be cut in any gap between two of its values. Rows that lack the value take a branch of their
own. Score every split, and keep all that share the best score.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from algorithms.criteria import Criterion, Score
from algorithms.errors import InputError
from algorithms.exact import Exact, Number, exact, quotient
from algorithms.logarithms import NEAR_TIE
from algorithms.table import MISSING, Codes, Column, Floats, Table

# Values times classes, for one attribute. Only a class column of ids or measurements gets near.
MAX_COUNTS = 5_000_000

AT_MOST, ABOVE = "<=", ">"


@dataclass(frozen=True)
class Threshold:
    """The gap between two neighbouring values. Every t with low <= t < high cuts the same way."""

    low: Exact
    high: Exact

    @property
    def midpoint(self) -> Exact:
        total = self.low + self.high
        return quotient(total.numerator, 2 * total.denominator)

    def admits(self, threshold: Number) -> bool:
        """Whether the test `value <= threshold` makes this cut."""
        return self.low <= exact(threshold) < self.high


@dataclass(frozen=True)
class Branch:
    """`value` is a nominal value, AT_MOST or ABOVE a threshold, or None for the rows without one.

    `counts` has the rows of each class, in the order of the table's `classes`.
    """

    value: str | None
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Split:
    """A test of one attribute, given by its index, and the branches that some row takes."""

    attribute: int
    branches: tuple[Branch, ...]
    threshold: Threshold | None = None

    @property
    def counts(self) -> list[tuple[int, ...]]:
        """What the functions in `criteria` take."""
        return [branch.counts for branch in self.branches]


@dataclass(frozen=True)
class Candidate:
    """The best that one attribute can do: a score, and each of its splits that reaches it."""

    attribute: int
    name: str
    score: Score
    splits: tuple[Split, ...]


@dataclass(frozen=True)
class Choice:
    """A candidate for each attribute that can split the rows, and those that tie for best."""

    criterion: Criterion
    candidates: tuple[Candidate, ...]
    best: tuple[Candidate, ...]

    @property
    def best_names(self) -> tuple[str, ...]:
        return tuple([candidate.name for candidate in self.best])

    @property
    def best_splits(self) -> tuple[Split, ...]:
        return tuple([split for candidate in self.best for split in candidate.splits])


def choose_split(
    table: Table, criterion: Criterion | str, attributes: Iterable[int] | None = None
) -> Choice:
    """Compare the given attributes, or all. The choice is empty if none of them can split."""
    criterion = Criterion(criterion)
    attributes = range(len(table.attributes)) if attributes is None else attributes
    found = [best_of_attribute(table, attribute, criterion) for attribute in attributes]
    candidates = tuple([candidate for candidate in found if candidate])
    if not candidates:
        return Choice(criterion, (), ())
    top = criterion.best(candidate.score for candidate in candidates)
    return Choice(criterion, candidates, tuple([c for c in candidates if c.score == top]))


def best_of_attribute(table: Table, attribute: int, criterion: Criterion | str) -> Candidate | None:
    """One attribute's best splits, or None for a numeric attribute with no gap to cut in."""
    criterion = Criterion(criterion)
    splits = _splits(table, attribute, screen=criterion)
    if not splits:
        return None
    scores = [criterion.score(split.counts) for split in splits]
    top = criterion.best(scores)
    best = [split for split, score in zip(splits, scores, strict=True) if score == top]
    return Candidate(attribute, table.attributes[attribute].name, top, tuple(best))


def splits_of(table: Table, attribute: int) -> list[Split]:
    """Every split on the attribute: one if it is nominal, else one per gap, from low to high."""
    return _splits(table, attribute, screen=None)


def split_at(table: Table, attribute: int, threshold: Number) -> Split | None:
    """The split made by `value <= threshold`, or None if all values fall on one side."""
    for split in splits_of(table, attribute):
        if split.threshold and split.threshold.admits(threshold):
            return split
    return None


def count_by_value(table: Table, attribute: int) -> tuple[Codes, Codes]:
    """The attribute's codes that occur, rising from MISSING, and a row of class counts for each."""
    table.require_labels()
    column, classes = table.attributes[attribute], len(table.classes)
    cells = table.codes[:, attribute]
    if len(column.written) <= len(table):
        codes, places = np.arange(MISSING, len(column.written)), cells - MISSING
    else:  # Deep in a tree few rows are left, and they should not pay for all the values.
        codes, places = np.unique(cells, return_inverse=True)
    check_counts(table, column, len(codes))
    counts = np.bincount(places * classes + table.label_codes, minlength=len(codes) * classes)
    counts = counts.reshape(len(codes), classes)
    occurs = counts.any(axis=1)
    return codes[occurs], counts[occurs]


def check_counts(table: Table, column: Column, values: int) -> None:
    """Refuse to count so many of the column's values by class."""
    if values * len(table.classes) > MAX_COUNTS:
        raise InputError(
            f"Values times classes must stay below {MAX_COUNTS:,}, but {column.name!r} has "
            f"{len(column.written):,} values and {table.target.name!r} has "
            f"{len(table.classes):,} classes."
        )


def _splits(table: Table, attribute: int, screen: Criterion | None) -> list[Split]:
    """The attribute's splits. With `screen`, only those that could be best by that criterion."""
    column = table.attributes[attribute]
    codes, counts = count_by_value(table, attribute)
    known = slice(1 if codes[0] == MISSING else 0, None)
    codes, counts, unknown = codes[known], counts[known], counts[: known.start]
    if not column.numeric:
        values = [*map(column.value, codes.tolist()), None]
        return [Split(attribute, _branches(values, np.concatenate([counts, unknown])))]
    if len(codes) < 2:
        return []
    cuts = _count_cuts(counts, unknown)
    gaps = range(len(cuts)) if screen is None else _near_best(screen.estimate_merits(cuts))
    return [
        Split(
            attribute,
            _branches([AT_MOST, ABOVE, None], cuts[gap]),
            Threshold(column.value(codes[gap]), column.value(codes[gap + 1])),
        )
        for gap in gaps
    ]


def _count_cuts(counts: Codes, unknown: Codes) -> Codes:
    """Class counts by gap and branch. Each gap moves one more value's rows to the low side."""
    running = counts.cumsum(axis=0)
    cuts = np.empty((len(counts) - 1, 2 + len(unknown), counts.shape[1]), dtype=np.intp)
    cuts[:, 0] = running[:-1]
    cuts[:, 1] = running[-1] - running[:-1]
    cuts[:, 2:] = unknown
    return cuts


def _near_best(merits: Floats) -> list[int]:
    """Floats rule out the cuts that are clearly worse, and leave the rest to exact scores."""
    near: list[int] = np.flatnonzero(merits >= merits.max() - NEAR_TIE).tolist()
    return near


def _branches(values: list[str | None], counts: Codes) -> tuple[Branch, ...]:
    """The last value, None, is used only if `counts` has a row for missing values."""
    return tuple(map(Branch, values, map(tuple, counts.tolist())))
