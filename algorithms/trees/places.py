"""Naming a node by the way to it."""

from dataclasses import dataclass, field

from algorithms.exact import Exact
from algorithms.trees.text import condition


@dataclass(frozen=True)
class Condition:
    """What holds in a branch. `value` is a nominal value, AT_MOST, ABOVE, or None for missing."""

    name: str
    value: str | None
    threshold: Exact | None = None

    def __str__(self) -> str:
        return condition(self.name, self.value, self.threshold)


@dataclass(frozen=True, eq=False)
class Place:
    """The root, or one step down from another place. Places share the way that leads to them."""

    last: Condition | None = None
    above: "Place | None" = field(default=None, repr=False)
    depth: int = 0

    def down(self, name: str, value: str | None, threshold: Exact | None) -> "Place":
        return Place(Condition(name, value, threshold), self, self.depth + 1)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The branches taken, from the root on."""
        place, taken = self, []
        while place.last and place.above:
            taken.append(place.last)
            place = place.above
        return tuple(reversed(taken))

    def __str__(self) -> str:
        return " and ".join(map(str, self.conditions)) or "the root"
