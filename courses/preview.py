"""Viewing a course as one of its students.

The student's own views run, with the student's enrolment from `access.member`. Two rules keep
their work untouched: only reading is let through, and whatever a page writes while it is read,
such as a freshly drawn variant, is rolled back. The teacher stays signed in as themselves, so
the student's account and other courses are out of reach.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import resolve
from django.utils.deprecation import MiddlewareMixin

from courses.models import Enrolment, User

SESSION_KEY = "preview"
READING = ("GET", "HEAD")

View = Callable[..., HttpResponse]


class OnlyLooking(Exception):
    """The request would have acted in the student's name."""


@dataclass
class Preview:
    """One request's view as `student`, or as someone who has just joined if that is None."""

    teacher: Enrolment
    student: Enrolment | None
    seen_as: Enrolment | None = None
    is_entered: bool = False

    def enter(self, request: HttpRequest) -> Enrolment:
        self.is_entered = True
        if request.method not in READING:
            raise OnlyLooking
        self.seen_as = self.seen_as or self.student or self._newcomer()
        return self.seen_as

    def _newcomer(self) -> Enrolment:
        """They last only until the rollback, so no list or report ever counts them."""
        user = User.objects.create(username=secrets.token_hex(16))
        return self.teacher.course.enrolments.create(user=user)


def start(request: HttpRequest, teacher: Enrolment, student: Enrolment | None) -> None:
    request.session[SESSION_KEY] = [teacher.pk, student.pk if student else None]


def stop(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)


class PreviewMiddleware(MiddlewareMixin):
    """It calls the view itself, so it comes after every other middleware that checks a view."""

    def process_view(
        self, request: HttpRequest, view: View, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        # Public pages and the API, which goes by a token, pay no heed to the session.
        preview = _preview_of(request) if getattr(view, "login_required", True) else None
        if preview is None:
            return None
        request.preview = preview  # type: ignore[attr-defined]
        if request.method in READING:
            return _read(request, preview, view, kwargs)
        try:
            return view(request, *args, **kwargs)
        except OnlyLooking:
            return render(request, "courses/only_looking.html", status=403)


@transaction.atomic
def _read(request: HttpRequest, preview: Preview, view: View, kwargs: Any) -> HttpResponse:
    response = view(request, **kwargs)
    if preview.is_entered:
        if isinstance(response, HttpResponseRedirect):  # Its target may not outlive the rollback.
            target = resolve(urlsplit(response.url).path)
            response = target.func(request, **target.kwargs)
        transaction.set_rollback(True)
    return response


def _preview_of(request: HttpRequest) -> Preview | None:
    """Rights are checked again on every request, and the view ends when they do."""
    if SESSION_KEY not in request.session:
        return None
    teacher_id, student_id = request.session[SESSION_KEY]
    own = Enrolment.objects.filter(user_id=request.user.pk or 0, is_withdrawn=False)
    teacher = own.filter(pk=teacher_id, role=Enrolment.Role.TEACHER).first()
    if teacher:
        student = teacher.students().select_related("user", "course").filter(pk=student_id).first()
        if student or student_id is None:
            return Preview(teacher, student)
    stop(request)
    return None
