"""How far a number may be from the expected one, at the scale of a task's own answers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median_low

from sandbox import Array, DataFrame, Series, Value

# Wide enough for float32 and for any order of summing. Cases keep wrong answers far outside it.
TOLERANCE = 1e-4
# Among numbers that are typically this large, TOLERANCE is also allowed as an absolute error.
ORDINARY_SCALE = 0.01
# A float's last digits, as a share of it. That much is lost in `1 - p`.
LAST_DIGITS = 1e-14


@dataclass(frozen=True)
class Tolerance:
    """The rules for comparing with one expected answer.

    `absolute` and `relative` are a teacher's own, and `ordered` makes the order of labelled rows
    count. `scales` holds the typical size of the numbers at each of the answer's places where that
    is small. An expected number within `noise` of zero is rounding error.
    """

    absolute: float | None = None
    relative: float | None = None
    ordered: bool = False
    scales: Mapping[str, float] = field(default_factory=dict)
    noise: float = 0.0

    @property
    def relative_part(self) -> float:
        if self.relative is not None:
            return self.relative
        return TOLERANCE if self.absolute is None else LAST_DIGITS

    def margin(self, expected: float, place: str = "") -> float:
        size = abs(expected) if abs(expected) > self.noise else 0
        scale = self.scales.get(place)
        if self.absolute is not None:
            return max(self.absolute + LAST_DIGITS * size, self.relative_part * size)
        if self.relative is not None:
            return max(self.relative * (size or scale or 1), self.noise)
        if size and type(expected) is int:  # A large count that is off by one is simply wrong.
            return TOLERANCE
        return max(TOLERANCE * (max(size, 1) if scale is None else size or scale), self.noise)


def place_within(place: str, key: Value) -> str:
    """Name a part of an answer. A tuple's items, a key's value and a column each have a scale."""
    return f"{place}/{key!r}"


def floats_in(value: Value, place: str = "") -> Iterator[tuple[str, float]]:
    """List the floats in an answer, each with its place."""
    match value:
        case float() | 0:  # A bare 0 often stands for a float.
            yield place, value
        case tuple() | dict():
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from floats_in(item, place_within(place, key))
        case DataFrame(_, columns, by_column):
            for label, column in zip(columns.labels, by_column, strict=True):
                yield from floats_in(column, place_within(place, label))
        case Array() | Series():
            yield from floats_in(value.items, place)
        case list() | set() | frozenset():
            for item in value:
                yield from floats_in(item, place)


def at_their_scale(groups: Sequence[Sequence[tuple[Value, Tolerance]]]) -> list[list[Tolerance]]:
    """Give each expected answer's tolerance the scales of its group.

    Where a group has only zeros, they take the scale that the whole task has there.
    """
    of_task = _scales([pair for group in groups for pair in group])
    scaled = []
    for group in groups:
        scales = of_task | _scales(group)
        small = {place: scale for place, scale in scales.items() if scale < ORDINARY_SCALE}
        scaled.append([_scaled(answer, tolerance, small) for answer, tolerance in group])
    return scaled


def _scales(pairs: Sequence[tuple[Value, Tolerance]]) -> dict[str, float]:
    sizes = defaultdict(list)
    for answer, tolerance in pairs:
        for place, number in floats_in(answer):
            if abs(number) > tolerance.noise:
                sizes[place].append(abs(number))
    return {place: median_low(found) for place, found in sizes.items()}


def _scaled(answer: Value, tolerance: Tolerance, small: Mapping[str, float]) -> Tolerance:
    floats = list(floats_in(answer))
    last_digits = LAST_DIGITS * max((abs(number) for _, number in floats), default=0)
    scales = {place: small[place] for place, _ in floats if place in small}
    return replace(tolerance, scales=scales, noise=max(tolerance.noise, last_digits))
