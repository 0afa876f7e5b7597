from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from courses import access
from courses.lessons import lessons


def lesson(request: HttpRequest, course_id: int, slug: str) -> HttpResponse:
    enrolment = access.member(request, course_id)
    course_lessons = lessons(get_language())
    if slug not in course_lessons:
        raise Http404
    current = course_lessons[slug]
    later = [other for other in course_lessons.values() if other.number > current.number]
    context = {"enrolment": enrolment, "lesson": current, "next_lesson": next(iter(later), None)}
    return render(request, "courses/lesson.html", context)
