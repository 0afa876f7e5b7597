"""Writing an attempt's result, whoever marked it."""

from typing import Any

from django.db import transaction

from courses.changes import Action, Cause
from courses.prepared import Update, prepared_update
from exercises.byhand.marking import Marking
from exercises.code import Report
from exercises.code.results import group_ids
from exercises.questions.written import RubricMarking
from exercises.storage import to_json
from grading.attempts import take_authors_turn
from grading.grades import refresh
from grading.models import Attempt, Result

AnyReport = Marking | Report | RubricMarking

BY_ATTEMPT = Cause(Action.ATTEMPT)


@transaction.atomic(savepoint=False)
def record_result(attempt: Attempt, report: AnyReport, cause: Cause = BY_ATTEMPT) -> Result:
    """Make this the attempt's current result. Earlier versions stay."""
    take_authors_turn(attempt)
    return _add_result(attempt, report, _supersede_results(attempt.pk) + 1, cause)


def record_first_result(attempt: Attempt, report: AnyReport) -> Result:
    """For an attempt that was made in this transaction, under the student's turn."""
    return _add_result(attempt, report, 1, BY_ATTEMPT)


def _add_result(attempt: Attempt, report: AnyReport, version: int, cause: Cause) -> Result:
    result = Result.objects.create(attempt=attempt, version=version, **stored_fields(report))
    refresh([attempt.enrolment_id], [attempt.assignment_id], cause)
    return result


@prepared_update
def _supersede_results(attempt_id: int) -> Update:
    return Update(Result.objects.filter(attempt=attempt_id), {"is_current": False})


def stored_fields(report: AnyReport) -> dict[str, Any]:
    return {
        "score": report.score,
        "report": to_json(report),
        "mistakes": " ".join(() if isinstance(report, RubricMarking) else report.mistakes),
        "failed_steps": " ".join(failed_steps(report)),
    }


def failed_steps(report: AnyReport) -> list[str]:
    """A sheet's steps and a task's groups by name, and a rubric's points by their place."""
    match report:
        case Marking():
            return [name for name, step in report.steps.items() if step.earned < step.possible]
        case Report():
            named = zip(group_ids(g.title for g in report.groups), report.groups, strict=True)
            return [id for id, group in named if group.earned < group.possible]
        case RubricMarking():
            return [str(n) for n, met in enumerate(report.met) if not met]
