"""The soft-margin SVM: a wide street that points may enter, at a price.

It minimises ½ ‖w‖² + C Σ max(0, 1 − y (w·x + b)). With more than two classes there is a machine
for each pair, and the machines vote.

>>> table = Table.from_rows(["x", "class"], [[0, "a"], [1, "a"], [3, "b"], [5, "b"]])
>>> svm(table, c=10).predict([[1.9], [2.1]]).labels
['a', 'b']
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from algorithms import linear
from algorithms.errors import InputError
from algorithms.exact import Number
from algorithms.linear import Boundary, Features
from algorithms.model import Predictions, Progress, Queries
from algorithms.svm.kernels import Kernel
from algorithms.svm.smo import solve_dual
from algorithms.table import Codes, Floats, Table

MAX_STEPS = 200_000
_ON_THE_BOUNDARY = 1e-9
_MOST_DESCRIBED = 10


@dataclass(frozen=True, eq=False)
class Machine:
    """Tells two classes apart, by the sign of Σ α y K(support vector, x) + bias.

    `support` has the training rows with α > 0, and `coefficients` their α y. Classes are codes.
    """

    positive: int
    negative: int
    support: Codes
    coefficients: Floats
    bias: float
    objective: float
    steps: int
    converged: bool


@dataclass(frozen=True, eq=False)
class Svm:
    """`vectors` holds the training rows in `support`, measured from `origin`."""

    features: Features
    kernel: Kernel
    c: float
    machines: tuple[Machine, ...]
    origin: Floats
    support: Codes
    vectors: Floats

    @property
    def converged(self) -> bool:
        return all(machine.converged for machine in self.machines)

    def decisions(self, queries: Queries) -> Floats:
        """A row for each query and a column for each machine. The margins lie at 1 and −1."""
        return np.concatenate(list(self._batched_decisions(queries)))

    def predict(self, queries: Queries) -> Predictions:
        tallies = map(self._vote, self._batched_decisions(queries))
        codes, tied, scores = map(np.concatenate, zip(*tallies, strict=True))
        return Predictions(self.features.classes, codes, tied, scores)

    def boundary(self, machine: int = 0) -> Boundary:
        """A linear machine's w and b in the table's own units."""
        if self.kernel.name != "linear":
            raise InputError(f"Only a linear kernel has a w, but this is {self.kernel.name}.")
        return self.features.boundary(*self._score(self.machines[machine]))

    def describe(self) -> str:
        lines = [f"SVM with C = {self.c:g} and the {self.kernel}.", *self.features.describe()]
        steps = max(machine.steps for machine in self.machines)
        lines += linear.describe_convergence(self.converged, steps)
        classes = self.features.classes
        for machine in self.machines[:_MOST_DESCRIBED]:
            at_c = np.count_nonzero(np.abs(machine.coefficients) == self.c)
            lines.append(
                f"{classes[machine.positive]} (+) against {classes[machine.negative]} (−): "
                f"{len(machine.support):,} support vectors, {at_c:,} of them with α = C"
            )
            if self.kernel.name == "linear":
                lines += self.features.describe_score(*self._score(machine))
        if len(self.machines) > _MOST_DESCRIBED:
            lines.append(f"… and {len(self.machines) - _MOST_DESCRIBED:,} more pairs of classes")
        return "\n".join(lines)

    def _places(self, machine: Machine) -> Codes:
        return self.support.searchsorted(machine.support)

    def _w(self, machine: Machine) -> Floats:
        return machine.coefficients @ self.vectors[self._places(machine)]

    def _score(self, machine: Machine) -> tuple[Floats, float]:
        w = self._w(machine)
        return w, machine.bias - float(w @ self.origin)

    def _batched_decisions(self, queries: Queries) -> Iterator[Floats]:
        for vectors in self.features.batches(queries, len(self.support) + len(self.machines)):
            yield self._decide(vectors - self.origin)

    def _decide(self, points: Floats) -> Floats:
        if self.kernel.name == "linear":
            sums = [points @ self._w(machine) for machine in self.machines]
        else:
            values = self.kernel.matrix(self.vectors, points)
            sums = [m.coefficients @ values[self._places(m)] for m in self.machines]
        return np.array([s + m.bias for s, m in zip(sums, self.machines, strict=True)]).T

    def _vote(self, decisions: Floats) -> tuple[Codes, NDArray[np.bool_], Floats]:
        """The winners, whether a tie could change them, and the scores."""
        shape = len(self.features.classes), len(decisions)
        votes, sure, possible, leads = np.zeros((4, *shape))
        for machine, decision in zip(self.machines, decisions.T, strict=True):
            above, below = decision > _ON_THE_BOUNDARY, decision < -_ON_THE_BOUNDARY
            for code, wins, loses in (
                (machine.positive, above, below),
                (machine.negative, below, above),
            ):
                sure[code] += wins
                possible[code] += ~loses
            votes[machine.positive] += ~below
            votes[machine.negative] += below
            leads[machine.positive] += decision
            leads[machine.negative] -= decision
        winners, queries = votes.argmax(axis=0), np.arange(len(decisions))
        possible[winners, queries] = -1
        tied = possible.max(axis=0) >= sure[winners, queries]
        # Leads are squeezed to less than half a vote: they rank queries, but outvote nothing.
        return winners, tied, (votes + leads / (3 * (1 + np.abs(leads)))).T


def svm(
    table: Table,
    *,
    c: Number = 1,
    kernel: str = "linear",
    gamma: Number | None = None,
    degree: int = 2,
    offset: Number = 1,
    standardise: bool = True,
    max_steps: int = MAX_STEPS,
    progress: Progress | None = None,
) -> Svm:
    """Learn a machine for each pair of classes, with y = +1 for the one declared first.

    By default, `gamma` is 1 / (features × the variance of all their values).
    """
    price = linear.checked_c(c)
    linear.check_steps(max_steps)
    chosen = Kernel(kernel, 1 if gamma is None else gamma, degree, offset)
    features = linear.fit_features(table, standardise)
    points = features.vectors(table)
    if gamma is None and kernel != "linear" and (variance := float(points.var())) > 1e-200:
        chosen = replace(chosen, gamma=1 / (features.width * variance))
    # Floats are finest near 0, and only the polynomial kernel cares where 0 is.
    origin = np.zeros(features.width) if kernel == "polynomial" else points.mean(axis=0)
    points = points - origin

    pairs = list(combinations(features.present.tolist(), 2))
    machines: list[Machine] = []
    in_support = np.zeros(len(table), dtype=np.bool_)
    report = progress and _rising(progress, len(pairs), machines)
    for pair in pairs:
        machines.append(_fit(points, table.label_codes, pair, price, chosen, max_steps, report))
        in_support[machines[-1].support] = True
        if report:
            report(0)
    support = in_support.nonzero()[0]
    return Svm(features, chosen, price, tuple(machines), origin, support, points[support])


def _fit(
    points: Floats,
    labels: Codes,
    pair: tuple[int, int],
    c: float,
    kernel: Kernel,
    max_steps: int,
    progress: Progress | None,
) -> Machine:
    positive, negative = pair
    rows = ((labels == positive) | (labels == negative)).nonzero()[0]
    signs = np.where(labels[rows] == positive, 1.0, -1.0)
    found = solve_dual(points[rows], signs, c, kernel, max_steps, progress)
    weighted = found.coefficients.nonzero()[0]
    return Machine(
        positive,
        negative,
        support=rows[weighted],
        coefficients=found.coefficients[weighted],
        bias=found.bias,
        objective=found.objective,
        steps=found.steps,
        converged=found.converged,
    )


def _rising(progress: Progress, total: int, finished: list[Machine]) -> Progress:
    """Turn one machine's wavering share into a share of the whole that never falls."""
    highest = 0.0

    def report(share: float) -> None:
        nonlocal highest
        highest = max(highest, (len(finished) + share) / total)
        progress(highest)

    return report
