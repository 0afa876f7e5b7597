"""A course, and who belongs to it."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.models.user import User

# No 0, O, 1, I or L: a code is copied off a whiteboard.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Course(models.Model):
    title = models.CharField(_("Course title"), max_length=200)
    join_code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_join_code)
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.pk])

    @property
    def readable_code(self) -> str:
        return f"{self.join_code[:4]}-{self.join_code[4:]}"


class Enrolment(models.Model):
    class Role(models.TextChoices):
        STUDENT = "student", _("Student")
        TEACHER = "teacher", _("Teacher")

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.PROTECT, related_name="enrolments")
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("course", "user", name="one_role_per_course")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def teaches(self) -> bool:
        return self.role == self.Role.TEACHER
