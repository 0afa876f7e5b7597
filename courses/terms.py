"""What an assignment's policy and its exceptions come to for one student."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.utils import timezone

from courses.models import Accommodation, Assignment, Enrolment

Release = Assignment.Release


@dataclass(frozen=True)
class Terms:
    assignment: Assignment
    zone: ZoneInfo
    due_at: datetime | None
    attempts_allowed: int | None
    is_excused: bool
    last_extension: datetime | None  # Anyone's, not only this student's.

    @property
    def still_counts(self) -> bool:
        """Whether work handed in now could earn points."""
        return (
            self.share_kept(self.days_late(timezone.now())) is not None and not self.shows_solutions
        )

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()

    def days_late(self, received_at: datetime) -> int:
        """Days on the course's calendar: one that holds a clock change has 23 or 25 hours."""
        if self.due_at is None or received_at <= self.due_at:
            return 0
        days = max(1, (received_at - self.due_at).days)
        while received_at > days_after(self.due_at, days, self.zone):
            days += 1
        return days

    def share_kept(self, days_late: int) -> Fraction | None:
        """What is left of the points after the late penalty. None if it is too late to count."""
        if days_late > self.assignment.late_days_allowed:
            return None
        return Fraction(max(0, 100 - days_late * self.assignment.late_penalty), 100)

    @property
    def shows_feedback(self) -> bool:
        when = self.assignment.feedback
        return when == Release.NOW or (when == Release.AFTER_DEADLINE and self._is_over_for_all)

    @property
    def shows_solutions(self) -> bool:
        """Even solutions released by hand wait for the last extension."""
        if self.assignment.solutions == Release.NOW:
            return self.last_extension is None or self._has_closed(self.last_extension)
        return self.assignment.solutions == Release.AFTER_DEADLINE and self._is_over_for_all

    @property
    def _is_over_for_all(self) -> bool:
        due_at = self.assignment.due_at
        return due_at is not None and self._has_closed(max(due_at, self.last_extension or due_at))

    def _has_closed(self, due_at: datetime) -> bool:
        return days_after(due_at, self.assignment.late_days_allowed, self.zone) < timezone.now()


def days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    """The same time on the wall clock, that many days later."""
    return (moment.astimezone(zone) + timedelta(days=days)).astimezone(UTC) if days else moment


def terms_for(
    enrolment: Enrolment, assignment: Assignment, exceptions: Sequence[Accommodation] | None = None
) -> Terms:
    """`exceptions` are all of the assignment's, for callers that have fetched them already."""
    if exceptions is None:
        exceptions = list(assignment.accommodations.all())
    own = [exception for exception in exceptions if exception.covers(enrolment)]
    due_at, attempts = assignment.due_at, assignment.attempts_allowed
    return Terms(
        assignment,
        enrolment.course.zone,
        due_at=due_at and max([due_at, *(e.due_at for e in own if e.due_at)]),
        attempts_allowed=attempts and attempts + max((e.extra_attempts for e in own), default=0),
        is_excused=any(exception.is_excused for exception in own),
        last_extension=max((e.due_at for e in exceptions if e.due_at), default=None),
    )
