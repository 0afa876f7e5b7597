"""Celery tasks. Each may be lost or delivered twice: a row in the database decides what happens."""

import logging
import os
import signal
import time
from contextlib import suppress
from threading import Thread

from celery import current_app, shared_task
from celery.signals import worker_process_init, worker_ready
from celery.utils.log import current_process_index  # type: ignore[attr-defined]

from courses.people import mail
from grading import hidden_cases, jobs, last_job, queue
from grading.authoring.checks import check_draft
from grading.regrading.work import advance
from sandbox import SandboxUnavailable

logger = logging.getLogger(__name__)

FINISH_SECONDS = 15


@shared_task(name="grading.serve")
def serve() -> None:
    jobs.serve()


@shared_task(name="grading.regrade")
def regrade(regrade_id: int) -> None:
    advance(regrade_id)


@shared_task(name="grading.check_task")
def check_task(draft_id: int) -> None:
    check_draft(draft_id)


@shared_task(name="grading.upgrade_cases")
def upgrade_cases() -> None:
    with suppress(SandboxUnavailable):  # Then no upload is graded on them either.
        hidden_cases.upgrade_all(jobs.worker_sandbox())


@shared_task(name="grading.send_mail")
def send_mail() -> None:
    mail.send_due_letters()


@worker_ready.connect
def ask_for_upgrade(**details: object) -> None:
    queue.send_task("grading.upgrade_cases")


@worker_process_init.connect
def start_sandbox(**details: object) -> None:
    """Ahead of the first upload, which then need not wait for numpy to load."""
    jobs.worker_sandbox()


@worker_process_init.connect
def take_over(**details: object) -> None:
    """The pool gives a new process the index of the one that it replaces."""
    with last_job.inherited(current_process_index() or 0) as job:
        if job == last_job.Job():
            if not current_app.connection_for_read().transport.implements.asynchronous:
                Thread(target=_end_worker, args=(os.getppid(),), daemon=True).start()
        elif job:
            jobs.take_over_from_dead_process(job)


def _end_worker(pid: int) -> None:
    """On the filesystem transport, an idle process holds the lock on the pool's one pipe.

    If it dies so, no process ever gets a task again. The supervisor starts a new worker.
    """
    until = time.monotonic() + FINISH_SECONDS
    while not last_job.all_idle() and time.monotonic() < until:
        time.sleep(0.05)
    if os.getppid() == pid:
        logger.error("A worker process died while idle, so the whole worker starts again.")
        os.kill(pid, signal.SIGKILL)
