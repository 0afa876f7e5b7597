"""Charts, described in the data's own units. `exercises.svg` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10
from typing import ClassVar, TypeAlias

from exercises.messages import Value

Coordinate: TypeAlias = Fraction | float


@dataclass(frozen=True)
class Axis:
    title: Value
    ticks: Sequence[Fraction]

    @classmethod
    def covering(cls, title: Value, values: Sequence[Coordinate], most_steps: int = 10) -> "Axis":
        """An axis with round ticks that reach at least as far as the values."""
        low, high = Fraction(min(values)), Fraction(max(values))
        if low == high:
            low, high = low - 1, high + 1
        rough = (high - low) / most_steps
        power = Fraction(10) ** floor(log10(rough))
        step = next(power * n for n in (1, 2, 5, 10, 20) if power * n >= rough)
        return cls(title, [step * n for n in range(floor(low / step), ceil(high / step) + 1)])


@dataclass(frozen=True)
class Point:
    """`group` picks colour and shape. None is the query."""

    x: Coordinate
    y: Coordinate
    group: int | None
    name: Value = ""
    ringed: bool = False
    size: float = 1
    dragged_by: tuple[str, str] | None = None  # The two sliders of a figure that move it.


@dataclass(frozen=True)
class Line:
    through: Sequence[tuple[Coordinate, Coordinate]]
    group: int | None = None
    dashed: bool = False


@dataclass(frozen=True)
class Bar:
    left: Coordinate
    right: Coordinate
    height: Coordinate
    group: int | None = 0


@dataclass(frozen=True)
class Regions:
    """Equal cells that tile the chart, by rows from the bottom. Each holds a group, or TIE."""

    cells: Sequence[Sequence[int]]


TIE = -1


@dataclass(frozen=True)
class Chart:
    """`legend` names the groups, from `first_group` on."""

    description: Value
    x: Axis
    y: Axis
    marks: Sequence[Regions | Bar | Line | Point]
    legend: Sequence[Value] = ()
    first_group: int = 0
    kind: ClassVar[str] = "chart"
