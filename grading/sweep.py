"""Finds jobs whose worker died or whose signal was lost, and gets them moving again."""

import logging
import time
from datetime import datetime, timedelta
from itertools import count

from django.db import Error, close_old_connections
from django.db.models import Q
from django.utils import timezone

from courses.people import mail
from courses.posting.once import forget_old_receipts
from grading import editor, heartbeat, queue, stale, turns
from grading.forgotten import hand_in_forgotten_drafts
from grading.models import Regrade, Remark, Submission
from grading.queue import State
from grading.regrading import batches
from grading.submissions import hand_in_forgotten_trials

logger = logging.getLogger(__name__)

CLAIM_LASTS = timedelta(seconds=10)  # From its last heartbeat.
UNHEARD_AFTER = timedelta(seconds=2)
MOST_SIGNALS = 8  # In one round. Each keeps a worker process going until the queue is empty.
BROKER_IS_LONG = 1000
SIGNAL_AGAIN_AFTER = timedelta(seconds=10)
# An answer marked by the old key may still be on its way to the database as a regrade is applied.
STRAGGLERS_WITHIN = timedelta(minutes=1)
ROUNDS_BETWEEN_HAND_INS = 15

_rounds = count()
_database_missed_at = 0.0


def sweep(take_back: bool = True) -> None:
    if take_back:
        _take_back_lapsed_claims()
    signals = queue.signals_on_their_way()
    if signals == 0:  # Any one signal serves the whole queue, so more would only pile up.
        _signal_for_unheard_work()
        if mail.is_set() and mail.due_letters().exists():
            queue.signal_for_mail()
    stale.settle_some()
    _sweep_regrades(may_signal=signals is not None and signals < BROKER_IS_LONG)


def _take_back_lapsed_claims() -> None:
    """A lost worker counts against its job only if the site went on grading other work."""
    rows, lapsed = Submission.objects.defer("content"), timezone.now() - CLAIM_LASTS
    for claimed in rows.filter(state__in=queue.CLAIMED_AS.values(), touched_at__lt=lapsed):
        logger.warning("The worker on submission %d has gone silent.", claimed.pk)
        if _graded_since(claimed.touched_at):
            queue.count_failure(claimed)
        else:
            queue.give_back(claimed)
        queue.signal()
    batches.release(Remark.objects.filter(claim__isnull=False, touched_at__lt=lapsed))


def _signal_for_unheard_work() -> None:
    since = timezone.now() - UNHEARD_AFTER
    queues = [turns.submissions(state).filter(touched_at__lt=since) for state in queue.CLAIMED_AS]
    unheard = sum(waiting[:MOST_SIGNALS].count() for waiting in queues)
    unheard += editor.waiting_runs().filter(asked_at__lt=since).exists()
    # A worker may have fetched signals ahead, so a queue that is moving gets only a nudge.
    for _ in range(min(unheard, 1 if unheard and _graded_since(since) else MOST_SIGNALS)):
        if not queue.send():
            break


def _graded_since(moment: datetime) -> bool:
    graded = Submission.objects.filter(state__in=[State.SCORED, State.DONE])
    return graded.filter(touched_at__gt=moment).exists()


def _sweep_regrades(may_signal: bool) -> None:
    now, regrades = timezone.now(), Regrade.objects.exclude(state=Regrade.State.CANCELLED)
    for regrade in regrades.filter(applied_at__gt=now - STRAGGLERS_WITHIN):
        batches.enlist(regrade)
    if not may_signal:
        return
    unfinished = Remark.objects.filter(stage__in=batches.UNFINISHED).values("regrade")
    owed = Q(state=Regrade.State.APPLIED, pk__in=unfinished)
    running = Q(state__in=[Regrade.State.MARKING, Regrade.State.APPLYING])
    for regrade in regrades.filter(running | owed, touched_at__lt=now - SIGNAL_AGAIN_AFTER):
        batches.signal(regrade)


def sweep_safely() -> None:
    """For a loop that must outlive any fault."""
    global _database_missed_at
    try:
        # Workers could renew no claim while the database was away, so they get time to do so.
        sweep(take_back=time.monotonic() - _database_missed_at > 3 * heartbeat.BEAT_SECONDS)
        if next(_rounds) % ROUNDS_BETWEEN_HAND_INS == 0:
            hand_in_forgotten_trials()
            hand_in_forgotten_drafts()
            forget_old_receipts()
            mail.forget_old_failures()
    except Error as error:
        logger.warning("The sweep could not reach the database: %s", error)
        close_old_connections()
        _database_missed_at = time.monotonic()
    except Exception:
        logger.exception("The sweep failed.")
