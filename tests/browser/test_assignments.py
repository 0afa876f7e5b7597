"""A teacher sets a lesson's deadline, extends it, and looks at the result as the student."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of


def test_a_teacher_sets_a_lesson_extends_it_and_views_it(page_of, course, teacher, student):
    lesson = course.assignments.get(slug="six-distances").lesson
    page = page_of(teacher)
    page.goto(f"{course.get_absolute_url()}assignments/")
    page.locator(f"#lesson-{lesson.pk}").check()
    faults = faults_of(page)
    page.get_by_role("button", name="Change settings").click()
    expect(page.get_by_role("heading", name="Settings for")).to_be_visible()
    assert "?" not in page.url  # A large course's ticks would not fit in an address.
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_label("Due", exact=True).fill("2090-01-10T23:59")
    faults += faults_of(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text(f"Saved for {lesson.assignments.count()} exercises.")).to_be_visible()

    page.locator(f"#lesson-{lesson.pk}").check()
    page.get_by_role("button", name="Extend or excuse").click()
    page.get_by_label("Student or section").select_option(f"student-{student.pk}")
    page.get_by_label("Or days after each deadline").fill("2")
    faults += faults_of(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("+2 days")).to_have_count(lesson.assignments.count())
    faults += faults_of(page)

    page.get_by_role("link", name="View as student").click()
    page.get_by_label("Student", exact=True).select_option(str(student.pk))
    page.get_by_role("button", name="View as student").click()
    expect(page.locator(".next-up")).to_contain_text("due 12 Jan 2090")
    faults += faults_of(page)
    page.goto(f"{course.get_absolute_url()}exercises/six-distances/")
    page.locator("#distance-0").fill("12")
    page.get_by_role("button", name="Check my answers").click()
    expect(page.get_by_text("Nothing can be saved or handed in")).to_be_visible()
    page.get_by_role("button", name="Back to your own view").click()
    expect(page.get_by_text("Invite your students")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
    assert not student.variants.exists()
    assert not faults
