"""A course with a teacher and two students, and someone who teaches another course."""

import pytest
from django.test import Client

from courses.founding import found_course, join_course
from courses.models import Course, User


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def person(username, **fields):
    return User.objects.create(username=username, first_name=username.title(), **fields)


@pytest.fixture
def course(db):
    return found_course(Course(title="Class 9b"), person("teacher", is_teacher=True))


@pytest.fixture
def teacher(course):
    return course.enrolments.get(user__username="teacher")


@pytest.fixture
def student(course):
    return join_course(course, person("student"))


@pytest.fixture
def classmate(course):
    return join_course(course, person("classmate"))


@pytest.fixture
def outsider(db):
    other = found_course(Course(title="Another course"), person("outsider", is_teacher=True))
    return other.enrolments.get()


@pytest.fixture
def as_student(student):
    return client_of(student.user)


@pytest.fixture
def as_teacher(teacher):
    return client_of(teacher.user)
