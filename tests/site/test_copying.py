"""Copying a course to a new term."""

from datetime import datetime

from django.urls import reverse

from courses.models import Course, LessonText
from grading.models import Attempt, HiddenCases, Scheme
from tests.site.test_points import WARSAW, answer, change


def copy(client, course, **fields):
    posted = {"title": "Next term", "time_zone": "Europe/Warsaw"} | fields
    response = client.post(reverse("copy-course", args=[course.pk]), posted)
    return Course.objects.filter(title="Next term").first(), response


def test_dates_keep_their_time_on_the_clock_across_a_change(course, as_teacher):
    course.time_zone = "Europe/Warsaw"
    course.save()
    opens, due = (
        datetime(2026, 10, 5, 8, tzinfo=WARSAW),
        datetime(2026, 11, 2, 0, 30, tzinfo=WARSAW),
    )
    change(course.assignments.get(slug="knn"), opens_at=opens, due_at=due)
    new, response = copy(as_teacher, course, first_day="2020-03-02")
    assert new is None
    assert "The first deadline would be over" in response.text
    knn = copy(as_teacher, course, first_day="2090-03-06")[0].assignments.get(slug="knn")
    assert knn.opens_at == datetime(2090, 3, 6, 8, tzinfo=WARSAW)
    assert knn.due_at == datetime(2090, 4, 3, 0, 30, tzinfo=WARSAW)
    assert course.assignments.get(slug="knn").due_at == due


def test_the_teaching_comes_along_and_the_class_does_not(course, student, tutor, as_teacher):
    old = course.assignments.get(slug="six-distances")
    answer(student, old)
    old.accommodations.create(section=student.section, extra_attempts=1)
    change(old, points=7, solutions="now", solutions_were_out=True, is_void=True)
    HiddenCases.objects.create(assignment=course.assignments.get(slug="knn"), cases=[])
    new, _ = copy(as_teacher, course)

    def taught(course):
        texts = LessonText.objects.filter(lesson__course=course)
        return (
            sorted(texts.values_list("lesson__slug", "language", "body")),
            list(course.assignments.values_list("lesson__slug", "slug", "points", "definition")),
            list(course.sections.values_list("name")),
        )

    assert taught(new) == taught(course)
    twin = new.assignments.get(slug=old.slug)
    assert twin.lesson.course == new
    assert (twin.solutions, twin.solutions_were_out, twin.is_void) == (
        "after-deadline",
        False,
        False,
    )
    assert not twin.accommodations.exists()
    assert [e.user.username for e in new.enrolments.all()] == ["teacher"]
    assert new.join_code != course.join_code
    for model in (Attempt, HiddenCases):
        assert not model.objects.filter(assignment__course=new).exists()


def test_weights_and_the_scale_come_along_unpublished(course, as_teacher):
    Scheme.objects.create(course=course, scale=[["pass", "50"], ["fail", "0"]], is_published=True)
    category = course.categories.create(name="Code", weight=40, drop_lowest=1)
    category.placements.create(assignment=course.assignments.get(slug="knn"))
    new, _ = copy(as_teacher, course)
    assert (new.scheme.scale, new.scheme.is_published) == (course.scheme.scale, False)
    twin = new.assignments.get(slug="knn").placement.category
    assert (twin.course, twin.name, twin.weight, twin.drop_lowest) == (new, "Code", 40, 1)
