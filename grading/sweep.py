"""Finds submissions whose worker died or whose signal was lost, and gets them moving again."""

import logging
from datetime import timedelta

from django.db import Error, close_old_connections
from django.utils import timezone

from exercises.code.challenges import held_back
from grading import queue
from grading.models import Submission

logger = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(seconds=30)
SIGNAL_AGAIN_AFTER = timedelta(seconds=10)


def sweep() -> None:
    now, rows = timezone.now(), Submission.objects.defer("content").order_by("touched_at")
    for claimed in rows.filter(
        state__in=queue.CLAIMED_AS.values(), touched_at__lt=now - CLAIM_LASTS
    ):
        if now - claimed.touched_at > _longest_run(claimed):
            queue.release(claimed)
    for unheard in rows.filter(state__in=queue.TASK_FOR, touched_at__lt=now - SIGNAL_AGAIN_AFTER):
        if not queue.send(unheard.pk, unheard.state):
            break
        rows.filter(pk=unheard.pk, state=unheard.state).update(touched_at=now)


def _longest_run(claimed: Submission) -> timedelta:
    """A task that allows long training keeps its claim, on a busy processor too."""
    task = claimed.attempt.assignment.task
    limits = held_back.LIMITS if task.most_trials else task.limits
    return timedelta(seconds=5 * limits.cpu_seconds)


def sweep_safely() -> None:
    """For a loop that must outlive a database restart."""
    try:
        sweep()
    except Error as error:
        logger.warning("The sweep could not reach the database: %s", error)
        close_old_connections()
