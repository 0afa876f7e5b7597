"""Two entries for one student become one. Work moves, and no account is opened."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel
from django.dispatch import Signal
from django.utils.translation import gettext as _

from courses.changes import Action, Cause, announce
from courses.models import Enrolment, User
from courses.people import custody
from courses.people.matching import IDENTIFIERS
from courses.refusal import Refusal
from exercises.roster.columns import folded

# Sent with `kept` and `spare`, so that whoever keeps work can make room for both entries' rows.
about_to_merge = Signal()


def merge(kept: Enrolment, spare: Enrolment, teacher: User) -> None:
    """Everything of `spare` goes to `kept`, whose account stays the one to sign in with."""
    try:
        with transaction.atomic():
            both = Enrolment.objects.select_for_update().filter(pk__in=[kept.pk, spare.pk])
            if len(both.order_by("pk")) != 2:
                raise Refusal(_("These entries have been merged already."))
            cause = Cause(Action.PEOPLE, teacher, f"{spare} → {kept}")
            _move_rows(kept, spare)
            _take_details(kept, spare, teacher)
            spare.delete()
            if spare.user.is_placeholder:
                spare.user.delete()
            announce(kept.course, cause, enrolments=[kept], is_logged=True)
    except IntegrityError as clash:
        raise Refusal(
            _(
                "Nothing was merged, because one exercise has graded answers, an override or an "
                "exception under both entries. Withdraw one entry instead: its work is kept."
            )
        ) from clash


def likely_pairs(students: Iterable[Enrolment]) -> list[tuple[Enrolment, Enrolment]]:
    """Accounts, each with an unused roster row that has its name or its address."""
    rows, accounts = defaultdict(list), []
    for student in students:
        if student.user.is_placeholder:
            for mark in _marks(student):
                rows[mark].append(student)
        elif not (student.email or any(getattr(student, name) for name in IDENTIFIERS)):
            accounts.append(student)
    pairs = ((one, row) for one in accounts for mark in _marks(one) for row in rows[mark][:3])
    return list(dict.fromkeys(pairs))


def _marks(student: Enrolment) -> list[str]:
    name = " ".join(sorted(map(folded, student.user.get_full_name().split())))
    return [mark for mark in (student.address.lower(), name) if mark]


def _move_rows(kept: Enrolment, spare: Enrolment) -> None:
    """Every table that points at an enrolment is moved, so that none can be forgotten."""
    spare.invitations.all().delete()
    about_to_merge.send(Enrolment, kept=kept, spare=spare)
    spare.tutored.clear()
    for relation in Enrolment._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: spare}).update(**{name: kept})


def _take_details(kept: Enrolment, spare: Enrolment, teacher: User) -> None:
    """An unused roster row knows best. Another account only fills gaps."""
    first, second = (spare, kept) if spare.user.is_placeholder else (kept, spare)
    for name in IDENTIFIERS:
        setattr(kept, name, getattr(first, name) or getattr(second, name))
    kept.section = first.section or second.section
    source = first if first.email or not second.email else second
    kept.email, kept.email_given_by = source.email, source.email_given_by
    kept.save(update_fields=[*IDENTIFIERS, "section", "email", "email_given_by"])
    if custody.may_help(teacher, user := kept.user):
        if first.user.get_full_name():
            user.first_name, user.last_name = first.user.first_name, first.user.last_name
        user.email = kept.address
        user.save(update_fields=["first_name", "last_name", "email"])
