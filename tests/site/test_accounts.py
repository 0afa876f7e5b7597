import pytest
from django.urls import reverse

from courses.models import User
from courses.people.invitations import first_teacher_token
from tests.support.people import account


@pytest.mark.django_db
def test_the_first_link_creates_one_teacher_and_then_stops_working(client):
    link = reverse("invitation", args=[first_teacher_token()])
    assert client.post(link, account("first")).url == reverse("new-course")
    assert client.post(link, account("second")).status_code == 404
    assert [(user.username, user.is_teacher) for user in User.objects.all()] == [("first", True)]
    assert first_teacher_token() is None


@pytest.mark.django_db
def test_a_new_first_link_replaces_the_old_one(client):
    old, new = first_teacher_token(), first_teacher_token()
    assert client.get(reverse("invitation", args=[old])).status_code == 404
    assert client.get(reverse("invitation", args=[new])).status_code == 200


def test_a_code_may_be_typed_in_any_case_and_with_spaces(client, course):
    code = course.readable_code.lower().replace("-", " ")
    assert client.post(f"/join/?code={code}", account("pupil")).url == course.get_absolute_url()
    assert course.enrolments.get(user__username="pupil").role == "student"


def test_a_wrong_code_creates_no_account(client, course):
    assert "No course has this code" in client.post("/join/?code=x", account("pupil")).text
    assert not User.objects.filter(username="pupil").exists()


def test_letter_case_makes_no_second_account(client, course):
    link = f"/join/?code={course.join_code}"
    client.post(link, account("Pupil@Example.org"))
    client.logout()
    assert "That name is taken" in client.post(link, account("PUPIL@example.org")).text
    signing_in = {"username": "pupil@EXAMPLE.org", "password": "six squared distances"}
    assert client.post("/sign-in/", signing_in).status_code == 302


def test_a_teacher_who_uses_their_own_code_stays_the_teacher(as_teacher, teacher, course):
    as_teacher.post(f"/join/?code={course.join_code}")
    assert course.enrolments.get(user=teacher.user).teaches
