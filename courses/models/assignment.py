"""An exercise as one course sets it."""

from typing import TYPE_CHECKING

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from courses.fields import JSONTextField
from courses.models.course import Course
from courses.models.lesson import Lesson
from exercises.byhand.catalogue import EXERCISES
from exercises.byhand.exercise import SheetSource
from exercises.code import CodeTask, get_task
from exercises.messages import render
from exercises.own import challenge as own_challenge
from exercises.own import code as own_code
from exercises.own import table as own_table
from exercises.questions.forms import QuizForm, WrittenForm
from exercises.questions.quiz import Quiz
from exercises.questions.written import Written
from exercises.storage import from_json

if TYPE_CHECKING:
    from courses.models.accommodation import Accommodation


class Assignment(models.Model):
    """`definition` holds what an author wrote. Without one, the slug names a built-in exercise."""

    class Kind(models.TextChoices):
        BY_HAND = "by-hand", _("By hand")
        QUIZ = "quiz", _("Questions")
        WRITTEN = "written", _("In words")
        CODE = "code", _("In code")

    class Counts(models.TextChoices):
        BEST = "best", _("The best attempt")
        LAST = "last", _("The last attempt")

    class Release(models.TextChoices):
        NOW = "now", _("Shown")
        AFTER_DEADLINE = "after-deadline", _("Shown after the deadline and any late days")
        HELD = "held", _("Held back")

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    slug = models.SlugField()
    kind = models.CharField(max_length=10, choices=Kind)
    definition = JSONTextField(null=True)
    lesson = models.ForeignKey(Lesson, models.RESTRICT, related_name="assignments")
    position = models.PositiveIntegerField()

    is_set = models.BooleanField(_("Set for students"), default=True)
    is_void = models.BooleanField(default=False)
    points = models.PositiveSmallIntegerField(
        _("Points"), default=10, validators=[MaxValueValidator(1000)]
    )
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    due_at = models.DateTimeField(_("Due"), null=True, blank=True)
    attempts_allowed = models.PositiveSmallIntegerField(
        _("Attempts"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Leave this empty for no limit."),
    )
    counts = models.CharField(_("What counts"), max_length=4, choices=Counts, default=Counts.BEST)
    late_days_allowed = models.PositiveSmallIntegerField(
        _("Late days allowed"),
        default=0,
        validators=[MaxValueValidator(366)],
        help_text=_("Later work is kept, but earns points only if you grant an extension."),
    )
    late_penalty = models.PositiveSmallIntegerField(
        _("Percent lost per late day"), default=0, validators=[MaxValueValidator(100)]
    )
    feedback = models.CharField(
        _("Marks and feedback"), max_length=14, choices=Release, default=Release.NOW
    )
    solutions = models.CharField(
        _("Solutions"),
        max_length=14,
        choices=Release,
        default=Release.AFTER_DEADLINE,
        help_text=_("They wait for the last extension. Once they are out, the exercise closes."),
    )
    marks_released_at = models.DateTimeField(null=True)  # By hand, after they were kept back.
    # Noted before any change that could hide them again: what a class has seen, it has seen.
    solutions_were_out = models.BooleanField(default=False)

    exceptions_read: "list[Accommodation] | None" = None  # By `terms.read_exceptions_once`.

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("course", "slug", name="exercise_set_once")]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("exercise", args=[self.course_id, self.slug])

    @property
    def is_open(self) -> bool:
        return self.is_set and (self.opens_at is None or self.opens_at <= timezone.now())

    @property
    def carries_points(self) -> bool:
        return self.is_set and not self.is_void and self.points > 0

    @property
    def is_code(self) -> bool:
        return self.kind == self.Kind.CODE

    @property
    def is_challenge(self) -> bool:
        return self.is_code and bool(self.task.most_trials)

    @property
    def has_practice(self) -> bool:
        """Questions have no other numbers, so practising them would show the graded ones."""
        if self.kind == self.Kind.BY_HAND and self.definition:
            return own_table.exercise_of(self.definition).has_practice
        return self.kind == self.Kind.BY_HAND

    @property
    def awaits_check(self) -> bool:
        """A teacher's own code task can be set only once a worker has checked it."""
        definition = self.definition or {}
        return "files" in definition and not own_code.is_checked(definition)

    @property
    def is_self_checked(self) -> bool:
        return self.kind == self.Kind.WRITTEN and not self.points

    @cached_property
    def exercise(self) -> SheetSource:
        if self.kind == self.Kind.QUIZ:
            return Quiz(from_json(self.definition, dict[str, QuizForm]))
        if self.kind == self.Kind.WRITTEN:
            return Written(from_json(self.definition, dict[str, WrittenForm]))
        if self.definition:
            return own_table.exercise_of(self.definition)
        return EXERCISES[self.slug]

    @cached_property
    def task(self) -> CodeTask:
        if not self.definition:
            return get_task(self.slug)
        if "table" in self.definition:
            return own_challenge.task_of(self.slug, self.definition)
        return own_code.task_of(self.slug, self.definition)

    @property
    def title(self) -> str:
        language = get_language()
        if self.definition:
            titles = self.definition.get("titles") or {
                written_in: form["title"] for written_in, form in self.definition.items()
            }
            return str(titles.get(language) or next(iter(titles.values())))
        return render((self.task if self.is_code else self.exercise).title, language)
