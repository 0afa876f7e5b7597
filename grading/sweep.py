"""Finds jobs whose worker died or whose signal was lost, and gets them moving again."""

import logging
from datetime import timedelta
from itertools import count

from django.db import Error, close_old_connections
from django.db.models import Q
from django.utils import timezone

from grading import queue
from grading.models import Regrade, Remark, Submission
from grading.regrading import batches
from grading.submissions import hand_in_forgotten_trials

logger = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(seconds=30)  # From its last heartbeat.
SIGNAL_AGAIN_AFTER = timedelta(seconds=10)
# An answer marked by the old key may still be on its way to the database as a regrade is applied.
STRAGGLERS_WITHIN = timedelta(minutes=1)
ROUNDS_BETWEEN_HAND_INS = 15

_rounds = count()


def sweep() -> None:
    _sweep_submissions()
    _sweep_regrades()


def _sweep_submissions() -> None:
    now, rows = timezone.now(), Submission.objects.defer("content").order_by("touched_at")
    for claimed in rows.filter(
        state__in=queue.CLAIMED_AS.values(), touched_at__lt=now - CLAIM_LASTS
    ):
        queue.release(claimed)
    for unheard in rows.filter(state__in=queue.TASK_FOR, touched_at__lt=now - SIGNAL_AGAIN_AFTER):
        if not queue.send(unheard.pk, unheard.state):
            break
        rows.filter(pk=unheard.pk, state=unheard.state).update(touched_at=now)


def _sweep_regrades() -> None:
    now, regrades = timezone.now(), Regrade.objects.exclude(state=Regrade.State.CANCELLED)
    batches.release(Remark.objects.filter(claim__isnull=False, touched_at__lt=now - CLAIM_LASTS))
    for regrade in regrades.filter(applied_at__gt=now - STRAGGLERS_WITHIN):
        batches.enlist(regrade)
    unfinished = Remark.objects.filter(stage__in=batches.UNFINISHED).values("regrade")
    owed = Q(state=Regrade.State.APPLIED, pk__in=unfinished)
    running = Q(state__in=[Regrade.State.MARKING, Regrade.State.APPLYING])
    for regrade in regrades.filter(running | owed, touched_at__lt=now - SIGNAL_AGAIN_AFTER):
        batches.signal(regrade)


def sweep_safely() -> None:
    """For a loop that must outlive a database restart."""
    try:
        sweep()
        if next(_rounds) % ROUNDS_BETWEEN_HAND_INS == 0:
            hand_in_forgotten_trials()
    except Error as error:
        logger.warning("The sweep could not reach the database: %s", error)
        close_old_connections()
