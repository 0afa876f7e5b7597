"""An exercise as one course sets it."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course
from exercises.byhand.catalogue import EXERCISES
from exercises.byhand.exercise import Exercise
from exercises.code import CodeTask, get_task
from exercises.messages import Message


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    slug = models.SlugField()
    lesson = models.SlugField()
    position = models.PositiveIntegerField()
    points = models.PositiveSmallIntegerField(
        _("Points"), default=10, validators=[MaxValueValidator(1000)]
    )
    attempts_allowed = models.PositiveSmallIntegerField(
        _("Attempts"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("The best one counts. Leave this empty for no limit."),
    )
    solutions_released = models.BooleanField(
        _("Release the worked solutions"),
        default=False,
        help_text=_("Students then see the solution of their graded variant, and it closes."),
    )

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("course", "slug", name="exercise_set_once")]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("exercise", args=[self.course_id, self.slug])

    @property
    def is_by_hand(self) -> bool:
        return self.slug in EXERCISES

    @property
    def exercise(self) -> Exercise[Any]:
        return EXERCISES[self.slug]

    @property
    def task(self) -> CodeTask:
        return get_task(self.slug)

    @property
    def title(self) -> Message:
        return (self.exercise if self.is_by_hand else self.task).title
