"""A person's courses, and what a teacher sets in them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses import access
from courses.changes import Action, Cause, announce
from courses.forms import AssignmentForm, CourseForm, JoinCodeForm
from courses.founding import found_course


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "courses/welcome.html", {"form": JoinCodeForm()})
    enrolments = access.signed_in(request).enrolments.select_related("course").order_by("-pk")
    return render(request, "courses/home.html", {"enrolments": enrolments})


def new_course(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    if not user.may_create_courses:
        raise Http404
    form = CourseForm(request.POST or None)
    if form.is_valid():
        return redirect(found_course(form.save(commit=False), user))
    return render(request, "courses/new_course.html", {"form": form})


def edit_assignment(request: HttpRequest, course_id: int, slug: str) -> HttpResponse:
    enrolment = access.teacher(request, course_id)
    assignment = access.assignment_for(enrolment, slug)
    form = AssignmentForm(request.POST or None, instance=assignment)
    if form.is_valid():
        with transaction.atomic():
            cause = Cause(Action.POLICY, enrolment.user)
            announce(enrolment.course, cause, assignments=[form.save()])
        messages.success(request, _("The settings are saved."))
        return redirect(enrolment.course)
    context = {"enrolment": enrolment, "assignment": assignment, "form": form}
    return render(request, "courses/assignment.html", context)
