"""Keeps the `Grade` rows true, and writes each change to them in the audit log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from django.db import transaction
from django.db.models import FilteredRelation, Q
from django.dispatch import receiver

from courses.changes import Cause, terms_changed
from courses.models import Assignment, Course, Enrolment
from courses.policy.terms import terms_for
from grading.models import Attempt, AuditEntry, Grade, Override
from grading.points import Decision, Try, decide

Cell = tuple[int, int]

_DECIDED = list(Decision._fields)


@transaction.atomic(savepoint=False)
def refresh(
    enrolment_ids: Sequence[int],
    assignment_ids: Sequence[int],
    cause: Cause,
    *,
    log_all: bool = False,
) -> None:
    """Decide these cells again. The policy is read under the students' locks, so it is current.

    A cell is logged if its points change or, with `log_all`, in any case.
    """
    locked = Enrolment.objects.select_for_update(of=["self"], no_key=True).order_by("pk")
    enrolments = list(locked.filter(pk__in=enrolment_ids).select_related("course"))
    policies = Assignment.objects.filter(pk__in=assignment_ids).defer("definition")
    exceptions = {a: list(a.accommodations.all()) for a in policies}

    cells = Q(enrolment_id__in=enrolment_ids, assignment_id__in=assignment_ids)
    tries = tries_by_cell(cells)
    overrides = {
        (o.enrolment_id, o.assignment_id): o.points for o in Override.objects.filter(cells)
    }
    before = decisions(enrolment_ids, assignment_ids)

    grades, entries = [], []
    for enrolment, assignment in product(enrolments, exceptions):
        cell = enrolment.pk, assignment.pk
        terms = terms_for(enrolment, assignment, exceptions[assignment])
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


def decisions(
    enrolment_ids: Sequence[int], assignment_ids: Sequence[int]
) -> defaultdict[Cell, Decision]:
    """What is stored for these cells. A cell in which nothing has happened has no row."""
    grades = Grade.objects.filter(enrolment_id__in=enrolment_ids, assignment_id__in=assignment_ids)
    rows = grades.values_list("enrolment_id", "assignment_id", *_DECIDED)
    return defaultdict(Decision, {(row[0], row[1]): Decision(*row[2:]) for row in rows})


def tries_by_cell(cells: Q) -> defaultdict[Cell, list[Try]]:
    current = FilteredRelation("results", condition=Q(results__is_current=True))
    attempts = Attempt.objects.filter(cells).annotate(current=current).order_by("received_at", "pk")
    tries = defaultdict(list)
    for row in attempts.values_list(
        "enrolment_id", "assignment_id", "pk", "is_graded", "received_at", "current__score"
    ):
        tries[row[:2]].append(Try(*row[2:]))
    return tries


@receiver(terms_changed)
def follow_terms(
    sender: Course,
    cause: Cause,
    enrolments: Iterable[Enrolment] | None,
    assignments: Iterable[Assignment] | None,
    **signal: object,
) -> None:
    chosen = None if assignments is None else list(assignments)
    if enrolments is None:
        subjects: Sequence[Assignment | None] = [None] if chosen is None else chosen
        AuditEntry.objects.bulk_create(
            AuditEntry(course=sender, assignment=subject, **vars(cause)) for subject in subjects
        )
    refresh(
        [e.pk for e in (sender.enrolments.only("course") if enrolments is None else enrolments)],
        [a.pk for a in (sender.assignments.only("course") if chosen is None else chosen)],
        cause,
        log_all=enrolments is not None and chosen is not None,  # It was aimed at these very cells.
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
