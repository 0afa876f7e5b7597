"""Working a by-hand exercise."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from courses import access
from courses.models import Assignment
from exercises.byhand.marking import Marking, NotMarked
from exercises.byhand.sheet import Typed
from exercises.messages import Message
from exercises.storage import from_json
from grading import variants
from grading.attempts import Refused, allowance
from grading.models import Attempt, Variant
from grading.sheet_form import SheetForm, typed_in
from grading.standings import points_for


def open_variant(request: HttpRequest, course_id: int, slug: str, purpose: str) -> HttpResponse:
    """Go to the student's variant for this purpose. A POST asks for fresh practice."""
    enrolment = access.member(request, course_id)
    assignment = access.assignment_for(enrolment, slug)
    if not assignment.has_practice or purpose not in Variant.Purpose.values:
        raise Http404
    find = variants.new_variant if request.method == "POST" else variants.variant_for
    return redirect(find(enrolment, assignment, purpose))


def variant(request: HttpRequest, variant_id: int) -> HttpResponse:
    variant = _own_variant(request, variant_id)
    if request.method != "POST":
        return _sheet_page(request, variant, {})
    typed, seen = typed_in(variant.sheet, request.POST), request.POST.get("attempts-seen", "")
    try:
        variants.hand_in(variant, typed, int(seen[:9]) if seen.isdecimal() else 0)
    except NotMarked as unread:
        variants.save_draft(variant, typed)
        return _sheet_page(request, variant, unread.problems)
    except Refused as refusal:
        variants.save_draft(variant, typed)
        messages.warning(request, str(refusal))
        return redirect(f"{variant.get_absolute_url()}#main")
    return redirect(variant)


@require_POST
def draft(request: HttpRequest, variant_id: int) -> HttpResponse:
    variant = _own_variant(request, variant_id)
    variants.save_draft(variant, typed_in(variant.sheet, request.POST))
    return HttpResponse(status=204)


@require_POST
def hint(request: HttpRequest, variant_id: int) -> HttpResponse:
    variant = _own_variant(request, variant_id)
    variants.save_draft(variant, typed_in(variant.sheet, request.POST))
    variants.show_next_hint(variant)
    return redirect(f"{variant.get_absolute_url()}#hints")


def sheet_context(
    variant: Variant, typed: Typed, attempt: Attempt | None, problems: Mapping[str, Message]
) -> dict[str, Any]:
    """The sheet with these answers in its boxes, and the marks of that attempt beside them."""
    result = attempt.result if attempt else None
    is_written = variant.assignment.kind == Assignment.Kind.WRITTEN
    marking = from_json(result.report, Marking) if result and not is_written else None
    return {
        "assignment": variant.assignment,
        "variant": variant,
        "glossary": variant.assignment.exercise,
        "attempt": attempt,
        "points": points_for(variant.assignment, result.score) if result else None,
        "form": SheetForm(
            variant.sheet, typed, attempt.typed if attempt else {}, marking, problems
        ),
        "solution": variant.sheet.solution if variants.shows_solution(variant, attempt) else None,
    }


def _own_variant(request: HttpRequest, variant_id: int) -> Variant:
    own = Variant.objects.filter(enrolment__user=access.signed_in(request))
    return get_object_or_404(own.select_related("enrolment__course", "assignment"), pk=variant_id)


def _sheet_page(
    request: HttpRequest, variant: Variant, problems: Mapping[str, Message]
) -> HttpResponse:
    attempts = list(variant.attempts.order_by("pk"))
    context = sheet_context(variant, variant.draft, attempts[-1] if attempts else None, problems)
    context |= {
        "enrolment": variant.enrolment,
        "attempts": attempts,
        "allowance": allowance(variant.enrolment, variant.assignment)
        if variant.is_graded
        else None,
        "purposes": Variant.Purpose.choices,
        "hints": variant.sheet.hints[: variant.hints_shown],
        "has_more_hints": variant.hints_shown < len(variant.sheet.hints),
    }
    return render(request, "grading/variant.html", context)
