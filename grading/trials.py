"""A challenge's trials: ungraded attempts, scored on rows that the final score never uses."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from courses.models import Assignment, Enrolment
from grading.attempts import allowance
from grading.models import Submission


@dataclass(frozen=True)
class Trials:
    """`closed` says why no further trial is taken."""

    left: int
    closed: str | None


def trials_of(enrolment: Enrolment, assignment: Assignment) -> Trials | None:
    """None unless the task is a challenge."""
    most = assignment.task.most_trials
    if not most:
        return None
    used = enrolment.attempts.filter(assignment=assignment, is_graded=False)
    left = max(0, most - used.exclude(submission__state=Submission.State.SET_ASIDE).count())
    used_up = None if left else _("You have used all your trials.")
    return Trials(left, allowance(enrolment, assignment).closed or used_up)
