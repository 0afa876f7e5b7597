import csv

import pytest

from exercises.byhand.simulation import fill_in
from grading.submissions import submit
from grading.variants import hand_in, variant_for


@pytest.fixture
def exported(as_teacher, course):
    def by_username():
        text = as_teacher.get(f"/courses/{course.pk}/gradebook.csv").content.decode("utf-8-sig")
        return {row["Username"]: row for row in csv.DictReader(text.splitlines())}

    return by_username


def test_the_best_graded_attempt_counts_and_practice_does_not(course, student, classmate, exported):
    assignment = course.assignments.get(slug="six-distances")
    graded = variant_for(student, assignment, "graded")
    hand_in(graded, {**next(fill_in(graded.sheet)), "votes-0": ["99"]}, 0)
    hand_in(graded, {"distance-0": ["0"]}, 1)
    practice = variant_for(classmate, assignment, "practice")
    hand_in(practice, next(fill_in(practice.sheet)), 0)
    column = {name: row["Six squared distances (10)"] for name, row in exported().items()}
    assert column == {"student": "9.5", "classmate": ""}


def test_a_name_stays_text_in_a_spreadsheet_and_on_the_page(as_teacher, course, student, exported):
    student.user.first_name, student.user.last_name = "<i>Żółć", "=1+1"
    student.user.save()
    row = exported()["student"]
    assert (row["First name"], row["Last name"]) == ("<i>Żółć", "'=1+1")
    assert "&lt;i&gt;Żółć" in as_teacher.get(f"/courses/{course.pk}/gradebook/").text


def test_an_ungraded_upload_is_pending_and_not_zero(as_teacher, course, student):
    submit(student, course.assignments.get(slug="knn"), "knn.py", b"pass")
    assert "tag pending" in as_teacher.get(f"/courses/{course.pk}/gradebook/").text
