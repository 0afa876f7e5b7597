"""A whole term in Chromium, through a real `tiebreak serve`, from the roster to the exports."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.answers import RIGHT_KNN
from tests.support.browser import fill_account, start_course, type_answers, upload
from tests.support.site import serving

ROSTER = """\
Nazwisko;Imię;Nr albumu;Grupa
Simulated;Łucja;001;Środa
Simulated;Jörg;002;Środa
Simulated;Absent;003;Piątek
"""

# Code is worth 10 points and weighs 3. The written answer is worth 6 points and weighs 1.
# Łucja is a day late with right code (9), and her answer makes two of three points (4).
# Jörg has an extension for right code (10), and his mark of 2 is overridden (5).
EXPECTED = {
    "Łucja": (13, 84.16, "4,5"),  # (3 * 9/10 + 4/6) / 4
    "Jörg": (15, 95.83, "5"),  # (3 * 10/10 + 5/6) / 4
    "Absent": (0, 0, "2"),
}


@pytest.fixture
def site(tmp_path, browser):
    with serving(tmp_path) as site:
        yield site


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def import_roster(teacher):
    """Returns each student's one-time link, by their first name."""
    teacher.goto("people/import/")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-16")}
    teacher.get_by_label("Class list").set_input_files(file)
    press(teacher, "Show the preview")
    press(teacher, "Import as shown")
    press(teacher, "Make links to print")
    slips = teacher.locator(".slip")
    return {n: slips.filter(has_text=n).locator(".address").inner_text() for n in EXPECTED}


def take_place(page, link, name):
    page.goto(link)
    fill_account(page, name)
    press(page, "Join")
    expect(page.get_by_role("heading", name="Class 9b")).to_be_visible()


def set_two_exercises(teacher):
    follow(teacher, "Assignments")
    teacher.locator("thead [type=checkbox]").check()
    press(teacher, "Change settings")
    teacher.get_by_label("Set for students", exact=True).uncheck()
    press(teacher, "Save")

    overdue = f"{datetime.now(UTC) - timedelta(hours=3):%Y-%m-%dT%H:%M}"
    late = {"Due": overdue, "Late days allowed": "2", "Percent lost per late day": "10"}
    for slug, settings in {"knn": late, "knn-why": {"Points": "6"}}.items():
        teacher.goto(f"exercises/{slug}/settings/")
        teacher.get_by_label("Set for students").check()
        for label, value in settings.items():
            teacher.get_by_label(label, exact=True).fill(value)
        press(teacher, "Save")


def do_the_work(student, points):
    student.goto("exercises/knn/")
    upload(student, RIGHT_KNN)
    expect(student.locator(".score")).to_contain_text(f"{points} of 10 points")
    student.goto("exercises/knn-why/")
    type_answers(student, {"answer": ["Two rows tie for the third place."]})
    press(student, "Hand in")
    expect(student.get_by_text("Your answer is stored.")).to_be_visible()


def extend(teacher, name):
    teacher.goto("exercises/knn/extension/")
    chooser = teacher.get_by_label("Student or section")
    chooser.select_option(chooser.locator("option", has_text=name).get_attribute("value"))
    teacher.get_by_label("Or days after each deadline").fill("2")
    press(teacher, "Save")


def mark_answers(teacher, points_made):
    follow(teacher, "To mark")
    follow(teacher, "Mark 2 answers")
    for done in range(2):
        expect(teacher.get_by_text(f"{done} of 2 done")).to_be_visible()
        name = teacher.locator(".title-row h2").inner_text().split()[0]
        for point in range(points_made[name]):
            teacher.locator("[name=met]").nth(point).check()
        press(teacher, "Save and go on")


def question_and_override(student, teacher):
    student.goto("exercises/knn-why/")
    follow(student, "Attempt 1")
    student.get_by_text("Question this mark").click()
    student.get_by_label("What do you think was marked wrongly").fill("I said more in class.")
    press(student, "Send the question")
    expect(student.get_by_text("Waiting for an answer")).to_be_visible()

    teacher.goto("questions/")
    teacher.locator("a[href$='#questions']").first.click()
    follow(teacher, "Override the points")
    teacher.get_by_label("Points", exact=True).fill("5")
    teacher.get_by_label("Reason").fill("Explained in class")
    press(teacher, "Save the override")
    teacher.goto(student.url)
    teacher.get_by_label("Your answer to the student").fill("So you did.")
    press(teacher, "Send the answer")

    student.reload()
    expect(student.get_by_text("So you did.")).to_be_visible()
    expect(student.get_by_text("Points set by hand: 5 of 6.")).to_be_visible()


