"""The best split of every node on one level of a tree, found for all of them at once.

This gives what `splits.choose_split` gives for each node alone, from the same two steps: floats
rule out the splits that are clearly worse, and exact scores decide among the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms.criteria import Criterion
from algorithms.errors import InputError
from algorithms.logarithms import NEAR_TIE
from algorithms.table import MISSING, Codes, Floats, Table

# Attributes are counted together up to about this many numbers, which stay in the cache.
_BLOCK_COUNTS = 100_000
# Values times classes on one level. Only a class column of ids or measurements gets near.
MAX_LEVEL_COUNTS = 20_000_000


class Contender(NamedTuple):
    """A split that may be best at its node.

    `codes` has each branch's value if the attribute is nominal, and else the values on both sides
    of the cut. `counts` has each branch's class counts: those of a cut are for at most, above and
    missing, where the last may be absent or empty.
    """

    attribute: int
    codes: list[int]
    counts: list[list[int]]
    merit: float


@dataclass(frozen=True, eq=False)
class Groups:
    """The rows that share a node, and the value of one attribute.

    Groups are in order of node, attribute and value. Those of one node and attribute form a run,
    which goes from `starts[run]` to just before `ends[run]`. `counts` is by class, then group.
    """

    runs: Codes
    codes: Codes
    counts: Codes
    starts: Codes
    ends: Codes


class Block:
    """Some attributes of one kind, with the cells packed so that one sort groups them all."""

    def __init__(self, table: Table, attributes: list[int]) -> None:
        self.attributes = attributes
        self.numeric = table.attributes[attributes[0]].numeric
        self.classes = len(table.classes)
        self.label_bits = self.classes.bit_length()
        self.stride = 1 + max(len(table.attributes[index].written) for index in attributes)
        offsets = np.arange(-MISSING, len(attributes) * self.stride - MISSING, self.stride)
        cells = table.codes.T[attributes] + offsets[:, None]
        self.cells = cells << self.label_bits | table.label_codes

    def group(self, rows: Codes, nodes: Codes, size: int) -> Groups:
        """Count `rows`, each in the node that `nodes` names. Each of `size` nodes needs a row."""
        width = len(self.attributes)
        keys = self.cells.take(rows, axis=1) + nodes * (width * self.stride << self.label_bits)
        keys = keys.ravel()
        keys.sort()
        cells, labels = keys >> self.label_bits, keys & (1 << self.label_bits) - 1
        first = np.empty(len(cells), dtype=np.bool_)
        first[0], first[1:] = True, cells[1:] != cells[:-1]
        cells = cells[first]
        if len(cells) * self.classes > MAX_LEVEL_COUNTS:
            raise InputError(
                f"Values times classes must stay below {MAX_LEVEL_COUNTS:,} on a tree's level, "
                f"but there are {len(cells):,} values and {self.classes:,} classes."
            )
        places = labels * len(cells) + first.cumsum() - 1
        counts = np.bincount(places, minlength=self.classes * len(cells))
        runs = cells // self.stride
        edges = runs.searchsorted(np.arange(size * width + 1))
        codes = cells - runs * self.stride + MISSING
        return Groups(runs, codes, counts.reshape(self.classes, -1), edges[:-1], edges[1:])


def blocks_of(table: Table) -> Iterator[Block]:
    width = max(1, _BLOCK_COUNTS // (len(table) * len(table.classes)))
    for numeric in (False, True):
        alike = [index for index, col in enumerate(table.attributes) if col.numeric == numeric]
        for start in range(0, len(alike), width):
            yield Block(table, alike[start : start + width])


def best_splits(
    blocks: Sequence[Block], criterion: Criterion, rows: Codes, nodes: Codes, size: int
) -> list[list[Contender]]:
    """For each node, its best splits in order of column and cut. None of them has just one branch.

    Under `errors` or at zero gain, nearly all cuts can tie, and only the first few are listed.
    """
    found: list[list[Contender]] = [[] for _ in range(size)]
    # The best merit so far at each node. It starts above that of a split that cannot be made.
    top = np.full(size, np.finfo(np.float64).min)
    for block in blocks:
        screen = _screen_cuts if block.numeric else _screen_values
        for node, contender in screen(block.group(rows, nodes, size), block, criterion, top):
            found[node].append(contender)
    return [
        _settle([each for each in contenders if each.merit >= merit - NEAR_TIE], criterion)
        for contenders, merit in zip(found, top.tolist(), strict=True)
    ]


def count_cuts(groups: Groups) -> Codes:
    """The class counts of the cut above each group, by branch, class and group."""
    running = groups.counts.cumsum(axis=1)
    firsts = groups.counts.take(groups.starts, axis=1)
    before = running.take(groups.starts, axis=1) - firsts
    lacking = groups.codes[groups.starts] == MISSING
    cuts = np.empty((3 if lacking.any() else 2, *running.shape), dtype=np.intp)
    if len(cuts) == 3:
        cuts[2] = (firsts * lacking).take(groups.runs, axis=1)
        before += firsts * lacking
    cuts[0] = running - before.take(groups.runs, axis=1)
    cuts[1] = running.take(groups.ends - 1, axis=1).take(groups.runs, axis=1) - running
    return cuts


def _screen_cuts(
    groups: Groups, block: Block, criterion: Criterion, top: Floats
) -> Iterator[tuple[int, Contender]]:
    cuts = count_cuts(groups).transpose(2, 0, 1)
    merits = criterion.estimate_merits(cuts)
    merits[groups.ends - 1] = -np.inf
    merits[groups.codes == MISSING] = -np.inf
    width = len(block.attributes)
    near = _near_top(merits, groups.runs // width, groups.starts[::width], top, criterion)
    if len(near) > len(groups.starts):
        # Where no cut gains anything, all tie at zero, and scoring each exactly would be slow.
        idle = _gain_nothing(cuts[near])
        kept = _first_two(near[idle], groups.runs // width)
        near = np.concatenate([near[~idle], kept])
    for run, low, high, counts, merit in zip(
        groups.runs[near].tolist(),
        groups.codes[near].tolist(),
        groups.codes[near + 1].tolist(),
        cuts[near].tolist(),
        merits[near].tolist(),
        strict=True,
    ):
        yield run // width, Contender(block.attributes[run % width], [low, high], counts, merit)


def _screen_values(
    groups: Groups, block: Block, criterion: Criterion, top: Floats
) -> Iterator[tuple[int, Contender]]:
    counts = groups.counts.T
    merits = criterion.estimate_from_branches(counts, lambda x: np.add.reduceat(x, groups.starts))
    merits[groups.ends - groups.starts < 2] = -np.inf
    runs, width = np.arange(len(merits)), len(block.attributes)
    for run in _near_top(merits, runs // width, runs[::width], top, criterion).tolist():
        branches = slice(groups.starts[run], groups.ends[run])
        found = groups.codes[branches].tolist(), counts[branches].tolist(), float(merits[run])
        yield run // width, Contender(block.attributes[run % width], *found)


def _near_top(
    merits: Floats, nodes: Codes, starts: Codes, top: Floats, criterion: Criterion
) -> Codes:
    """Raise `top` to each node's best merit, and give the splits that come near it."""
    np.maximum(top, np.maximum.reduceat(merits, starts), out=top)
    near = (merits >= (top - NEAR_TIE)[nodes]).nonzero()[0]
    # Errors are whole numbers, so near is equal.
    return _first_two(near, nodes) if criterion is Criterion.ERRORS else near


