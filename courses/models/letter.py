"""Mail that is waiting to be sent."""

from django.db import models
from django.utils import timezone

from courses.models.course import Enrolment
from courses.models.user import User


class Letter(models.Model):
    """Its link is made only as it is sent, so no token is ever stored. A sent letter is deleted."""

    class Purpose(models.TextChoices):
        FORGOTTEN = "forgotten"  # The address may be anyone's, or nobody's.
        PLACE = "place"
        WAY_IN = "way-in"
        TEACHER = "teacher"

    purpose = models.CharField(max_length=10, choices=Purpose)
    address = models.EmailField()
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="letters", null=True)
    issuer = models.ForeignKey(User, models.CASCADE, related_name="letters", null=True)
    site = models.CharField(max_length=300)
    language = models.CharField(max_length=10)
    tries = models.PositiveSmallIntegerField(default=0)
    # None once it has been given up.
    due_at = models.DateTimeField(default=timezone.now, null=True, db_index=True)
    claimed_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address

    @property
    def is_given_up(self) -> bool:
        return self.due_at is None
