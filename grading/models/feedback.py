"""What people say about an attempt: who marked it, comments on its code, and questions."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from courses.models import User
from grading.models.work import Attempt, Result


class Signature(models.Model):
    """Names the person who gave a result. A result without one came from a program."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True)
    marker = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True)

    def __str__(self) -> str:
        return str(self.marker or "")


class CodeComment(models.Model):
    """`part` is a place in the upload's listing. With no `line`, it is about the whole upload."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True)
    part = models.PositiveSmallIntegerField(default=0)
    line = models.PositiveIntegerField(null=True)
    text = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class MarkQuestion(models.Model):
    """A student's doubt about a mark. It is open until it has an answer."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="questions")
    text = models.TextField()
    asked_at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                "attempt", condition=Q(answered_at=None), name="one_open_question"
            )
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{self.attempt.get_absolute_url()}#questions"
