"""A person's courses."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from courses import access
from courses.forms import CourseForm, JoinCodeForm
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
