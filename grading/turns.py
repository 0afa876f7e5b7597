"""Whose turn it is. The order lies in the database, so it is the same on any broker.

A student is served by one worker process at a time, and then goes to the back of the queue.
"""

from django.db.models import Q, QuerySet
from django.utils import timezone

from grading import editor
from grading.models import ExampleRun, Submission
from grading.queue import CLAIMED_AS

LONG_QUEUE = 400


def submissions(state: str) -> QuerySet[Submission]:
    """What a worker may take now, in order."""
    running = ExampleRun.objects.filter(started_at__gt=timezone.now() - editor.RUN_LAPSES_AFTER)
    return (
        Submission.objects.filter(state=state)
        .exclude(attempt__enrolment__in=_claimed().values("attempt__enrolment"))
        .exclude(attempt__enrolment__in=running.values("enrolment"))
        .order_by("touched_at", "pk")
    )


def claim_run() -> ExampleRun | None:
    """The next run of a student who has no worker already."""
    passed_over = set()
    while editor.waiting_runs().exists() and (run := editor.claim_run()):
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
    ahead = Q(state=submission.state, touched_at__lt=submission.touched_at)
    if submission.state == Submission.State.SCORED:
        ahead |= Q(state=Submission.State.WAITING)
    return len(Submission.objects.filter(ahead).values_list("pk")[:LONG_QUEUE])
