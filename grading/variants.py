"""Handing out variants of by-hand exercises, and marking the answers to them."""

import json
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from courses.models import Assignment, Enrolment
from courses.policy.terms import Terms
from courses.prepared import prepared
from courses.refusal import Refusal
from exercises.byhand.exercise import Exercise
from exercises.byhand.marking import mark
from exercises.byhand.sheet import Typed
from exercises.own.table import TableExercise
from grading.attempts import next_attempt, take_turn
from grading.grades import refresh
from grading.models import Attempt, Variant
from grading.results import BY_ATTEMPT, record_first_result


def variant_for(enrolment: Enrolment, assignment: Assignment, purpose: str) -> Variant:
    """The student's latest variant for this purpose, drawn now if they have none."""
    own = enrolment.variants.filter(assignment=assignment, purpose=purpose)
    return own.order_by("pk").last() or new_variant(enrolment, assignment, purpose)


def new_variant(enrolment: Enrolment, assignment: Assignment, purpose: str) -> Variant:
    data, variants = _draw(enrolment, assignment, purpose), enrolment.variants
    if purpose == Variant.Purpose.PRACTICE:
        return variants.create(assignment=assignment, purpose=purpose, data=data)
    # Two tabs may get here at once, and must end up with the same numbers.
    kept, _new = variants.get_or_create(
        assignment=assignment, purpose=purpose, defaults={"data": data}
    )
    return kept


def _draw(enrolment: Enrolment, assignment: Assignment, purpose: str) -> Any:
    """Practice never shows the graded numbers, and graded work never repeats a practice."""
    exercise = assignment.exercise
    if isinstance(exercise, TableExercise) and purpose != Variant.Purpose.GRADED:
        return exercise.draw_practice(SystemRandom())
    if not isinstance(exercise, Exercise):
        return exercise.draw(SystemRandom(), get_language())
    if purpose == Variant.Purpose.EXAMPLE:
        return exercise.lesson_variant()
    others = enrolment.variants.filter(assignment=assignment).exclude(purpose=purpose)
    taken = {json.dumps(data) for data in others.values_list("data", flat=True)}
    taken.add(json.dumps(exercise.lesson_variant()))
    while json.dumps(data := exercise.draw(SystemRandom())) in taken:
        pass
    return data


def save_draft(variant: Variant, typed: Typed) -> None:
    variant.draft = typed
    variant.save(update_fields=["draft"])


def hand_in(variant: Variant, typed: Typed, attempts_seen: int) -> Attempt:
    """Mark the answers and record them. `attempts_seen` is how many the student's page knew of.

    Raises `NotMarked` or `Refusal` without using an attempt.
    """
    received_at = timezone.now()
    marking = mark(variant.sheet, typed, get_language())
    with transaction.atomic():
        take_turn(variant.enrolment_id)
        save_draft(variant, typed)
        latest = _latest_attempt.first(variant.pk)
        if latest and latest.typed == typed:
            return latest
        if variant.is_graded and latest and latest.number != attempts_seen:
            raise Refusal(
                _(
                    "You have just handed this in from another tab, so these answers used no "
                    "attempt. Check them again if you want them marked too."
                )
            )
        attempt = next_attempt(
            variant.enrolment,
            variant.assignment,
            is_graded=variant.is_graded,
            received_at=received_at,
        )
        attempt.variant, attempt.typed = variant, typed
        attempt.save()
        if variant.assignment.kind == Assignment.Kind.WRITTEN:
            refresh([variant.enrolment_id], [variant.assignment_id], BY_ATTEMPT)
        else:
            record_first_result(attempt, marking)
    return attempt


@prepared
def _latest_attempt(variant_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(variant=variant_id).order_by("-pk")[:1]


def show_next_hint(variant: Variant) -> None:
    """The step after the last hint asks for the worked solution."""
    variant.hints_shown = min(variant.hints_shown + 1, len(variant.sheet.hints) + 1)
    variant.save(update_fields=["hints_shown"])


def shows_solution(variant: Variant, attempt: Attempt | None, terms: Terms) -> bool:
    if variant.is_graded:
        return terms.shows_solutions or (variant.assignment.is_self_checked and attempt is not None)
    return attempt is not None or variant.hints_shown > len(variant.sheet.hints)
