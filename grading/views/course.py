"""The course page, and the way from it into each exercise."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from courses import access
from courses.lessons import lessons
from grading.models import Variant
from grading.standings import record_of
from grading.variants import variant_for
from grading.views.code import task_page


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    enrolment = access.member(request, course_id)
    record = record_of(enrolment, enrolment.course.assignments.all())
    outline = [
        (lesson, [s for s in record.standings if s.assignment.lesson == lesson.slug])
        for lesson in lessons(get_language()).values()
    ]
    context = {"enrolment": enrolment, "record": record, "outline": outline}
    return render(request, "grading/course.html", context)


def exercise(request: HttpRequest, course_id: int, slug: str) -> HttpResponse:
    """A by-hand exercise opens on the lesson's example, and after that on the graded variant."""
    enrolment = access.member(request, course_id)
    assignment = access.assignment_for(enrolment, slug)
    if not assignment.is_by_hand:
        return task_page(request, enrolment, assignment)
    has_begun = enrolment.attempts.filter(assignment=assignment).exists()
    purpose = Variant.Purpose.GRADED if has_begun else Variant.Purpose.EXAMPLE
    return redirect(variant_for(enrolment, assignment, purpose))
