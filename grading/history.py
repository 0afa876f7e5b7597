"""A student's attempts at one assignment, and what of their marks a reader may see."""

from dataclasses import dataclass
from fractions import Fraction

from courses.models import Assignment, Enrolment
from courses.policy.terms import Terms, terms_for
from grading.models import Attempt, Result
from grading.points import Try, attempt_points, points_for


@dataclass(frozen=True)
class Entry:
    """`points` are after any late penalty. They are None while pending or withheld."""

    attempt: Attempt
    points: Fraction | None
    days_late: int
    is_withheld: bool


def is_withheld(attempt: Attempt, terms: Terms, reader: Enrolment) -> bool:
    return attempt.is_graded and not terms.shows_feedback and not reader.is_staff


def entry_for(attempt: Attempt, score: Fraction | None, terms: Terms, reader: Enrolment) -> Entry:
    withheld = is_withheld(attempt, terms, reader)
    days_late = terms.days_late(attempt.received_at) if attempt.is_graded else 0
    if score is None or withheld:
        points = None
    elif attempt.is_graded:
        points = attempt_points(terms, Try(attempt.pk, True, attempt.received_at, score))
    else:
        points = points_for(terms.assignment, score)
    return Entry(attempt, points, days_late, withheld)


def history(author: Enrolment, assignment: Assignment, reader: Enrolment) -> list[Entry]:
    """Newest first."""
    own = author.attempts.filter(assignment=assignment)
    attempts = list(
        own.select_related("variant")
        .defer("typed", "variant__data", "variant__draft")
        .order_by("-pk")
    )
    for attempt in attempts:
        attempt.assignment = assignment
    current = Result.objects.filter(attempt__in=attempts, is_current=True)
    scores = dict(current.values_list("attempt_id", "score"))
    terms = terms_for(author, assignment)
    return [entry_for(attempt, scores.get(attempt.pk), terms, reader) for attempt in attempts]
