"""The right ways through a sheet. Every tie forks them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any

from exercises.byhand.fields import plain

if TYPE_CHECKING:
    from exercises.byhand.sheet import Box


@dataclass(frozen=True, eq=False)
class Paths:
    """The ways up to the first of the boxes `ahead`.

    Each path holds one right value for every box so far that a box ahead builds on. Where the
    paths lead is worked out once, since drawing a variant marks its sheet for every known mistake.
    """

    ahead: Sequence["Box"]
    paths: list[dict[str, Any]]
    _onward: dict[tuple[bool, ...], "Paths"] = field(default_factory=dict, repr=False)

    @cached_property
    def inputs(self) -> list[tuple[Any, ...]]:
        """The distinct right values that the next box may have to build on."""
        return _distinct(map(self.ahead[0].earlier, self.paths))

    @cached_property
    def forks(self) -> list[tuple[dict[str, Any], Any]]:
        """Each path, with each right answer that it allows in the next box."""
        box = self.ahead[0]
        return [
            (path, answer)
            for path in self.paths
            for answer in box.apply(box.answers, *box.earlier(path))
        ]

    def onward(self, taken: Callable[[Any], bool] = lambda answer: True) -> "Paths":
        """Go on by those answers to the next box that `taken` accepts."""
        chosen = tuple(taken(answer) for _, answer in self.forks)
        if chosen not in self._onward:
            self._onward[chosen] = self._by(chosen)
        return self._onward[chosen]

    def past(self) -> "Paths":
        """Pass over the next box, on which nothing builds."""
        return Paths(self.ahead[1:], self.paths)

    def _by(self, chosen: Sequence[bool]) -> "Paths":
        box, *later = self.ahead
        # Forgetting what no later box needs lets forks join again, so that they stay few.
        needed = {earlier.name for each in later for earlier in each.after}
        longer = (
            tuple(pair for pair in [*path.items(), (box.name, plain(answer))] if pair[0] in needed)
            for path, answer in compress(self.forks, chosen)
        )
        return Paths(later, [dict(path) for path in _distinct(longer)])


def _distinct(tuples: Iterable[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Mostly there is only one, and fractions are slow to hash."""
    listed = list(tuples)
    return listed if len(listed) == 1 else list(dict.fromkeys(listed))
