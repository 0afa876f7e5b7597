"""Keeps the `Grade` rows true, and writes each change to them in the audit log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from django.db import transaction
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.dispatch import receiver

from courses.changes import Cause, terms_changed
from courses.models import Assignment, Course, Enrolment
from courses.policy.terms import exceptions_to, terms_for
from courses.prepared import prepared
from grading.models import Attempt, AuditEntry, Grade, Override
from grading.points import Decision, Try, decide

Cell = tuple[int, int]

_CELL = ["enrolment_id", "assignment_id"]
_DECIDED = list(Decision._fields)


@transaction.atomic(savepoint=False)
def refresh(
    enrolment_ids: list[int],
    assignment_ids: list[int],
    cause: Cause,
    *,
    log_all: bool = False,
) -> None:
    """Decide these cells again. The policy is read under the students' locks, so it is current.

    A cell is logged if its points change or, with `log_all`, in any case.
    """
    enrolments, assignments = _locked(enrolment_ids), _policies(assignment_ids)
    exceptions = exceptions_to(assignments)
    tries = tries_by_cell(enrolment_ids, assignment_ids)
    overrides = {row[:2]: row[2] for row in _overrides(enrolment_ids, assignment_ids)}
    before = decisions(enrolment_ids, assignment_ids)

    grades, entries = [], []
    for enrolment, assignment in product(enrolments, assignments):
        cell = enrolment.pk, assignment.pk
        terms = terms_for(enrolment, assignment, exceptions[assignment.pk])
        old, new = before[cell], decide(terms, tries[cell], overrides.get(cell))
        if new != old:
            grades.append(Grade(enrolment=enrolment, assignment=assignment, **new._asdict()))
        if log_all or _visible(new) != _visible(old):
            entries.append(_entry(enrolment, assignment, cause, old, new))
    Grade.objects.bulk_create(
        grades,
        update_conflicts=True,
        unique_fields=["enrolment", "assignment"],
        update_fields=_DECIDED,
    )
    AuditEntry.objects.bulk_create(entries)


def decisions(enrolment_ids: list[int], assignment_ids: list[int]) -> defaultdict[Cell, Decision]:
    """What is stored for these cells. A cell in which nothing has happened has no row."""
    rows = _grades(enrolment_ids, assignment_ids)
    return defaultdict(Decision, {(row[0], row[1]): Decision(*row[2:]) for row in rows})


def tries_by_cell(
    enrolment_ids: list[int], assignment_ids: list[int]
) -> defaultdict[Cell, list[Try]]:
    tries = defaultdict(list)
    for row in _tries(enrolment_ids, assignment_ids):
        tries[row[:2]].append(Try(*row[2:]))
    return tries


def with_scores(attempts: QuerySet[Attempt]) -> QuerySet[Any]:
    """Each gets the `score` of its current result, or None."""
    current = FilteredRelation("results", condition=Q(results__is_current=True))
    return attempts.annotate(current=current, score=F("current__score"))


@receiver(terms_changed)
def follow_terms(
    sender: Course,
    cause: Cause,
    enrolments: Iterable[Enrolment] | None,
    assignments: Iterable[Assignment] | None,
    **signal: object,
) -> None:
    chosen = None if assignments is None else list(assignments)
    students = None if enrolments is None else list(enrolments)
    is_aimed = students is not None and chosen is not None  # At these very cells.
    if students is None or (is_aimed and not students):  # There is no one student to log it under.
        subjects: Sequence[Assignment | None] = [None] if chosen is None else chosen
        AuditEntry.objects.bulk_create(
            AuditEntry(course=sender, assignment=subject, **vars(cause)) for subject in subjects
        )
    refresh(
        [e.pk for e in (sender.enrolments.only("course") if students is None else students)],
        [a.pk for a in (sender.assignments.only("course") if chosen is None else chosen)],
        cause,
        log_all=is_aimed,
    )


def _visible(decision: Decision) -> object:
    return decision.points, decision.is_excused, decision.is_overridden


def _entry(
    enrolment: Enrolment, assignment: Assignment, cause: Cause, old: Decision, new: Decision
) -> AuditEntry:
    return AuditEntry(
        course_id=enrolment.course_id,
        enrolment=enrolment,
        assignment=assignment,
        points_before=old.points,
        points_after=new.points,
        was_excused=old.is_excused,
        is_excused=new.is_excused,
        **vars(cause),
    )


@prepared
def _locked(enrolment_ids: list[int]) -> QuerySet[Enrolment]:
    locked = Enrolment.objects.select_for_update(of=["self"], no_key=True).order_by("pk")
    return locked.filter(pk__in=enrolment_ids).select_related("course")


@prepared
def _policies(assignment_ids: list[int]) -> QuerySet[Assignment]:
    return Assignment.objects.filter(pk__in=assignment_ids).defer("definition")


@prepared
def _tries(enrolment_ids: list[int], assignment_ids: list[int]) -> QuerySet[Attempt, Any]:
    attempts = Attempt.objects.filter(enrolment__in=enrolment_ids, assignment__in=assignment_ids)
    scored = with_scores(attempts.filter(number__isnull=False)).order_by("received_at", "pk")
    return scored.values_list(*_CELL, "pk", "is_graded", "received_at", "score")


@prepared
def _overrides(enrolment_ids: list[int], assignment_ids: list[int]) -> QuerySet[Override, Any]:
    overrides = Override.objects.filter(enrolment__in=enrolment_ids, assignment__in=assignment_ids)
    return overrides.values_list(*_CELL, "points")


@prepared
def _grades(enrolment_ids: list[int], assignment_ids: list[int]) -> QuerySet[Grade, Any]:
    grades = Grade.objects.filter(enrolment__in=enrolment_ids, assignment__in=assignment_ids)
    return grades.values_list(*_CELL, *_DECIDED)
