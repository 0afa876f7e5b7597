"""What a worker does: score submissions and, when none waits, explain them and run examples."""

import logging
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from exercises.code import Report, explain, grade
from exercises.code.examples import ExampleReport, run_examples
from exercises.own.problems import Problem
from exercises.storage import from_json, to_json
from grading import editor, hidden_cases, queue
from grading.attempts import take_turn
from grading.authoring import drafts
from grading.heartbeat import kept_alive
from grading.models import ExampleRun, Submission
from grading.queue import State
from grading.results import record_result
from sandbox import Program, Sandbox, SandboxUnavailable

logger = logging.getLogger(__name__)


def score_submission(submission_id: int) -> bool:
    return _work_on(submission_id, State.WAITING, _score)


def explain_submission(submission_id: int) -> None:
    _serve_waiting_scores()
    _work_on(submission_id, State.SCORED, _explain)


def serve_example_runs() -> None:
    """Goes on until none waits, because a worker that met the limit on runs left its one behind."""
    _serve_waiting_scores()
    while run := editor.claim_run():
        editor.finish_run(run, _examples_report(run))
        _serve_waiting_scores()


def serve_live_work() -> None:
    """Whatever a student is waiting for, on behalf of a worker that is busy with a regrade."""
    _serve_waiting_scores()
    if ExampleRun.objects.filter(
        is_over=False, started_at=None, asked_at__gt=timezone.now() - editor.RUN_LAPSES_AFTER
    ).exists():
        serve_example_runs()
    if scored := queue.longest_waiting(State.SCORED):
        explain_submission(scored)


def _serve_waiting_scores() -> None:
    """Scores come first: under load, whatever waits for one is served before any other work."""
    while (waiting := queue.longest_waiting()) and score_submission(waiting):
        pass


def _examples_report(run: ExampleRun) -> ExampleReport | None:
    try:
        program = Program(editor.file_name(run.assignment), run.source.encode())
        return run_examples(run.assignment.task, program, worker_sandbox())
    except Exception:
        logger.exception("Example run %d failed on our side.", run.pk)
        return None


@cache
def worker_sandbox() -> Sandbox:
    """This process's own fork server."""
    return new_sandbox()


def new_sandbox() -> Sandbox:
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
        with kept_alive(queue.while_ours(claimed)):
            work(claimed)
    except Problem as problem:
        _give_up(claimed, problem)
    except Exception:
        logger.exception("Work on submission %d failed on our side.", submission_id)
        queue.release(claimed)
        return False
    return True


@transaction.atomic
def _give_up(claimed: Submission, problem: Problem) -> None:
    """A teacher's code failed, and would fail again. A score that was already given stands."""
    logger.warning("The task's own code failed on submission %d, in %s.", claimed.pk, problem.file)
    if claimed.state == State.EXPLAINING:
        queue.move(claimed, State.DONE)
    elif queue.move(claimed, State.SET_ASIDE):
        drafts.note_trouble(claimed.attempt.assignment, problem)


def _score(submission: Submission) -> None:
    assignment, trial = submission.attempt.assignment, not submission.attempt.is_graded
    cases = hidden_cases.current(assignment, worker_sandbox())
    report = grade(assignment.task, cases, submission.program, worker_sandbox(), trial=trial)
    with transaction.atomic():
        take_turn(submission.attempt.enrolment_id)
        if queue.move(submission, State.SCORED if report.needs_explanation else State.DONE):
            record_result(submission.attempt, report)


def _explain(submission: Submission) -> None:
    assignment = submission.attempt.assignment
    result = submission.attempt.results.get(is_current=True)
    report, hidden = (
        from_json(result.report, Report),
        hidden_cases.current(assignment, worker_sandbox()),
    )
    found = explain(assignment.task, submission.program, report, worker_sandbox(), hidden)
    with transaction.atomic():
        if queue.move(submission, State.DONE):
            result.counterexample = to_json(found)
            result.save(update_fields=["counterexample"])
