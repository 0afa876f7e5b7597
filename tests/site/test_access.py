"""Every URL against every role. A URL that is not listed here fails the test."""

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from courses.invitations import _digest
from courses.models import Invitation
from grading.submissions import submit
from grading.variants import variant_for
from tests.support.cast import client_of

ANYONE = {"stranger", "student", "classmate", "teacher", "outsider"}
SIGNED_IN = ANYONE - {"stranger"}
MEMBERS = {"student", "classmate", "teacher"}
READERS = {"student", "teacher"}

WHO_MAY = {
    "home": ANYONE,
    "sign-in": ANYONE,
    "join": ANYONE,
    "language": ANYONE,
    "figure": ANYONE,
    "invitation": ANYONE,
    "sign-out": SIGNED_IN,
    "new-course": {"teacher", "outsider"},
    "course": MEMBERS,
    "lesson": MEMBERS,
    "exercise": MEMBERS,
    "starter": MEMBERS,
    "open-variant": MEMBERS,
    "variant": {"student"},
    "draft": {"student"},
    "hint": {"student"},
    "attempt": READERS,
    "result": READERS,
    "download": READERS,
    "grade-again": {"teacher"},
    "edit-assignment": {"teacher"},
    "gradebook": {"teacher"},
    "gradebook-csv": {"teacher"},
    "gradebook-cell": {"teacher"},
}
SLUGS = {"figure": "knn-regions", "lesson": "knn", "starter": "knn"}


def routes():
    table = get_resolver().reverse_dict
    return {name: table[name][0][0][1] for name in table if isinstance(name, str)}


@pytest.fixture
def arguments(course, student):
    Invitation.objects.create(digest=_digest("token"), expires_at="2999-01-01T00:00Z")
    by_hand, knn = (course.assignments.get(slug=slug) for slug in ("six-distances", "knn"))
    return {
        "course_id": course.pk,
        "student_id": student.pk,
        "variant_id": variant_for(student, by_hand, "graded").pk,
        "attempt_id": submit(student, knn, "knn.py", b"pass").pk,
        "purpose": "graded",
        "token": "token",
    }


def gets_in(client, url):
    responses = [client.get(url), client.post(url)]
    assert all(response.status_code < 500 for response in responses)
    return any(r.status_code < 400 and "?next=" not in r.get("Location", "") for r in responses)


def test_every_url_is_listed():
    assert routes().keys() == WHO_MAY.keys()


def test_each_url_lets_in_exactly_those_who_may(arguments, student, classmate, teacher, outsider):
    users = {e.user.username: e.user for e in (student, classmate, teacher, outsider)}
    admitted = {}
    for name, parameters in routes().items():
        values = arguments | {"slug": SLUGS.get(name, "six-distances")}
        url = reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})
        clients = {"stranger": Client()} | {role: client_of(user) for role, user in users.items()}
        admitted[name] = {role for role, client in clients.items() if gets_in(client, url)}
    assert admitted == WHO_MAY
