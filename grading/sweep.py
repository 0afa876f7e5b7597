"""Finds submissions whose worker died or whose signal was lost, and gets them moving again."""

import logging
from datetime import timedelta

from django.db import Error, close_old_connections
from django.utils import timezone

from grading import queue
from grading.models import Submission

logger = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(seconds=30)
SIGNAL_AGAIN_AFTER = timedelta(seconds=10)


def sweep() -> None:
    now, rows = timezone.now(), Submission.objects.defer("content").order_by("touched_at")
    for abandoned in rows.filter(
        state__in=queue.CLAIMED_AS.values(), touched_at__lt=now - CLAIM_LASTS
    ):
        queue.release(abandoned)
    for unheard in rows.filter(state__in=queue.TASK_FOR, touched_at__lt=now - SIGNAL_AGAIN_AFTER):
        if not queue.send(unheard.pk, unheard.state):
            break
        rows.filter(pk=unheard.pk, state=unheard.state).update(touched_at=now)


def sweep_safely() -> None:
    """For a loop that must outlive a database restart."""
    try:
        sweep()
    except Error as error:
        logger.warning("The sweep could not reach the database: %s", error)
        close_old_connections()
