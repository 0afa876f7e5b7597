"""OneR: classify by one attribute, the one whose rules make the fewest errors.

Each value of an attribute gives one rule, which answers with the majority class of its rows.
A missing value counts as a value of its own. The two forms here differ in how they treat numbers:

- `compare_attributes` is the form worked on paper. It cuts a numeric attribute once, in the best
  place, and keeps every attribute, cut and class that ties.
- `one_r` is the learner as Weka has it. It cuts a numeric attribute into any number of intervals.

>>> table = Table.from_rows(["sky", "play"], [["sun", "no"], ["rain", "yes"], ["sun", "no"]])
>>> compare_attributes(table).best_names
('sky',)
>>> one_r(table).predict([["rain"]]).labels
['yes']
"""

from dataclasses import dataclass
from itertools import pairwise
from operator import add

import numpy as np

from algorithms.criteria import Criterion, errors, majority_classes, misclassified
from algorithms.errors import InputError
from algorithms.model import Predictions, Queries
from algorithms.queries import as_table
from algorithms.splits import Branch, Split, Threshold, choose_split, count_by_value
from algorithms.table import MISSING, Codes, Column, Floats, Table
from algorithms.trees.text import condition, printable


@dataclass(frozen=True)
class Rule:
    """The rows that take `branch` get a class. Each of `labels` is a majority, and so is right."""

    branch: Branch
    labels: tuple[str, ...]
    errors: int


@dataclass(frozen=True)
class RuleSet:
    """One attribute's rules. A numeric attribute has a rule set for each of its best cuts."""

    attribute: int
    name: str
    threshold: Threshold | None
    rules: tuple[Rule, ...]

    @property
    def errors(self) -> int:
        return sum(rule.errors for rule in self.rules)


@dataclass(frozen=True)
class Comparison:
    """Every attribute's rules, and those with the fewest errors."""

    rule_sets: tuple[RuleSet, ...]
    best: tuple[RuleSet, ...]

    @property
    def best_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule_set.name for rule_set in self.best))


def compare_attributes(table: Table) -> Comparison:
    """OneR on paper, which is the choice of a root split by its errors."""
    table.require_classes()
    choice = choose_split(table, Criterion.ERRORS)
    if not choice.best:
        raise InputError("OneR needs an attribute with two different values, but none has.")
    rule_sets = [rules_of(table, split) for found in choice.candidates for split in found.splits]
    fewest = choice.best[0].score
    return Comparison(tuple(rule_sets), tuple([r for r in rule_sets if r.errors == fewest]))


def rules_of(table: Table, split: Split) -> RuleSet:
    """A rule for each branch of the split."""
    rules = [
        Rule(branch, majority_classes(table.classes, branch.counts), misclassified(branch.counts))
        for branch in split.branches
    ]
    name = table.attributes[split.attribute].name
    return RuleSet(split.attribute, name, split.threshold, tuple(rules))


@dataclass(frozen=True, eq=False)
class Buckets:
    """One attribute's class counts: a row for each value or interval, then two more.

    The last but one is for values that were never declared, and the last for missing values.
    An interval includes its lower boundary. Boundaries are floats, rounded as Weka rounds them.
    """

    attribute: int
    boundaries: Floats
    counts: Codes

    @property
    def errors(self) -> int:
        return errors(self.counts.tolist())

    def counts_for(self, queries: Table) -> Codes:
        """The class counts of the bucket that each query falls in."""
        column, codes = queries.attributes[self.attribute], queries.codes[:, self.attribute]
        if column.numeric:
            buckets = np.searchsorted(self.boundaries, column.floats[codes], side="right")
        else:
            buckets = np.minimum(codes, len(self.counts) - 2)
        return self.counts[np.where(codes == MISSING, -1, buckets)]


