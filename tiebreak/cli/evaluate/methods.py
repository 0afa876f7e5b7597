"""The methods that `evaluate` offers, and their options.

An option is a keyword of a learner. So a learner's own signature says which options apply to it,
and supplies their defaults.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import signature
from math import isfinite
from pkgutil import resolve_name
from typing import Any, Self

import click

from algorithms.model import Model, Progress
from algorithms.table import Table
from tiebreak.cli.solve.writing import listing

# Named, not imported, so that a run loads only the method it needs.
LEARNERS = {
    "zero-r": "algorithms.baselines:zero_r",
    "one-r": "algorithms.one_r:one_r",
    "knn": "algorithms.nearest:fit_knn",
    "id3": "algorithms.trees:id3",
    "tree": "algorithms.trees:grow_tree",
    "c45": "algorithms.trees.c45:c45",
    "naive-bayes": "algorithms.bayes:naive_bayes",
    "bagging": "algorithms.ensembles:bagging",
    "random-forest": "algorithms.ensembles:random_forest",
    "adaboost": "algorithms.ensembles:adaboost",
    "gradient-boosting": "algorithms.ensembles:gradient_boosting",
    "svm": "algorithms.svm:svm",
    "logistic": "algorithms.logistic:logistic_regression",
}
TREES = ("id3", "tree", "c45")
ENSEMBLES = ("bagging", "random-forest", "adaboost", "gradient-boosting")


def _whole(*names: str, about: str) -> click.Option:
    return click.Option(names, type=int, metavar="N", help=about)


def _number(*names: str, about: str) -> click.Option:
    return click.Option(names, type=float, metavar="X", help=about)


def _choice(name: str, *choices: str, about: str) -> click.Option:
    return click.Option([name], type=click.Choice(choices, case_sensitive=False), help=about)


def _off(flag: str, keyword: str, about: str) -> click.Option:
    return click.Option([flag, keyword], is_flag=True, flag_value=False, default=None, help=about)


OPTIONS = [
    _whole("--bucket", about="one-r: the majority that a numeric interval needs."),
    _whole("-k", about="knn: how many neighbours vote."),
    _choice("--scaling", "min-max", "z-score", about="knn: how to scale the numbers."),
    _choice("--criterion", "errors", "gain", "gain-ratio", "gini", about="tree: the best split."),
    _whole("--max-depth", about="tree, bagging, random-forest, gradient-boosting: the depth."),
    _whole("--min-rows", about="tree: the rows a node needs to split. c45: a branch's rows."),
    _number("--min-improvement", about="tree: how much a split must improve the criterion."),
    _number("--confidence", about="c45: a lower one prunes more."),
    _off("--unpruned", "pruned", about="c45: do not prune."),
    _off("--no-raising", "raising", about="c45: prune without raising subtrees."),
    _number("--alpha", about="naive-bayes: what is added to each count."),
    click.Option(
        ["--sample-variance"], is_flag=True, default=None, help="naive-bayes: divide by n − 1."
    ),
    _whole("--trees", about="bagging, random-forest: how many trees vote."),
    _whole("--attributes-per-node", about="random-forest: how many each node may choose from."),
    _whole("--rounds", about="adaboost, gradient-boosting: how many rounds."),
    _number("--learning-rate", about="gradient-boosting: the size of each step."),
    _number("-c", "-C", about="svm, logistic: the price of a training error."),
    _choice("--kernel", "linear", "polynomial", "rbf", about="svm: the kernel."),
    _number("--gamma", about="svm: the scale of a polynomial or rbf kernel."),
    _whole("--degree", about="svm: the polynomial's degree."),
    _number("--offset", about="svm: the polynomial's constant."),
    _off("--no-standardise", "standardise", about="svm, logistic: leave the numbers unscaled."),
    _whole("--max-steps", about="svm, logistic: when the solver gives up."),
    _whole("--seed", about="Seeds a random method, and shuffles the rows for --folds."),
]
_FLAGS = {str(option.name): option.opts[0] for option in OPTIONS}

# These options mean nothing unless another one has one of the values listed.
_NEEDS: Mapping[str, tuple[str, tuple[object, ...], str]] = {
    "gamma": ("kernel", ("polynomial", "rbf"), "with --kernel polynomial or --kernel rbf"),
    "degree": ("kernel", ("polynomial",), "with --kernel polynomial"),
    "offset": ("kernel", ("polynomial",), "with --kernel polynomial"),
    "confidence": ("pruned", (None,), "without --unpruned"),
    "raising": ("pruned", (None,), "without --unpruned"),
}


@dataclass(frozen=True)
class Method:
    """A learner with its options. `settings` has the defaults as well as what was given."""

    name: str
    learner: Callable[..., Model]
    settings: Mapping[str, Any]

    @classmethod
    def chosen(cls, name: str, options: Mapping[str, Any], has_folds: bool) -> Self:
        learner = resolve_name(LEARNERS[name])
        keywords = signature(learner).parameters
        defaults = {key: keywords[key].default for key in _FLAGS if key in keywords}
        given = {key: value for key, value in options.items() if value is not None}
        if has_folds and "seed" not in defaults:
            given.pop("seed", None)  # It is for the folds alone.
        for key in given:
            _check_option(name, key, given, defaults)
        settings = {key: value for key, value in defaults.items() if _has_effect(key, given)}
        return cls(name, learner, settings | given)

    def learn(self, table: Table, progress: Progress | None = None) -> Model:
        if "progress" in signature(self.learner).parameters:
            return self.learner(table, **self.settings, progress=progress)
        return self.learner(table, **self.settings)


def _has_effect(key: str, given: Mapping[str, Any]) -> bool:
    return key not in _NEEDS or given.get(_NEEDS[key][0]) in _NEEDS[key][1]


def _check_option(
    method: str, key: str, given: Mapping[str, Any], defaults: Mapping[str, Any]
) -> None:
    flag = _FLAGS[key]
    if key not in defaults:
        flags = [_FLAGS[other] for other in defaults]
        offer = f"It takes {listing(flags)}." if flags else "It has no options of its own."
        where = f"{method} without --folds" if key == "seed" else method
        raise click.UsageError(f"{flag} does not apply to {where}. {offer}")
    if not _has_effect(key, given):
        raise click.UsageError(f"{flag} applies only {_NEEDS[key][2]}.")
    if isinstance(given[key], float) and not isfinite(given[key]):
        raise click.UsageError(f"{flag} must be a finite number, but it is {given[key]}.")
