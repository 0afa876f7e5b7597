"""A course's weights and scale."""

from dataclasses import dataclass
from decimal import Decimal

from courses.models import Course
from grading.finals.scales import Band, Scale
from grading.models import Category, Placement, Scheme


@dataclass(frozen=True)
class Rules:
    categories: list[Category]
    category_of: dict[int, int]  # From an assignment's id to its category's.
    scale: Scale
    is_published: bool

    def counts(self, assignment_id: int) -> bool:
        """With no categories, everything counts."""
        return not self.categories or assignment_id in self.category_of


def rules_of(course: Course) -> Rules:
    scheme = Scheme.objects.filter(course=course).first() or Scheme()
    placements = Placement.objects.filter(category__course=course)
    return Rules(
        categories=list(course.categories.all()),
        category_of=dict(placements.values_list("assignment_id", "category_id")),
        scale=[Band(grade, Decimal(least)) for grade, least in scheme.scale],
        is_published=scheme.is_published,
    )
