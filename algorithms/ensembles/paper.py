"""AdaBoost and bagging as they are worked on paper: in fractions, with every tie.

>>> table = Table.from_rows(["x", "y"], [[1, "a"], [2, "b"], [3, "a"], [4, "b"]])
>>> first = boosting_round(table)
>>> [stump.describe(table.names) for stump in first.best]
['if x ≤ 1.5 then a, else b', 'if x ≤ 3.5 then a, else b']
>>> str(first.error), list(map(str, first.new_weights))
('1/4', ['1/6', '1/6', '1/2', '1/6'])
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

import numpy as np

from algorithms.ensembles.adaptive import alpha_of, mistakes, reweigh
from algorithms.ensembles.checks import classes_present, require_count
from algorithms.ensembles.stumps import Stump, StumpSearch
from algorithms.errors import InputError
from algorithms.exact import Number, in_whole_units
from algorithms.model import Queries
from algorithms.queries import as_table
from algorithms.splits import Threshold
from algorithms.table import Cell, Table

# The fractions' digits can double with each round.
MAX_DIGITS = 300
MAX_EXACT_ROUNDS = 100


@dataclass(frozen=True)
class Round:
    """`best` has all the stumps that tie. The rest follows from `stump`, the one that was taken."""

    classes: int
    weights: tuple[Fraction, ...]
    best: tuple[Stump, ...]
    stump: Stump
    wrong_rows: tuple[int, ...]
    error: Fraction
    new_weights: tuple[Fraction, ...]

    @property
    def alpha(self) -> float:
        return alpha_of(self.error, self.classes)

    @property
    def odds(self) -> Fraction:
        """The fraction in alpha = ½ · ln(odds). A perfect stump has none."""
        return (self.classes - 1) * (1 - self.error) / self.error

    @property
    def is_last(self) -> bool:
        """After a perfect stump, or one no better than a guess, there is nothing to boost."""
        return not self.error or self.odds <= 1


def boosting_round(
    table: Table, weights: Sequence[Number] | None = None, stump: Stump | None = None
) -> Round:
    """One round, from equal weights and with the first best stump unless others are given.

    The weights are scaled to sum to 1. They stay as they are if the error is 0 or 1.
    """
    classes = len(classes_present(table))
    units = _whole_weights([1] * len(table) if weights is None else weights, len(table))
    best = tuple(StumpSearch(table).best(np.array(units, dtype=object)))
    stump = stump or best[0]
    total, wrong = sum(units), mistakes(stump, table)
    before = np.array([Fraction(unit, total) for unit in units], dtype=object)
    error = Fraction(before[wrong].sum())
    after = reweigh(before, wrong, classes) if 0 < error < 1 else before
    wrong_rows = tuple(np.flatnonzero(wrong).tolist())
    return Round(classes, tuple(before), best, stump, wrong_rows, error, tuple(after))


def boosting_rounds(table: Table, rounds: int) -> tuple[Round, ...]:
    """Up to `rounds` rounds, each going on from the first of the best stumps."""
    require_count("The number of exact rounds", rounds, most=MAX_EXACT_ROUNDS)
    done = [boosting_round(table)]
    while len(done) < rounds and not done[-1].is_last:
        if max(weight.denominator for weight in done[-1].new_weights) >= 10**MAX_DIGITS:
            raise InputError(
                f"Exact weights may have up to {MAX_DIGITS} digits, "
                f"so this table allows at most {len(done)} rounds."
            )
        done.append(boosting_round(table, done[-1].new_weights))
    return tuple(done)


def boosted_labels(
    table: Table, rounds: Sequence[Round], queries: Queries
) -> list[tuple[str, ...]]:
    """For each query, all the classes that tie for the greatest sum of alphas.

    A sum of logarithms is the logarithm of a product, so products of odds decide it exactly.
    """
    asked = as_table(queries, table.attributes)
    asked.require_numbers()
    answers = [done.stump.predict(asked, table.classes).tolist() for done in rounds]
    for done, codes in zip(rounds, answers, strict=True):
        if not done.error:
            return [(table.classes[code],) for code in codes]
    present, odds = classes_present(table), [done.odds for done in rounds]

    def winners(votes: tuple[int, ...]) -> tuple[str, ...]:
        says = [prod(o for o, v in zip(odds, votes, strict=True) if v == c) for c in present]
        top = max(says)
        return tuple(table.classes[c] for c, say in zip(present, says, strict=True) if say == top)

    ballots = list(zip(*answers, strict=True))
    outcomes = {votes: winners(votes) for votes in set(ballots)}
    return [outcomes[votes] for votes in ballots]


@dataclass(frozen=True)
class Bag:
    """One bootstrap sample, its best stumps, and every vote that one of them casts."""

    rows: tuple[int, ...]
    out_of_bag: tuple[int, ...]
    best: tuple[Stump, ...]
    votes: tuple[str, ...]


@dataclass(frozen=True)
class BaggedVote:
    bags: tuple[Bag, ...]
    labels: tuple[str, ...]


def bagged_vote(
    table: Table, samples: Sequence[Sequence[int]], query: Sequence[Cell]
) -> BaggedVote:
    """Fit a stump to each sample of row indexes, and let the stumps vote on the query."""
    classes_present(table)
    require_count("The number of samples", len(samples))
    asked = as_table([query], table.attributes)
    asked.require_numbers()
    bags = tuple([_bag(table, rows, asked) for rows in samples])
    return BaggedVote(bags, possible_winners([bag.votes for bag in bags]))


def possible_winners(ballots: Sequence[Collection[str]]) -> tuple[str, ...]:
    """The labels that win or tie, if each voter may cast any one of the labels on its ballot."""
    labels = dict.fromkeys(label for ballot in ballots for label in ballot)
    return tuple([label for label in labels if _can_win(label, ballots)])


def _can_win(label: str, ballots: Sequence[Collection[str]]) -> bool:
    """Give the label every vote it can get. Can the rest be spread so that no rival has more?"""
    others = [ballot for ballot in ballots if label not in ballot]
    most = len(ballots) - len(others)
    cast: dict[str, list[Collection[str]]] = {rival: [] for ballot in others for rival in ballot}

    def place(ballot: Collection[str], tried: set[str]) -> bool:
        """If a rival has no room, one of its voters may move on to make some."""
        for rival in ballot:
            if rival in tried:
                continue
            tried.add(rival)
            if len(cast[rival]) < most:
                cast[rival].append(ballot)
                return True
            for seat, voter in enumerate(cast[rival]):
                if place(voter, tried):
                    cast[rival][seat] = ballot
                    return True
        return False

    return all(place(ballot, set()) for ballot in others)


def _bag(table: Table, rows: Sequence[int], asked: Table) -> Bag:
    times = Counter(rows)
    if not times or not all(row in range(len(table)) for row in times):
        raise InputError(f"A sample needs at least one row, and only the table's {len(table):,}.")
    sample = table.subset(list(times))
    best = tuple(StumpSearch(sample).best(np.array(list(times.values()))))
    votes = {vote for stump in best for vote in _votes(stump, sample, asked)}
    out_of_bag = tuple([row for row in range(len(table)) if row not in times])
    return Bag(tuple(rows), out_of_bag, best, tuple([c for c in table.classes if c in votes]))


def _votes(stump: Stump, sample: Table, asked: Table) -> tuple[str, ...]:
    if _is_undecided(stump, sample, asked):
        return stump.then, stump.otherwise
    return (stump.then if stump.passes(asked)[0] else stump.otherwise,)


def _is_undecided(stump: Stump, sample: Table, asked: Table) -> bool:
    """Whether another test that parts the sample in the same way sends the query elsewhere."""
    if stump.attribute is None:
        return False
    code = asked.codes[0, stump.attribute]
    if isinstance(stump.test, Threshold):  # Any threshold in the gap is right.
        value = asked.attributes[stump.attribute].value(code)
        return bool(stump.test.low < value < stump.test.high)
    seen = set(sample.codes[:, stump.attribute].tolist())  # Of two values, either may be tested.
    return len(seen) == 2 and code not in seen


def _whole_weights(weights: Sequence[Number], rows: int) -> list[int]:
    if len(weights) != rows:
        raise InputError(f"Each of the {rows:,} rows needs a weight, but there are {len(weights)}.")
    units, _ = in_whole_units(set(weights))
    if min(units.values()) <= 0:
        raise InputError(f"Each weight must be above 0, but one is {min(weights)}.")
    return [units[weight] for weight in weights]
