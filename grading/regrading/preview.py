"""How far a regrade has come, and what applying it would do to each student's points."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Count, Q

from courses.models import Enrolment
from courses.policy.terms import terms_for
from grading.grades import tries_by_cell
from grading.models import Override, Regrade, Remark
from grading.points import Try, decide
from grading.regrading.applying import is_lower

Stage = Remark.Stage


@dataclass(frozen=True)
class Progress:
    """Numbers of attempts."""

    total: int
    marked: int
    applied: int
    failed: int
    with_old_key: int


@dataclass(frozen=True)
class Change:
    """`protected` is what they get under "never lower"."""

    student: Enrolment
    before: Fraction | None
    after: Fraction | None
    protected: Fraction | None

    @property
    def is_loss(self) -> bool:
        return is_lower(self.after, self.before)


@dataclass(frozen=True)
class Preview:
    """`overridden` counts those whose points would change, but for an override."""

    changes: list[Change]
    overridden: int

    @property
    def losses(self) -> int:
        return sum(change.is_loss for change in self.changes)

    @property
    def gains(self) -> int:
        return sum(not c.is_loss and c.after != c.before for c in self.changes)


def progress_of(regrade: Regrade) -> Progress:
    counts = regrade.remarks.aggregate(
        total=Count("pk"),
        marked=Count("pk", filter=~Q(stage=Stage.TO_MARK)),
        applied=Count("pk", filter=~Q(stage__in=[Stage.TO_MARK, Stage.MARKED])),
        failed=Count("pk", filter=Q(stage=Stage.FAILED)),
        with_old_key=Count("pk", filter=Q(keeps_old_key=True)),
    )
    return Progress(**counts)


def preview_of(regrade: Regrade, teacher: Enrolment) -> Preview:
    """Losses come first. It follows today's policy, so it is worked out anew each time."""
    assignment = regrade.assignment
    scores = dict(regrade.remarks.filter(stage=Stage.MARKED).values_list("attempt_id", "score"))
    students = list(teacher.students().select_related("user").prefetch_related("course"))
    tries = tries_by_cell([student.pk for student in students], [assignment.pk])
    exceptions = list(assignment.accommodations.all())
    overrides = Override.objects.filter(assignment=assignment)
    overridden = set(overrides.values_list("enrolment_id", flat=True))

    changes = []
    for student in students:
        old = tries[student.pk, assignment.pk]
        new = [one._replace(score=scores.get(one.id, one.score)) for one in old]
        if new == old:
            continue
        terms = terms_for(student, assignment, exceptions)
        kinder = list(map(_kinder, old, new))
        before, after, protected = (decide(terms, t, None).points for t in (old, new, kinder))
        if not before == after == protected:
            changes.append(Change(student, before, after, protected))
    shown = [change for change in changes if change.student.pk not in overridden]
    return Preview(sorted(shown, key=lambda c: not c.is_loss), len(changes) - len(shown))


def _kinder(old: Try, new: Try) -> Try:
    return old if is_lower(new.score, old.score) else new
