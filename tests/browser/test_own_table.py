"""From a German Excel CSV to a student's marked answer and the teacher's report."""

from django.urls import reverse
from playwright.sync_api import expect

from exercises.byhand.simulation import fill_in
from tests.support.accessibility import faults_of
from tests.support.browser import type_answers

CSV = (
    "Pflanzen im Mai;;;\r\n;;;\r\nNr;Größe;Säure;Blüht\r\n1;1,5;süß;ja\r\n2;2,5;süß;ja\r\n"
    "drei;3,5;herb;nein\r\n4;4,5;herb;nein\r\n5;5,5;herb;nein\r\n"
).encode("cp1252")


def test_a_german_csv_becomes_a_marked_and_reported_exercise(page_of, teacher, student):
    page, course = page_of(teacher), teacher.course
    page.goto(reverse("new-table-exercise", args=[course.pk]))
    file = {"name": "Mappe1.csv", "mimeType": "text/csv", "buffer": CSV}
    page.get_by_label("A CSV, xlsx or ARFF file").set_input_files(file)
    page.get_by_role("button", name="Read the table").click()
    expect(page.get_by_role("alert")).to_contain_text("drei")
    page.get_by_label("Leave out: Nr").check()
    page.get_by_role("button", name="Read the table").click()
    page.locator("[value=choose-root]").check()
    page.get_by_label("Title").fill("Pflanzen")
    page.get_by_role("button", name="Show the preview").click()
    expect(page.locator(".note.tie").last).to_contain_text("Säure")
    assert not faults_of(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("heading", name="Pflanzen", level=1)).to_be_visible()

    assignment, desk = course.assignments.get(slug="pflanzen"), page_of(student)
    desk.goto(assignment.get_absolute_url())
    expect(desk.locator(".tabs a", has_text="Practice")).to_have_count(0)
    type_answers(desk, list(fill_in(student.variants.get().sheet))[-1])
    desk.get_by_role("button", name="Check my answers").click()
    expect(desk.locator(".score")).to_have_text("10 of 10 points")

    page.goto(reverse("exercise-report", args=[course.pk, "pflanzen"]))
    expect(page.locator("main")).to_contain_text("100")
