"""Whose turn it is. The order lies in the database, so it is the same on any broker.

A student is served by one worker process at a time, and then goes to the back of the queue.
"""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from courses.prepared import prepared
from grading import editor
from grading.models import ExampleRun, Submission
from grading.queue import CLAIMED_AS

LONG_QUEUE = 400


def next_submission(state: str, not_for: int | None = None) -> int | None:
    """The id of the first that a worker may take now. `not_for` is a student to pass over."""
    first = _first.first(state, editor.runs_lapsed_until(), not_for or 0)
    return first[0] if first else None


def submissions(state: str) -> QuerySet[Submission]:
    """What a worker may take now, in order."""
    return _in_turn(state, editor.runs_lapsed_until())


@prepared
def _first(state: str, lapsed: datetime, not_for: int) -> QuerySet[Submission, tuple[int]]:
    return _in_turn(state, lapsed).exclude(attempt__enrolment=not_for).values_list("pk")[:1]


def _in_turn(state: str, lapsed: datetime) -> QuerySet[Submission]:
    running = ExampleRun.objects.filter(started_at__gt=lapsed)
    return (
        Submission.objects.filter(state=state)
        .exclude(attempt__enrolment__in=_claimed().values("attempt__enrolment"))
        .exclude(attempt__enrolment__in=running.values("enrolment"))
        .order_by("touched_at", "pk")
    )


def claim_run() -> ExampleRun | None:
    """The next run of a student who has no worker already."""
    passed_over = set()
    while editor.a_run_waits() and (run := editor.claim_run()):
        if not _claimed().filter(attempt__enrolment=run.enrolment_id).exists():
            return run
        ExampleRun.objects.filter(pk=run.pk).update(started_at=None)
        if run.enrolment_id in passed_over:
            break
        passed_over.add(run.enrolment_id)
        send_runs_to_back(run.enrolment_id)
    return None


def send_runs_to_back(enrolment_id: int) -> None:
    editor.waiting_runs().filter(enrolment=enrolment_id).update(asked_at=timezone.now())


def _claimed() -> QuerySet[Submission]:
    return Submission.objects.filter(state__in=CLAIMED_AS.values())


def jobs_ahead_of(submission: Submission) -> int:
    """Roughly, and at most `LONG_QUEUE`. Every score goes before a counterexample."""
    if submission.state not in CLAIMED_AS:
        return 0
    ahead = len(_queued_before(submission.state, submission.touched_at))
    if submission.state == Submission.State.SCORED:
        ahead += len(_queued_before(Submission.State.WAITING, timezone.now()))
    return min(ahead, LONG_QUEUE)


@prepared
def _queued_before(state: str, moment: datetime) -> QuerySet[Submission, tuple[int]]:
    earlier = Submission.objects.filter(state=state, touched_at__lt=moment)
    return earlier.order_by("touched_at").values_list("pk")[:LONG_QUEUE]
