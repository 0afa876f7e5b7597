"""The queue of free runs on the examples."""

import os
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Assignment, Enrolment
from courses.prepared import prepared
from exercises.code.examples import ExampleReport
from exercises.storage import to_json
from grading import queue
from grading.models import ExampleRun

LONGEST_DRAFT = 200_000
# Nothing is at stake in a run, so a lost one is not swept up: the page offers to run it again.
RUN_LAPSES_AFTER = timedelta(seconds=45)
# Endless loops in the editor must leave worker processes free for scores.
MOST_RUNS_AT_ONCE = max(1, (os.cpu_count() or 1) // 2)


def file_name(assignment: Assignment) -> str:
    return f"{assignment.task.function}.py"


def ask_for_run(enrolment: Enrolment, assignment: Assignment, source: str) -> None:
    """It takes the place of the student's last run, finished or not."""
    fresh = {"source": source, "asked_at": timezone.now(), "is_over": False, "report": None}
    enrolment.example_runs.update_or_create(assignment=assignment, defaults=fresh)
    queue.signal()


def is_pending(run: ExampleRun) -> bool:
    return not run.is_over and timezone.now() - run.asked_at < RUN_LAPSES_AFTER


def runs_lapsed_until() -> datetime:
    return timezone.now() - RUN_LAPSES_AFTER


def a_run_waits() -> bool:
    return bool(_any_waiting(runs_lapsed_until()))


def waiting_runs() -> QuerySet[ExampleRun]:
    return _waiting(runs_lapsed_until())


@prepared
def _any_waiting(lapsed: datetime) -> QuerySet[ExampleRun, tuple[int]]:
    return _waiting(lapsed).order_by("asked_at").values_list("pk")[:1]


def _waiting(lapsed: datetime) -> QuerySet[ExampleRun]:
    asked_for = ExampleRun.objects.filter(is_over=False, asked_at__gt=lapsed)
    return asked_for.exclude(started_at__gt=lapsed)


@transaction.atomic
def claim_run() -> ExampleRun | None:
    """The run that has waited longest. None also if enough workers are on runs already."""
    runs = ExampleRun.objects.all()
    if runs.filter(started_at__gt=runs_lapsed_until()).count() >= MOST_RUNS_AT_ONCE:
        return None
    run = waiting_runs().select_for_update(skip_locked=True).order_by("asked_at").first()
    if run:
        runs.filter(pk=run.pk).update(started_at=timezone.now())
    return run


@transaction.atomic
def finish_run(claimed: ExampleRun, report: ExampleReport | None) -> None:
    """The report is dropped if the student has asked again meanwhile."""
    row = ExampleRun.objects.filter(pk=claimed.pk)
    row.update(started_at=None)
    row.filter(asked_at=claimed.asked_at).update(is_over=True, report=to_json(report))
