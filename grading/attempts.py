"""Who may hand in more work, and the record that they did."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.models import Assignment, Enrolment
from grading.models import Attempt, Submission


class Refused(Exception):
    """The work was not taken, and used no attempt. The text says why, to the student."""


@dataclass(frozen=True)
class Allowance:
    """`left` is None where there is no limit. `closed` says why no more work is taken."""

    left: int | None
    closed: str | None


def graded_attempts(enrolment: Enrolment, assignment: Assignment) -> QuerySet[Attempt]:
    return enrolment.attempts.filter(assignment=assignment, is_graded=True).order_by("number")


def allowance(enrolment: Enrolment, assignment: Assignment) -> Allowance:
    if assignment.solutions_released:
        return Allowance(0, _("The solutions are out, so this takes no more graded attempts."))
    if assignment.attempts_allowed is None:
        return Allowance(None, None)
    charged = graded_attempts(enrolment, assignment).exclude(
        submission__state=Submission.State.SET_ASIDE
    )
    left = max(0, assignment.attempts_allowed - charged.count())
    return Allowance(left, None if left else _("You have used all your attempts."))


def take_turn(enrolment: Enrolment) -> None:
    """Make this student's other requests wait until the present transaction ends."""
    Enrolment.objects.select_for_update().filter(pk=enrolment.pk).exists()


def next_attempt(enrolment: Enrolment, assignment: Assignment, *, is_graded: bool) -> Attempt:
    """An unsaved attempt with the next number. Call `take_turn` first."""
    if is_graded and (reason := allowance(enrolment, assignment).closed):
        raise Refused(reason)
    earlier = enrolment.attempts.filter(assignment=assignment, is_graded=is_graded).count()
    return Attempt(
        enrolment=enrolment, assignment=assignment, is_graded=is_graded, number=earlier + 1
    )
