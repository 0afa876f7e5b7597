"""What becomes of points set by hand when an exercise's own points change."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from courses.models import Assignment


def would_unsettle(
    assignments: Iterable[Assignment], settings: Mapping[str, object]
) -> list[Assignment]:
    """Those with overrides that were given out of other points than these settings name."""
    revalued = [a for a in assignments if settings.get("points", a.points) != a.points]
    return [assignment for assignment in revalued if assignment.overrides.exists()]


def carry_over(assignment: Assignment, new_points: int, *, scale: bool) -> None:
    """`assignment` still has its old points. No override is left above the new ones."""
    factor = Fraction(new_points, assignment.points) if scale and assignment.points else 1
    overrides = list(assignment.overrides.all())
    for override in overrides:
        override.points = min(override.points * factor, Fraction(new_points))
    assignment.overrides.bulk_update(overrides, ["points"])
