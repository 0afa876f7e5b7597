"""Celery tasks. Each may be lost or delivered twice: a row in the database decides what happens."""

from celery import shared_task
from celery.signals import worker_process_init
from celery.utils.log import current_process_index  # type: ignore[attr-defined]

from grading import jobs
from grading.authoring.checks import check_draft
from grading.regrading.work import advance


@shared_task(name="grading.serve")
def serve() -> None:
    jobs.serve()


@shared_task(name="grading.run_examples")
def run_examples() -> None:
    jobs.serve()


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


@worker_process_init.connect
def take_over(**signal: object) -> None:
    """The pool gives a new process the index of the one that it replaces."""
    jobs.take_over_from_dead_process(current_process_index() or 0)
