"""Every label that some greedy tree gives a query.

There can be very many such trees, but a query meets only one path in each. So follow the query
down every best split, and collect the majorities of the nodes where it comes to rest.

>>> examples = [(("a", "x"), "yes"), (("b", "y"), "no")]
>>> id3_labels(examples, [("a", "x"), ("a", "y")])
[('yes',), ('yes', 'no')]
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from algorithms.criteria import Counts, Criterion, majority_classes
from algorithms.errors import InputError
from algorithms.model import Queries
from algorithms.queries import as_table
from algorithms.splits import ABOVE, AT_MOST, Split, choose_split
from algorithms.table import MISSING, Codes, Table, Value
from algorithms.trees.stopping import FULL_GROWTH, Stopping

# For one query. Only a large table in which nearly everything ties gets near.
MAX_NODES = 5_000


@dataclass(frozen=True)
class Options:
    """What a greedy tree may do at one node: take one of `splits`, or else answer with `labels`.

    A nominal attribute with one value left is among the splits if nothing gains more than it does.
    """

    counts: tuple[int, ...]
    labels: tuple[str, ...]
    splits: tuple[Split, ...]

    @property
    def may_stop(self) -> bool:
        return all(len(split.branches) == 1 for split in self.splits)


def options_at(
    table: Table,
    criterion: Criterion | str = Criterion.GAIN,
    stopping: Stopping = FULL_GROWTH,
    depth: int = 0,
) -> Options:
    """The options at a node, given the table of its rows."""
    criterion, counts = Criterion(criterion), table.class_counts
    best = choose_split(table, criterion).best_splits if stopping.allows_node(counts, depth) else ()
    if best and not stopping.allows_split(best[0].counts, criterion):
        best = ()
    return Options(counts, majorities(table, counts), best)


def majorities(table: Table, counts: Counts) -> tuple[str, ...]:
    return majority_classes(table.classes, counts)


def branch_rows(table: Table, split: Split, value: str | None) -> Codes:
    """The indexes of the rows that take one branch."""
    column, codes = table.attributes[split.attribute], table.codes[:, split.attribute]
    if value is None:
        return np.flatnonzero(codes == MISSING)
    if split.threshold is None:
        return np.flatnonzero(codes == column.values.index(value))
    above = codes > bisect_left(column.values, split.threshold.low)
    return np.flatnonzero(above if value == ABOVE else ~above & (codes != MISSING))


def admissible_labels(
    table: Table,
    queries: Queries,
    criterion: Criterion | str = Criterion.GAIN,
    stopping: Stopping = FULL_GROWTH,
) -> list[tuple[str, ...]]:
    """For each query, its labels under every choice of best split, threshold and majority."""
    table.require_labels()
    criterion = Criterion(criterion)

    @lru_cache(maxsize=MAX_NODES)
    def node_of(rows: bytes, depth: int) -> tuple[Table, Options]:
        here = table.subset(np.frombuffer(rows, dtype=np.intp))
        return here, options_at(here, criterion, stopping, depth)

    def labels_of(query: Sequence[Value]) -> tuple[str, ...]:
        found: set[str] = set()
        waiting = [(np.arange(len(table)).tobytes(), 0)]
        seen = set(waiting)
        while waiting:
            rows, depth = waiting.pop()
            indexes = np.frombuffer(rows, dtype=np.intp)
            if found.issuperset(table.target.decode(np.unique(table.label_codes[indexes]))):
                continue
            here, options = node_of(rows, depth)
            for onward in _ways_on(here, options, query):
                if onward is None:
                    found.update(options.labels)
                    continue
                # Without a limit on depth, the same rows make the same node on any level.
                child = (indexes[onward].tobytes(), depth + (stopping.max_depth is not None))
                if child not in seen:
                    seen.add(child)
                    waiting.append(child)
            if len(seen) > MAX_NODES:
                raise InputError(
                    f"Ties may lead a query to at most {MAX_NODES:,} nodes, but here lead to more."
                )
        return tuple([label for label in table.classes if label in found])

    return [labels_of(query) for query in as_table(queries, table.attributes).rows]


def id3_labels(
    examples: Sequence[tuple[Sequence[Hashable], str]], queries: Sequence[Sequence[Hashable]]
) -> list[tuple[str, ...]]:
    """The same for ID3 on plain lists, where every feature is nominal, even a number."""
    names: dict[Any, str] = {}

    def nominal(features: Sequence[Hashable]) -> list[str]:
        return [names.setdefault(value, str(len(names))) for value in features]

    rows = [[*nominal(features), label] for features, label in examples]
    header = [f"column {number}" for number in range(len(rows[0]) if rows else 0)]
    return admissible_labels(Table.from_rows(header, rows), list(map(nominal, queries)))


def _ways_on(table: Table, options: Options, query: Sequence[Value]) -> Iterator[Codes | None]:
    """The rows of each branch that the query can take, and None if it can come to rest here."""
    if options.may_stop:
        yield None
    for split in options.splits:
        for value in _branches_for(split, query[split.attribute]):
            if all(branch.value != value for branch in split.branches):
                yield None
            elif len(split.branches) > 1:
                yield branch_rows(table, split, value)


def _branches_for(split: Split, value: Any) -> list[str | None]:
    """A number inside the gap goes either way, since the threshold may lie on either side of it."""
    if value is None or split.threshold is None:
        return [value]
    sides = {AT_MOST: value < split.threshold.high, ABOVE: value > split.threshold.low}
    return [side for side, possible in sides.items() if possible]
