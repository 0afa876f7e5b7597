"""Who may hand in more work, and the record that they did."""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.models import Assignment, Enrolment
from courses.policy.terms import Terms, terms_for
from courses.refusal import Refusal
from grading.models import Attempt, Submission


@dataclass(frozen=True)
class Allowance:
    """`left` is None where there is no limit. `closed` says why no more work is taken."""

    terms: Terms
    left: int | None
    closed: str | None


def graded_attempts(enrolment: Enrolment, assignment: Assignment) -> QuerySet[Attempt]:
    return enrolment.attempts.filter(assignment=assignment, is_graded=True).order_by("number")


def allowance(enrolment: Enrolment, assignment: Assignment) -> Allowance:
    """Late work is taken until the solutions are out, so that a later extension can rescue it."""
    terms = terms_for(enrolment, assignment)
    if terms.shows_solutions:
        return Allowance(terms, 0, _("The solutions are out, so this takes no more attempts."))
    if terms.attempts_allowed is None:
        return Allowance(terms, None, None)
    charged = graded_attempts(enrolment, assignment).exclude(
        submission__state=Submission.State.SET_ASIDE
    )
    left = max(0, terms.attempts_allowed - charged.count())
    return Allowance(terms, left, None if left else _("You have used all your attempts."))


def take_turn(enrolment_id: int) -> None:
    """Make this student's other writes wait until the present transaction ends."""
    if connection.features.has_select_for_update:  # SQLite has one writer at a time anyway.
        Enrolment.objects.select_for_update(no_key=True).filter(pk=enrolment_id).exists()


def next_attempt(
    enrolment: Enrolment, assignment: Assignment, *, is_graded: bool, received_at: datetime
) -> Attempt:
    """An unsaved attempt with the next number. Call `take_turn` first."""
    if is_graded and (reason := allowance(enrolment, assignment).closed):
        raise Refusal(reason)
    earlier = enrolment.attempts.filter(assignment=assignment, is_graded=is_graded).count()
    return Attempt(
        enrolment=enrolment,
        assignment=assignment,
        is_graded=is_graded,
        number=earlier + 1,
        received_at=received_at,
    )
