from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from courses import access
from grading.history import history
from reports.gradebook import gradebook, write_csv


def gradebook_page(request: HttpRequest, course_id: int) -> HttpResponse:
    enrolment = access.staff(request, course_id)
    context = {"enrolment": enrolment, "book": gradebook(enrolment)}
    return render(request, "reports/gradebook.html", context)


def gradebook_csv(request: HttpRequest, course_id: int) -> HttpResponse:
    enrolment = access.staff(request, course_id)
    course = enrolment.course
    name = f"{slugify(course.title, allow_unicode=True) or 'gradebook'}.csv"
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    write_csv(gradebook(enrolment), response)
    return response


def cell(request: HttpRequest, course_id: int, student_id: int, slug: str) -> HttpResponse:
    """Open the attempt that counts. Its page lists all the others."""
    enrolment = access.staff(request, course_id)
    student = access.student_of(enrolment, student_id)
    entries = history(student, access.assignment_for(enrolment, slug), enrolment)
    if not entries:
        return redirect("gradebook", course_id)
    return redirect(max(entries, key=lambda e: (e.attempt.is_graded, e.points or 0)).attempt)
