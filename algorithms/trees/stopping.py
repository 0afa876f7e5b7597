"""When a node stays a leaf."""

from dataclasses import dataclass

from algorithms.criteria import Branches, Counts, Criterion
from algorithms.errors import InputError
from algorithms.exact import Number, exact


@dataclass(frozen=True)
class Stopping:
    """By default a tree grows until its leaves are pure, or nothing tells their rows apart.

    It stops earlier at `max_depth` tests from the root, at a node with fewer than `min_rows`, or
    where the best split brings less than `min_improvement`, in the criterion's own unit.
    """

    max_depth: int | None = None
    min_rows: int = 2
    min_improvement: Number = 0

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit is not None and exact(limit) < 0:
                raise InputError(f"{name} must be at least 0, but is {limit}.")

    def allows_node(self, counts: Counts, depth: int) -> bool:
        """Whether to look for a split of a node with these class counts."""
        rows = sum(counts)
        too_deep = self.max_depth is not None and depth >= self.max_depth
        return max(counts) < rows and rows >= self.min_rows and not too_deep

    def allows_split(self, branches: Branches, criterion: Criterion) -> bool:
        """Whether the best split is worth making. By default even one that gains nothing is."""
        if not self.min_improvement:
            return True
        return not criterion.improvement(branches) < exact(self.min_improvement)


FULL_GROWTH = Stopping()
