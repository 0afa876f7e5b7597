"""Moves a submission from state to state, so that of two workers only one ever succeeds."""

import logging
from datetime import datetime
from functools import partial
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from courses.people.mail import letters_queued
from courses.prepared import Update, prepared, prepared_update
from grading.attempts import keep_free_if_followed, take_authors_turn
from grading.models import Attempt, Submission

logger = logging.getLogger(__name__)

State = Submission.State

MOST_CLAIMS = 5  # Those lost to an outage are not counted.

CLAIMED_AS: dict[str, str] = {State.WAITING: State.SCORING, State.SCORED: State.EXPLAINING}


def signal() -> None:
    """Once the transaction is committed, tell a worker to look at the queue."""
    transaction.on_commit(send)


def send() -> bool:
    return send_task("grading.serve")


@receiver(letters_queued)
def signal_for_mail(**details: object) -> None:
    transaction.on_commit(partial(send_task, "grading.send_mail"))


def send_task(name: str, *ids: int) -> bool:
    try:
        current_app.send_task(name, ids, ignore_result=True)
    except Exception as error:  # Whatever ails the broker, the row is safe and will be swept.
        logger.warning("The broker took no signal for %s%s: %s", name, list(ids), error)
        return False
    return True


def signals_on_their_way() -> int | None:
    """None if the broker does not answer."""
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            name = current_app.conf.task_default_queue
            channel: Any = broker.default_channel  # The stubs lack its methods.
            return int(channel.queue_declare(name).message_count)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("The broker does not answer: %s", error)
        return None


@transaction.atomic
def claim(submission_id: int, state: str) -> Submission | None:
    won = _claim(submission_id, state, CLAIMED_AS[state], timezone.now())
    return _job.first(submission_id) if won else None


def while_ours(claimed: Submission) -> QuerySet[Submission]:
    return _held(claimed.pk, claimed.state, claimed.claims)


@transaction.atomic(savepoint=False)
def move(claimed: Submission, state: str, claims: int | None = None) -> bool:
    """End the student's turn. False if the claim has run out, and the row is no longer ours."""
    now, claims = timezone.now(), claimed.claims if claims is None else claims
    if not _move(claimed.pk, claimed.state, claimed.claims, state, claims, now):
        return False
    _send_to_back(claimed.attempt.enrolment_id, now)
    return True


def give_back(claimed: Submission) -> None:
    """The job met an outage, so it waits again as if it had never been claimed."""
    move(claimed, _queued_as(claimed), claimed.claims - 1)


def count_failure(claimed: Submission) -> None:
    """The job itself may be the cause. A score that was already given stands."""
    if claimed.claims < MOST_CLAIMS:
        move(claimed, _queued_as(claimed))
    elif move(claimed, State.DONE if claimed.state == State.EXPLAINING else State.SET_ASIDE):
        logger.error("Submission %d failed %d times, and is given up.", claimed.pk, MOST_CLAIMS)


@transaction.atomic
def retry(submission_id: int) -> None:
    """Put a submission back in the queue, if it was set aside.

    The student was told that it cost nothing. If they have handed in more since, that stays true.
    """
    set_aside = Submission.objects.filter(pk=submission_id, state=State.SET_ASIDE)
    for attempt in Attempt.objects.filter(pk__in=set_aside):
        take_authors_turn(attempt)
        keep_free_if_followed(attempt)
        if set_aside.update(state=State.WAITING, claims=0, touched_at=timezone.now()):
            signal()


def _queued_as(claimed: Submission) -> str:
    return State.SCORED if claimed.state == State.EXPLAINING else State.WAITING


def _held(submission_id: int, state: str, claims: int) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=submission_id, state=state, claims=claims)


@prepared_update
def _move(
    submission_id: int, held_as: str, claim: int, state: str, claims: int, now: datetime
) -> Update:
    held = _held(submission_id, held_as, claim)
    return Update(held, {"state": state, "claims": claims, "touched_at": now})


@prepared_update
def _claim(submission_id: int, state: str, claimed_as: str, now: datetime) -> Update:
    free = Submission.objects.filter(pk=submission_id, state=state)
    return Update(free, {"state": claimed_as, "claims": F("claims") + 1, "touched_at": now})


@prepared_update
def _send_to_back(enrolment_id: int, now: datetime) -> Update:
    queued = Submission.objects.filter(attempt__enrolment=enrolment_id, state__in=CLAIMED_AS)
    return Update(queued, {"touched_at": now})


@prepared
def _job(submission_id: int) -> QuerySet[Submission]:
    return Submission.objects.filter(pk=submission_id).select_related("attempt__assignment")
