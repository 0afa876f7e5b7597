"""A student's attempts at one assignment, newest first, each with its points."""

from dataclasses import dataclass
from fractions import Fraction

from courses.models import Assignment, Enrolment
from grading.models import Attempt, Result
from grading.standings import points_for


@dataclass(frozen=True)
class Entry:
    attempt: Attempt
    points: Fraction | None


def history(enrolment: Enrolment, assignment: Assignment) -> list[Entry]:
    attempts = enrolment.attempts.filter(assignment=assignment)
    current = Result.objects.filter(attempt__in=attempts, is_current=True)
    points = {pk: points_for(assignment, s) for pk, s in current.values_list("attempt_id", "score")}
    newest_first = attempts.select_related("variant").order_by("-pk")
    return [Entry(attempt, points.get(attempt.pk)) for attempt in newest_first]
