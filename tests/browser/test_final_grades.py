"""A teacher weighs, scales, publishes and exports, and a student reads the result."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.finals import run_a_term


def test_final_grades_go_from_the_weights_to_the_student(page_of, teacher, student, classmate):
    run_a_term(teacher, student, classmate)
    course = teacher.course
    page = page_of(teacher)
    page.goto(f"/courses/{course.pk}/final-grades/weights/")
    page.get_by_label("Category 3").fill("Quiz")
    page.get_by_label("Weight 3").fill("100")
    quiz = course.assignments.get(slug="knn-questions")
    page.locator(f"[name=in-{quiz.pk}]").select_option(label="3. Quiz")
    faults = faults_of(page)
    page.get_by_role("button", name="Save the weights").click()

    page.get_by_role("link", name="Scale").click()
    page.get_by_role("link", name="German university").click()
    page.get_by_label("From (%) 10").fill("45,5")
    faults += faults_of(page)
    page.get_by_role("button", name="Save the scale").click()
    page.get_by_role("button", name="Publish to students").click()
    expect(page.get_by_role("row", name="Classmate")).to_contain_text("59.99")
    faults += faults_of(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel").click()
    assert download.value.suggested_filename == "class-9b.xlsx"

    own = page_of(classmate, color_scheme="dark")
    own.goto(f"/courses/{course.pk}/my-grade/")
    expect(own.get_by_role("definition").first).to_have_text("3,7")
    assert not faults + faults_of(own)