def _first_two(equals: Codes, nodes: Codes) -> Codes:
    """Of splits that are known to tie, a node needs one to take and one to show the tie."""
    return np.concatenate([equals[:2], equals[2:][nodes[equals[2:]] != nodes[equals[:-2]]]])


def _gain_nothing(splits: Codes) -> NDArray[np.bool_]:
    """Whether each branch has the classes in exactly the proportions of its node."""
    sizes, totals = splits.sum(axis=2, keepdims=True), splits.sum(axis=1, keepdims=True)
    alike = splits * sizes.sum(axis=1, keepdims=True) == sizes * totals
    return np.asarray(alike.all(axis=(1, 2)))


def _settle(contenders: list[Contender], criterion: Criterion) -> list[Contender]:
    """The contenders whose exact score is best. Those of one shape need to be scored only once."""
    if len(contenders) < 2:
        return contenders
    contenders.sort()
    shapes = [_shape(contender.counts, criterion) for contender in contenders]
    examples = dict(zip(shapes, contenders, strict=True))
    if len(examples) == 1:
        return contenders
    scores = {shape: criterion.score(example.counts) for shape, example in examples.items()}
    top = criterion.best(scores.values())
    best = {shape for shape, score in scores.items() if score is top or score == top}
    return [each for each, shape in zip(contenders, shapes, strict=True) if shape in best]


def _shape(branches: list[list[int]], criterion: Criterion) -> tuple[Any, ...]:
    """All that a score depends on within a node: no order, and a pure branch only by its size."""
    if criterion is not Criterion.GAIN_RATIO:
        branches = [counts for counts in branches if max(counts) < sum(counts)]
    return tuple(sorted([tuple(sorted(counts)) for counts in branches]))