def regrade(teacher):
    """Right code stays right on new cases, and keeps its late penalty or its extension."""
    teacher.goto("regrade/knn/")
    teacher.get_by_label("Draw new hidden cases").check()
    press(teacher, "Prepare the preview")
    expect(teacher.get_by_text("points would change.")).to_contain_text("Nobody")
    press(teacher, "Apply the regrade")
    expect(teacher.get_by_text("The last regrade has been applied.")).to_be_visible()


def weigh_and_publish(teacher):
    teacher.goto("final-grades/weights/")
    categories = [("Code", "3", "Implement k-NN"), ("Words", "1", "Two programs, two verdicts")]
    for n, (name, weight, exercise) in enumerate(categories, start=1):
        teacher.get_by_label(f"Category {n}", exact=True).fill(name)
        teacher.get_by_label(f"Weight {n}", exact=True).fill(weight)
        teacher.get_by_label(exercise).select_option(label=f"{n}. {name}")
    press(teacher, "Save the weights")
    follow(teacher, "Scale")
    teacher.get_by_role("link", name="Polish university").click()
    press(teacher, "Save the scale")
    press(teacher, "Publish to students")
    expect(teacher.get_by_role("button", name="Hide from students")).to_be_visible()


def on_screen(teacher):
    teacher.goto("final-grades/")
    found = {}
    for name in EXPECTED:
        cells = teacher.get_by_role("row", name=name).locator("td").all_inner_texts()
        grade, percent, *_, total = (cell.split()[0] for cell in cells)
        found[name] = float(total), float(percent), grade
    return found


def exported(teacher, file):
    body = teacher.request.get(file).body()
    if file.endswith(".csv"):
        return list(csv.DictReader(body.decode("utf-8-sig").splitlines()))
    headings, *rows = load_workbook(io.BytesIO(body)).active.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def from_the_api(teacher):
    teacher.goto("/account/tokens/")
    teacher.locator("main form input[type=text]").fill("Test")
    press(teacher, "Make a token")
    headers = {"Authorization": f"Bearer {teacher.locator('#secret').inner_text()}"}
    [course] = teacher.request.get("/api/v1/courses", headers=headers).json()
    grades = teacher.request.get(f"/api/v1/courses/{course['id']}/grades", headers=headers).json()
    return {
        s["first_name"]: (s["total"]["rounded"], s["percent"]["rounded"], s["final_grade"])
        for s in grades["students"]
    }


def test_screen_exports_and_api_agree_after_a_whole_term(site, new_page):
    course = {"base_url": f"{site.url.rstrip('/')}/courses/1/", "timezone_id": "UTC"}
    teacher, lucja, joerg = (new_page(**course) for _ in range(3))
    start_course(teacher, site)
    links = import_roster(teacher)
    take_place(lucja, links["Łucja"], "Łucja")
    take_place(joerg, links["Jörg"], "Jörg")
    set_two_exercises(teacher)
    extend(teacher, "Jörg")
    do_the_work(lucja, points=9)
    do_the_work(joerg, points=10)
    mark_answers(teacher, {"Łucja": 2, "Jörg": 1})
    question_and_override(joerg, teacher)
    regrade(teacher)
    weigh_and_publish(teacher)

    assert on_screen(teacher) == EXPECTED
    assert from_the_api(teacher) == EXPECTED
    for file in ("gradebook.csv", "gradebook.xlsx"):
        assert {
            row["First name"]: (float(row["Total"]), float(row["Percent"]), row["Final grade"])
            for row in exported(teacher, file)
        } == EXPECTED
    assert {
        row["Student"].split()[-1]: (
            float(row["Final Points"]),
            float(row["Final Score"]),
            row["Final Grade"],
        )
        for row in exported(teacher, "gradebook-canvas.csv")[1:]
    } == EXPECTED
    assert {
        row["First name"]: (float(row["Total"]), float(row["Percent"]))
        for row in exported(teacher, "gradebook-moodle.csv")
    } == {name: totals[:2] for name, totals in EXPECTED.items()}

    teacher.goto("gradebook/")
    for name, (total, _, _) in EXPECTED.items():
        expect(teacher.get_by_role("row", name=name).locator("strong")).to_have_text(str(total))
    for name, student in {"Łucja": lucja, "Jörg": joerg}.items():
        student.goto("my-grade/")
        _, percent, grade = EXPECTED[name]
        expect(student.get_by_role("definition").first).to_have_text(grade)
        expect(student.get_by_role("definition").nth(1)).to_contain_text(str(percent))
    assert "Traceback" not in site.output
