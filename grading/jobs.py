"""What a worker does with a submission: score it, and then explain it."""

import logging
import secrets
from collections.abc import Callable
from functools import cache, lru_cache

from django.conf import settings
from django.db import transaction

from courses.models import Assignment
from exercises.code import CaseSet, Report, draw_cases, explain, grade
from exercises.storage import from_json, to_json
from grading import queue
from grading.attempts import take_turn
from grading.models import HiddenCases, Submission
from grading.queue import State
from grading.results import record_result
from sandbox import Sandbox, SandboxUnavailable

logger = logging.getLogger(__name__)


def score_submission(submission_id: int) -> bool:
    return _work_on(submission_id, State.WAITING, _score)


def explain_submission(submission_id: int) -> None:
    """Scores come first: under load, whatever waits for one is served before this."""
    while (waiting := queue.longest_waiting()) and score_submission(waiting):
        pass
    _work_on(submission_id, State.SCORED, _explain)


@cache
def worker_sandbox() -> Sandbox:
    """This process's own fork server."""
    sandbox = Sandbox(secrets=[settings.DATA_FOLDER])
    sandbox.start()
    return sandbox


def _work_on(submission_id: int, state: str, work: Callable[[Submission], None]) -> bool:
    """Whether this worker could do the work. Our own failure never becomes a student's mark."""
    try:
        worker_sandbox().check()
    except SandboxUnavailable as reason:
        logger.error("Submission %d waits, as the sandbox cannot run: %s", submission_id, reason)
        return False
    claimed = queue.claim(submission_id, state)
    if claimed is None:
        return False
    try:
        work(claimed)
    except Exception:
        logger.exception("Work on submission %d failed on our side.", submission_id)
        queue.release(claimed)
        return False
    return True


def _score(submission: Submission) -> None:
    assignment = submission.attempt.assignment
    report = grade(assignment.task, _cases_of(assignment), submission.program, worker_sandbox())
    with transaction.atomic():
        take_turn(submission.attempt.enrolment_id)
        if queue.move(submission, State.SCORED if report.needs_explanation else State.DONE):
            record_result(submission.attempt, report)


def _explain(submission: Submission) -> None:
    task, result = (
        submission.attempt.assignment.task,
        submission.attempt.results.get(is_current=True),
    )
    found = explain(task, submission.program, from_json(result.report, Report), worker_sandbox())
    with transaction.atomic():
        if queue.move(submission, State.DONE):
            result.counterexample = to_json(found)
            result.save(update_fields=["counterexample"])


def _cases_of(assignment: Assignment) -> CaseSet:
    """The first worker to need them draws them, from a seed that is then thrown away."""
    stored, _ = HiddenCases.objects.only("pk").get_or_create(
        assignment=assignment,
        defaults={"cases": lambda: to_json(draw_cases(assignment.task, secrets.token_hex(16)))},
    )
    return _loaded(stored)


@lru_cache(maxsize=64)
def _loaded(stored: HiddenCases) -> CaseSet:
    return from_json(stored.cases, CaseSet)
