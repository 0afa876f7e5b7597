"""Turns raw scores into the points that every screen and export shows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db.models import FilteredRelation, Q

from courses.models import Assignment, Enrolment
from grading.models import Attempt


class _Try(NamedTuple):
    is_graded: bool
    score: Fraction | None


@dataclass(frozen=True)
class Standing:
    """Where one student stands on one assignment. The best graded attempt counts."""

    assignment: Assignment
    best: Fraction | None
    is_pending: bool
    has_practised: bool

    @property
    def points(self) -> Fraction | None:
        return None if self.best is None else points_for(self.assignment, self.best)

    @property
    def status(self) -> str:
        if self.is_pending:
            return "pending"
        if self.best is None:
            return "practised" if self.has_practised else "missing"
        return "full" if self.best == 1 else "partial" if self.best else "zero"


@dataclass(frozen=True)
class Record:
    """One student's standings, in the order of the assignments."""

    enrolment: Enrolment
    standings: list[Standing]

    @property
    def total(self) -> Fraction:
        return Fraction(sum(standing.points or 0 for standing in self.standings))

    @property
    def possible(self) -> int:
        return sum(standing.assignment.points for standing in self.standings)


def points_for(assignment: Assignment, score: Fraction) -> Fraction:
    return assignment.points * score


def records(enrolments: Sequence[Enrolment], assignments: Sequence[Assignment]) -> list[Record]:
    """In one query, however many students and attempts there are."""
    tries = defaultdict(list)
    for enrolment_id, assignment_id, is_graded, score in (
        Attempt.objects.filter(enrolment__in=enrolments, assignment__in=assignments)
        .annotate(current=FilteredRelation("results", condition=Q(results__is_current=True)))
        .values_list("enrolment_id", "assignment_id", "is_graded", "current__score")
    ):
        tries[enrolment_id, assignment_id].append(_Try(is_graded, score))
    return [
        Record(enrolment, [_standing(a, tries[enrolment.pk, a.pk]) for a in assignments])
        for enrolment in enrolments
    ]


def record_of(enrolment: Enrolment, assignments: Iterable[Assignment]) -> Record:
    return records([enrolment], list(assignments))[0]


def _standing(assignment: Assignment, tries: list[_Try]) -> Standing:
    scores = [one.score for one in tries if one.is_graded]
    return Standing(
        assignment,
        best=max((score for score in scores if score is not None), default=None),
        is_pending=None in scores and not assignment.is_self_checked,
        has_practised=bool(tries),
    )
