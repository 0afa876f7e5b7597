"""Recognises a mistake in growing a tree, also when the student settles ties in another way."""

from collections.abc import Callable, Sequence
from importlib import import_module
from operator import itemgetter
from typing import Any

from exercises.code.task import Misreading, Observation, Telltale
from exercises.code.tasks.greedy_trees import Examples, Queries
from sandbox import Raised

LEAST_OVERLAP = 0.8  # Short of 1, because a tie can lead past the node where the code gets stuck.
CRASHES = (LookupError, NameError, TypeError, ValueError)


def _wrong_solution(package: str, id: str) -> Callable[..., list[Any]]:
    """A tree task's function has the name of its package."""
    module = import_module(f"exercises.code.tasks.{package}.wrong.{id.replace('-', '_')}")
    solution: Callable[..., list[Any]] = getattr(module, package)
    return solution


def answers_like(package: str, id: str) -> Misreading:
    """The wrong solution's answers. Reordering its input makes it settle ties in other ways."""

    def misreading(examples: Examples, queries: Queries, *limit: int) -> list[list[Any]]:
        solution = _wrong_solution(package, id)
        mirrored = [(features[::-1], label) for features, label in examples]
        return [
            solution(examples, queries, *limit),
            solution(sorted(examples, key=itemgetter(1)), queries, *limit),
            solution(mirrored, [query[::-1] for query in queries], *limit),
        ]

    return misreading


def crashes_like(package: str, id: str) -> Telltale:
    """For a submission that raises, with any error, where the wrong solution has no label."""

    def is_stuck(seen: Observation) -> bool:
        try:
            return None in _wrong_solution(package, id)(*seen.case.arguments)
        except CRASHES:
            return True

    def telltale(observed: Sequence[Observation]) -> list[Observation]:
        crashed = {i for i, seen in enumerate(observed) if isinstance(seen.outcome, Raised)}
        if not crashed:
            return []
        stuck = {i for i, seen in enumerate(observed) if is_stuck(seen)}
        alike = len(crashed & stuck) >= LEAST_OVERLAP * len(crashed | stuck)
        return [observed[i] for i in crashed] if alike else []

    return telltale
