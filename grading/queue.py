"""Moves a submission from state to state, so that of two workers only one ever succeeds."""

import logging
from functools import partial

from celery import current_app
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from grading.models import Submission

logger = logging.getLogger(__name__)

State = Submission.State

MOST_CLAIMS = 5

TASK_FOR: dict[str, str] = {State.WAITING: "grading.score", State.SCORED: "grading.explain"}
CLAIMED_AS: dict[str, str] = {State.WAITING: State.SCORING, State.SCORED: State.EXPLAINING}


def signal(submission_id: int, state: str) -> None:
    """Once the row is committed, tell a worker, if that state leaves one something to do."""
    if state in TASK_FOR:
        transaction.on_commit(partial(send, submission_id, state))


def send(submission_id: int, state: str) -> bool:
    return send_task(TASK_FOR[state], submission_id)


def send_task(name: str, *ids: int) -> bool:
    try:
        current_app.send_task(name, ids, ignore_result=True)
    except Exception as error:  # Whatever ails the broker, the row is safe and will be swept.
        logger.warning("The broker took no signal for %s%s: %s", name, list(ids), error)
        return False
    return True


@transaction.atomic
def claim(submission_id: int, state: str) -> Submission | None:
    row = Submission.objects.filter(pk=submission_id)
    won = row.filter(state=state).update(
        state=CLAIMED_AS[state], claims=F("claims") + 1, touched_at=timezone.now()
    )
    return row.select_related("attempt__assignment").get() if won else None


def while_ours(claimed: Submission) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=claimed.pk, state=claimed.state, claims=claimed.claims)


def move(claimed: Submission, state: str) -> bool:
    """False if the claim has run out meanwhile, and the row is no longer ours to move."""
    moved = while_ours(claimed).update(state=state, touched_at=timezone.now())
    if moved:
        signal(claimed.pk, state)
    return bool(moved)


def release(claimed: Submission) -> None:
    """Give back a claim that came to nothing through our own fault."""
    tired = claimed.claims >= MOST_CLAIMS
    if claimed.state == State.EXPLAINING:
        move(claimed, State.DONE if tired else State.SCORED)
    else:
        move(claimed, State.SET_ASIDE if tired else State.WAITING)


def retry(submission_id: int) -> None:
    """Put a submission back in the queue, if it was set aside."""
    set_aside = Submission.objects.filter(pk=submission_id, state=State.SET_ASIDE)
    if set_aside.update(state=State.WAITING, claims=0, touched_at=timezone.now()):
        signal(submission_id, State.WAITING)


def longest_waiting(state: str = State.WAITING) -> int | None:
    waiting = Submission.objects.filter(state=state).order_by("touched_at")
    return waiting.values_list("pk", flat=True).first()
