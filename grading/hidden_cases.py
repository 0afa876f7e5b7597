"""The cases that an assignment's uploads are scored on."""

import secrets
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from courses.models import Assignment
from courses.prepared import prepared
from exercises.code import CaseSet, CodeTask, draw_cases
from exercises.storage import from_json, to_json
from grading.models import HiddenCases
from sandbox import Sandbox


def draw(task: CodeTask, sandbox: Sandbox) -> Any:
    """In their stored form, from a seed that is then thrown away."""
    return to_json(draw_cases(task, secrets.token_hex(16), sandbox))


def current(assignment: Assignment, sandbox: Sandbox) -> CaseSet:
    """The first worker to need them draws them."""
    stored = _current.first(assignment.pk)
    if stored is None:
        stored, _ = HiddenCases.objects.get_or_create(
            assignment=assignment,
            is_current=True,
            defaults={"cases": draw(assignment.task, sandbox)},
        )
    return loaded(stored.pk)


@prepared
def _current(assignment_id: int) -> QuerySet[HiddenCases]:
    return HiddenCases.objects.filter(assignment=assignment_id, is_current=True).only("pk")


@lru_cache(maxsize=64)
def loaded(cases_id: UUID) -> CaseSet:
    return from_json(HiddenCases.objects.get(pk=cases_id).cases, CaseSet)