@dataclass(frozen=True, eq=False)
class OneR:
    """`chosen` makes the predictions. `rivals` are later attributes with as few errors."""

    attributes: tuple[Column, ...]
    classes: tuple[str, ...]
    chosen: Buckets
    rivals: tuple[Buckets, ...]

    def predict(self, queries: Queries) -> Predictions:
        """In a bucket without training rows all classes tie, so the first is taken."""
        table = as_table(queries, self.attributes)
        counts = self.chosen.counts_for(table)
        codes = counts.argmax(axis=1)
        tied = (counts == counts.max(axis=1, keepdims=True)).sum(axis=1) > 1
        for rival in self.rivals:
            tied |= rival.counts_for(table).argmax(axis=1) != codes
        counts = np.where(counts.any(axis=1, keepdims=True), counts, 1)
        return Predictions(self.classes, codes, tied, counts / counts.sum(axis=1, keepdims=True))

    def describe(self) -> str:
        column, counts = self.attributes[self.chosen.attribute], self.chosen.counts
        if column.numeric:
            tests = _intervals(printable(column.name), self.chosen.boundaries)
        else:
            tests = [condition(column.name, value, None) for value in column.values]
        rules = list(zip(tests, counts[:-2], strict=True))
        if counts[-1].any():
            rules.append((condition(column.name, None, None), counts[-1]))
        lines = [f"if {test} then {printable(self.classes[row.argmax()])}" for test, row in rules]
        rows = int(counts.sum())
        return "\n".join([*lines, f"Right on {rows - self.chosen.errors} of {rows} training rows."])


def one_r(table: Table, bucket: int = 6) -> OneR:
    """Learn as Weka's OneR does. An interval grows until its majority has `bucket` rows."""
    if bucket < 1:
        raise InputError(f"A bucket must hold at least 1 row, but the size given is {bucket}.")
    table = table.labelled()
    table.require_classes()
    found = [_buckets(table, attribute, bucket) for attribute in range(len(table.attributes))]
    scored = [(buckets.errors, buckets) for buckets in found if buckets]
    if not scored:
        raise InputError("OneR needs an attribute with a known value, but none has.")
    fewest = min(wrong for wrong, _ in scored)
    chosen, *rivals = [buckets for wrong, buckets in scored if wrong == fewest]
    return OneR(table.attributes, table.classes, chosen, tuple(rivals))


def _buckets(table: Table, attribute: int, size: int) -> Buckets | None:
    """None for a numeric attribute whose values are all missing."""
    column = table.attributes[attribute]
    codes, counts = count_by_value(table, attribute)
    if not column.numeric:
        by_value = np.zeros((len(column.written) + 2, len(table.classes)), dtype=np.intp)
        by_value[codes] = counts
        return Buckets(attribute, np.empty(0), by_value)
    known = codes != MISSING
    if not known.any():
        return None
    starts = _interval_starts(counts[known], size)
    values, missing = column.floats[codes[known]], counts[~known].sum(axis=0)
    boundaries = values[starts[1:] - 1] / 2 + values[starts[1:]] / 2
    by_interval = np.add.reduceat(counts[known], starts)
    return Buckets(attribute, boundaries, np.vstack([by_interval, np.zeros_like(missing), missing]))


def _interval_starts(counts: Codes, size: int) -> Codes:
    """Where each interval starts, given the class counts of the values from low to high."""
    starts, interval = [0], counts[0].tolist()
    majorities = counts.argmax(axis=1).tolist()
    for place, row in enumerate(counts[1:].tolist(), start=1):
        most = max(interval)
        if most < size or interval.index(most) == majorities[place]:
            interval = list(map(add, interval, row))
        else:
            starts.append(place)
            interval = row
    # A boundary between two intervals with the same answer would say nothing.
    answers = np.add.reduceat(counts, starts).argmax(axis=1)
    return np.compress(np.diff(answers, prepend=-1) != 0, starts)


def _intervals(name: str, boundaries: Floats) -> list[str]:
    edges = [f"{boundary:.12g}" for boundary in boundaries]
    if not edges:
        return [f"{name} is known"]
    between = [f"{low} <= {name} < {high}" for low, high in pairwise(edges)]
    return [f"{name} < {edges[0]}", *between, f"{name} >= {edges[-1]}"]
