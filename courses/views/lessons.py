from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from courses import access, lessons
from courses.figures import figure_context
from exercises.figures.catalogue import FIGURES


def lesson(request: HttpRequest, course_id: int, slug: str) -> HttpResponse:
    enrolment = access.member(request, course_id)
    outline = iter(lessons.outline(enrolment.course, get_language()))
    text = next((text for text in outline if text.lesson.slug == slug), None)
    if text is None:
        raise Http404
    context = {
        "enrolment": enrolment,
        "text": text,
        "parts": lessons.parts(text.body),
        "next_text": next(outline, None),
    }
    return render(request, "courses/lesson.html", context)


@login_not_required
def figure(request: HttpRequest, slug: str) -> HttpResponse:
    """One state of a figure. It holds nothing personal, so a slider costs no query."""
    if slug not in FIGURES:
        raise Http404
    context = figure_context(FIGURES[slug], request.GET.dict())
    return render(None, "courses/figure_scene.html", context)
