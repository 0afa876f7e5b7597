"""Celery tasks. Each may be lost or delivered twice: a row in the database decides what happens."""

from celery import shared_task
from celery.signals import worker_process_init

from grading import jobs
from grading.authoring.checks import check_draft
from grading.regrading.work import advance


@shared_task(name="grading.score")
def score(submission_id: int) -> None:
    jobs.score_submission(submission_id)


@shared_task(name="grading.explain")
def explain(submission_id: int) -> None:
    jobs.explain_submission(submission_id)


@shared_task(name="grading.run_examples")
def run_examples() -> None:
    jobs.serve_example_runs()


@shared_task(name="grading.regrade")
def regrade(regrade_id: int) -> None:
    advance(regrade_id)


@shared_task(name="grading.check_task")
def check_task(draft_id: int) -> None:
    check_draft(draft_id)


@worker_process_init.connect
def start_sandbox(**signal: object) -> None:
    """Ahead of the first upload, which then need not wait for numpy to load."""
    jobs.worker_sandbox()
