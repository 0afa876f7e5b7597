"""Who may see what. Whoever has no business somewhere gets a 404, and learns nothing."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from courses.models import Assignment, Enrolment, User


def signed_in(request: HttpRequest) -> User:
    """The login middleware has already turned everyone else away."""
    assert isinstance(request.user, User)
    return request.user


def member(request: HttpRequest, course_id: int) -> Enrolment:
    enrolments = Enrolment.objects.select_related("course", "user")
    return get_object_or_404(enrolments, course_id=course_id, user=signed_in(request))


def teacher(request: HttpRequest, course_id: int) -> Enrolment:
    enrolment = member(request, course_id)
    if not enrolment.teaches:
        raise Http404
    return enrolment


def reader_of(request: HttpRequest, author: Enrolment) -> Enrolment:
    """Work is open to its author and to the course's teachers."""
    enrolment = member(request, author.course_id)
    if enrolment != author and not enrolment.teaches:
        raise Http404
    return enrolment


def assignment_for(enrolment: Enrolment, slug: str) -> Assignment:
    return get_object_or_404(enrolment.course.assignments, slug=slug)
