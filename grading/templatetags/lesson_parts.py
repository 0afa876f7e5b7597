"""What a lesson's text can embed."""

from typing import Any

from django import template
from django.utils.translation import get_language

from courses.lessons import Embed
from courses.models import Enrolment
from exercises.byhand.catalogue import EXERCISES
from grading.standings import record_of

register = template.Library()


@register.inclusion_tag("grading/embed.html")
def embed(part: Embed, enrolment: Enrolment) -> dict[str, Any]:
    """An exercise's card, or the table and plot that its lesson example starts from."""
    if part.kind == "exercise":
        assignments = enrolment.course.assignments.filter(slug=part.slug)
        return {"standings": record_of(enrolment, assignments).standings, "enrolment": enrolment}
    exercise = EXERCISES[part.slug]
    question = exercise.sheet(exercise.lesson_variant(get_language())).question
    return {"blocks": [block for block in question if hasattr(block, "kind")]}
