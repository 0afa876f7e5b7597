"""Learning Naive Bayes from a table, and classifying with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from algorithms.bayes.likelihoods import Frequencies, Gaussian
from algorithms.bayes.posterior import Factor, Posterior
from algorithms.errors import InputError
from algorithms.exact import Exact, Number, exact
from algorithms.model import Predictions, Queries
from algorithms.queries import as_table
from algorithms.scaling import as_float, square_root
from algorithms.table import MISSING, Cell, Codes, Column, Floats, Table

# Far above the error of a sum of logarithms in floats, as a share of its size.
_ROUNDING = 1e-9
_MOST_VALUES_DESCRIBED = 20


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    classes: tuple[str, ...]
    class_counts: tuple[int, ...]
    features: tuple[Frequencies | Gaussian, ...]
    alpha: Exact

    @cached_property
    def attributes(self) -> tuple[Column, ...]:
        return tuple([feature.column for feature in self.features])

    @cached_property
    def priors(self) -> dict[str, Fraction]:
        """Each class's share of the rows, unsmoothed. A class without rows is left out."""
        total = sum(self.class_counts)
        pairs = zip(self.classes, self.class_counts, strict=True)
        return {label: Fraction(count, total) for label, count in pairs if count}

    def posterior(self, query: Sequence[Cell]) -> Posterior:
        """The exact steps for one query, and every admissible label."""
        return self._posterior(as_table([query], self.attributes).rows[0])

    def predict(self, queries: Queries) -> Predictions:
        """The scores are the posteriors. Where all classes are ruled out, they share equally."""
        table = as_table(queries, self.attributes)
        logs = self._log_scores(table)
        best = logs.max(axis=1, keepdims=True)
        with np.errstate(invalid="ignore"):  # A row of −∞ gives NaN, and is settled below.
            shares = np.exp(logs - best)
            shares /= shares.sum(axis=1, keepdims=True)
        codes, tied = logs.argmax(axis=1), np.zeros(len(table), dtype=np.bool_)

        slack = _ROUNDING * (abs(best) + len(self.features))
        doubtful = np.flatnonzero(np.count_nonzero(logs >= best - slack, axis=1) > 1)
        settled: dict[tuple[int, ...], tuple[int, bool, list[float]]] = {}
        for row in doubtful.tolist():
            query = tuple(table.codes[row].tolist())
            if query not in settled:
                settled[query] = self._settle([*map(Column.value, table.attributes, query)])
            codes[row], tied[row], shares[row] = settled[query]
        return Predictions(self.classes, codes, tied, shares)

    def describe(self) -> str:
        counts = zip(self.classes, self.class_counts, strict=True)
        lines = [
            f"Naive Bayes with alpha = {as_float(self.alpha):g}",
            f"Rows: {', '.join(f'{label} {count:,}' for label, count in counts)}",
        ]
        for feature in self.features:
            lines += [feature.column.name, *(f"  {line}" for line in self._described(feature))]
        return "\n".join(lines)

    def _posterior(self, values: Sequence[Any]) -> Posterior:
        likelihoods: dict[str, dict[str, Factor]] = {}
        left_out = []
        for feature, value in zip(self.features, values, strict=True):
            factors: Sequence[Factor] | None = feature.likelihoods(value)
            if factors is None:
                left_out.append(feature.column.name)
            else:
                pairs = zip(self.classes, factors, strict=True)
                likelihoods[feature.column.name] = {c: f for c, f in pairs if c in self.priors}
        return Posterior(self.priors, likelihoods, tuple(left_out))

    def _log_scores(self, table: Table) -> Floats:
        """A product of many small factors would underflow, but a sum of logarithms does not."""
        with np.errstate(divide="ignore", over="ignore"):
            logs = np.tile(np.log(np.array(self.class_counts, dtype=np.float64)), (len(table), 1))
            columns = zip(self.features, table.attributes, table.codes.T, strict=True)
            for feature, column, codes in columns:
                logs += feature.logs(column, codes)
        return logs

    def _settle(self, values: Sequence[Any]) -> tuple[int, bool, list[float]]:
        posterior = self._posterior(values)
        shares = posterior.probabilities or dict.fromkeys(self.priors, 1 / len(self.priors))
        first, *others = posterior.labels
        scores = [float(shares.get(label, 0)) for label in self.classes]
        return self.classes.index(first), bool(others), scores

    def _described(self, feature: Frequencies | Gaussian) -> Iterator[str]:
        if isinstance(feature, Gaussian):
            if not feature.varies:
                yield "left out: it has no two different numbers"
            for label, bell in zip(self.classes, feature.bells, strict=False):
                mean, deviation = as_float(bell.mean), as_float(square_root(bell.variance))
                if label in self.priors:
                    yield f"{label}: mean {mean:.6g}, standard deviation {deviation:.6g}"
            return
        for value, counts in list(feature.occurring.items())[:_MOST_VALUES_DESCRIBED]:
            tally = ", ".join(map("{} {:,}".format, self.classes, counts))
            yield f"{'?' if value is None else value}: {tally}"
        if len(feature.occurring) > _MOST_VALUES_DESCRIBED:
            yield f"… and {len(feature.occurring) - _MOST_VALUES_DESCRIBED:,} more values"


def naive_bayes(table: Table, alpha: Number = 1, *, sample_variance: bool = False) -> NaiveBayes:
    """Count nominal values, and fit a bell to numbers. A variance divides by n, or else by n − 1.

    A missing nominal value counts as one more value. A missing number is left out.
    """
    table.require_classes()
    return _learn(table, checked_alpha(alpha), sample_variance)


def categorical_posterior(
    examples: Sequence[tuple[Sequence[Any], str]], query: Sequence[Any], alpha: Number = 1
) -> Posterior:
    """Naive Bayes on pairs of features and label. Every feature is nominal, even a number."""
    names = [str(place) for place in range(len(query))]
    rows = [[*features, label] for features, label in examples]
    declared = {
        name: [value for value in dict.fromkeys(values) if value is not None]
        for name, values in zip(names, zip(*rows, strict=False), strict=False)
    }
    table = Table.from_rows([*names, "class"], rows, declared=declared)
    table.require_labels()
    return _learn(table, checked_alpha(alpha), sample=False)._posterior(query)


def checked_alpha(alpha: Number) -> Exact:
    try:
        if exact(alpha) >= 0:
            return exact(alpha)
    except InputError:
        pass
    raise InputError(f"alpha must be a number, 0 or more, but is {alpha}.")


def _learn(table: Table, alpha: Exact, sample: bool) -> NaiveBayes:
    classes, labels = len(table.classes), table.label_codes

    def feature(column: Column, codes: Codes) -> Frequencies | Gaussian:
        if column.numeric:
            known = codes != MISSING
            return Gaussian(column, codes[known], labels[known], classes, sample)
        values = len(column.written) + 1
        cells = np.where(codes == MISSING, values - 1, codes) * classes + labels
        counts = np.bincount(cells, minlength=values * classes)
        return Frequencies(column, counts.reshape(values, classes), alpha)

    features = tuple(map(feature, table.attributes, table.codes.T))
    return NaiveBayes(table.classes, table.class_counts, features, alpha)
