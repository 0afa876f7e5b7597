from django.urls import reverse
from playwright.sync_api import expect

from grading.models import Regrade
from tests.support.accessibility import faults_of
from tests.support.answers import NEAREST_ONLY_KNN, RIGHT_KNN
from tests.support.regrading import uploaded, work_through


def test_a_teacher_previews_and_applies_a_regrade(page_of, course, teacher, student, classmate):
    knn = course.assignments.get(slug="knn")
    uploaded(student, knn, RIGHT_KNN, marked_as=0)
    uploaded(classmate, knn, NEAREST_ONLY_KNN, marked_as=1)
    page = page_of(teacher)
    page.goto(reverse("regrade", args=[course.pk, knn.slug]))
    page.get_by_label("Draw new hidden cases").check()
    page.get_by_role("button", name="Prepare the preview").click()
    expect(page.get_by_role("progressbar", name="Marking again")).to_be_visible()

    work_through(Regrade.objects.get())
    expect(page.get_by_role("row", name="Student 0")).to_contain_text("↑ 10")
    assert faults_of(page) == []
    page.get_by_role("button", name="Apply the regrade").click()
    expect(page.get_by_role("progressbar", name="Applying")).to_be_visible()

    work_through(Regrade.objects.get())
    expect(page.get_by_text("The last regrade has been applied.")).to_be_visible()
    assert [one.grades.get().points for one in (student, classmate)] == [10, 10]
