"""How a course's points become final grades."""

from django.db import models

from courses.fields import JSONTextField
from courses.models import Assignment, Course


class Scheme(models.Model):
    """`scale` lists [grade, least percent], best first. Without one, the percentage stands."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="scheme")
    scale = JSONTextField(default=list)
    is_published = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Final grades of {self.course}"


class Category(models.Model):
    """Weights are relative: they need not add up to 100."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="categories")
    name = models.CharField(max_length=100)
    weight = models.DecimalField(max_digits=6, decimal_places=2)
    drop_lowest = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=models.Q(weight__gt=0), name="category_has_weight")
        ]

    def __str__(self) -> str:
        return self.name


class Placement(models.Model):
    """An assignment counts in at most one category."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="placement")
    category = models.ForeignKey(Category, models.CASCADE, related_name="placements")

    def __str__(self) -> str:
        return f"{self.assignment} in {self.category}"
