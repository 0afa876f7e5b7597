"""What a lesson's text can embed."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from courses.figures import figure_context
from courses.lessons import Embed
from courses.models import Enrolment
from exercises.byhand.catalogue import EXERCISES
from exercises.figures.catalogue import FIGURES
from grading.standings import Standing, own_record

register = template.Library()


@register.simple_tag
def standings_by_slug(enrolment: Enrolment, lesson_id: int) -> dict[str, Standing]:
    record = own_record(enrolment, enrolment.course.assignments.filter(lesson_id=lesson_id))
    return {standing.assignment.slug: standing for standing in record.standings}


@register.simple_tag
def embed(part: Embed, enrolment: Enrolment, standings: dict[str, Standing]) -> SafeString:
    if part.kind == "exercise" and part.slug in standings:
        context = {"standing": standings[part.slug], "enrolment": enrolment}
        return render_to_string("grading/exercise_card.html", context)
    if part.kind == "figure" and part.slug in FIGURES:
        return render_to_string("courses/figure.html", figure_context(FIGURES[part.slug], {}))
    if part.kind == "example" and part.slug in EXERCISES:
        exercise = EXERCISES[part.slug]
        question = exercise.sheet(exercise.lesson_variant()).question
        blocks = [block for block in question if hasattr(block, "kind")]
        return render_to_string("courses/example.html", {"exercise": exercise, "blocks": blocks})
    return SafeString()
