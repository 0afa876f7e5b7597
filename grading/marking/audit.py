"""Reading the audit log."""

from collections.abc import Iterable

from django.db.models import QuerySet

from courses.models import Enrolment
from grading.models import AuditEntry


def entries_for(
    reader: Enrolment, student: int | None = None, exercise: str = "", kind: str = ""
) -> QuerySet[AuditEntry]:
    """Newest first. Entries about the whole course may name anyone, so tutors get none."""
    if reader.teaches:
        entries = reader.course.audit_entries.all()
    else:
        entries = AuditEntry.objects.filter(enrolment__in=reader.students())
    wanted = {"enrolment__pk": student, "assignment__slug": exercise, "action": kind}
    return entries.filter(**{name: value for name, value in wanted.items() if value}).order_by(
        "-pk"
    )


def in_full(ids: Iterable[int]) -> QuerySet[AuditEntry]:
    """Pages are cut from ids alone, so that a late page joins no rows only to skip them."""
    entries = AuditEntry.objects.filter(pk__in=list(ids)).order_by("-pk")
    return entries.select_related("enrolment__user", "actor", "assignment")
