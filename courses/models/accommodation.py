"""Exceptions to an assignment's policy."""

from django.db import models
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from courses.models.assignment import Assignment
from courses.models.course import Enrolment, Section
from courses.models.user import User


class WithSections(models.Manager["Accommodation"]):
    """Adds the student's section, whose excuse ends the wait for their own extension."""

    def get_queryset(self) -> "QuerySet[Accommodation]":
        return super().get_queryset().annotate(students_section_id=F("enrolment__section"))


class Accommodation(models.Model):
    """For one student or one section. With both, extra attempts add up and the later date holds."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="accommodations")
    enrolment = models.ForeignKey(
        Enrolment, models.CASCADE, related_name="accommodations", null=True, blank=True
    )
    section = models.ForeignKey(
        Section, models.CASCADE, related_name="accommodations", null=True, blank=True
    )
    due_at = models.DateTimeField(_("Extended until"), null=True, blank=True)
    # In place of `due_at`: so many days after the deadline, wherever that is moved.
    extra_days = models.PositiveSmallIntegerField(default=0)
    extra_attempts = models.PositiveSmallIntegerField(_("Extra attempts"), default=0)
    is_excused = models.BooleanField(_("Excused"), default=False)
    reason = models.CharField(_("Reason"), max_length=500, blank=True)
    # Takes new work until the extension ends, although the solutions were out.
    reopens = models.BooleanField(default=False)
    granted_by = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True, blank=True)

    objects = WithSections()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(enrolment=None) ^ Q(section=None), name="for_a_student_or_a_section"
            ),
            models.UniqueConstraint("assignment", "enrolment", name="one_per_student"),
            models.UniqueConstraint("assignment", "section", name="one_per_section"),
        ]

    def __str__(self) -> str:
        return f"{self.assignment} for {self.enrolment or self.section}"

    def covers(self, enrolment: Enrolment) -> bool:
        if self.section_id is None:
            return self.enrolment_id == enrolment.pk
        return self.section_id == enrolment.section_id
