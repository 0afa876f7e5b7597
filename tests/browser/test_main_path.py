"""A student and a teacher, in Chromium, through the real web server and Celery worker."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.answers import RIGHT_KNN, TWO_CLASS_KNN, drinks, wachstum
from tests.support.browser import join, start_course, type_answers, upload
from tests.support.site import serving


@pytest.fixture(params=["embedded", "cluster"])
def site(request, tmp_path, browser):
    names = {"DATABASE_URL": "database_url", "REDIS_URL": "redis_url"}
    cluster = names if request.param == "cluster" else {}
    settings = {name: request.getfixturevalue(fixture) for name, fixture in cluster.items()}
    with serving(tmp_path, **settings) as site:
        yield site
    assert (tmp_path / "data" / "tiebreak.sqlite3").exists() != bool(cluster)


def check(page, typed):
    type_answers(page, typed)
    page.get_by_role("button", name="Check my answers").click()


def work_out_distances(page):
    """Solve the variant on the page from what the page shows, as a student would."""
    question = page.locator(".question")
    x, y, k = map(int, re.findall(r"\d+", question.locator("p").inner_text()))
    rows = [row.split() for row in question.locator("tbody tr").all_inner_texts()]
    distances = {name: (int(a) - x) ** 2 + (int(b) - y) ** 2 for name, a, b, _ in rows}
    nearest = sorted(distances, key=distances.get)[:k]
    ballots = [label for name, *_, label in rows if name in nearest]
    votes = [ballots.count(label) for label in dict.fromkeys(row[-1] for row in rows)]
    verdict = max(ballots, key=ballots.count)
    return drinks(" ".join(map(str, distances.values())), nearest, "{} {}".format(*votes), verdict)


def test_a_student_solves_uploads_and_is_graded_and_the_teacher_sees_it(site, new_page):
    teacher, student = new_page(), new_page()
    join(student, site, start_course(teacher, site))
    course_url = student.url

    student.get_by_role("link", name="Learning from examples").click()
    expect(student.locator("math").first).to_be_visible()
    student.get_by_role("link", name="Six squared distances").click()
    check(student, drinks(distances="4 2 3 5 5 4", neighbours="BCF", votes="2 1"))
    expect(student.get_by_text("the Manhattan distance")).to_be_visible()
    check(student, drinks(distances="10,0 8/2 5 13 13 10", neighbours="BCF", votes="2 1"))
    expect(student.locator(".score")).to_have_text("100 percent right. This earns no points.")
    expect(student.locator("#step-neighbours")).to_contain_text("Rows A and F tie at 10")
    student.get_by_role("link", name="Go on to your graded variant").click()
    check(student, work_out_distances(student))
    expect(student.locator(".score")).to_have_text("10 of 10 points")

    student.goto(f"{course_url}exercises/choose-root/")
    check(student, wachstum(threshold="6,5", errors="9 7 7", root="Säure"))
    expect(student.locator("#step-root")).to_contain_text("Follows through")
    student.get_by_text("Worked solution").click()
    expect(student.get_by_text("So the root is Moisture.")).to_be_visible()

    student.goto(f"{course_url}exercises/knn/")
    student.evaluate("window.neverReloaded = true")
    upload(student, TWO_CLASS_KNN)
    expect(student.locator(".mistake")).to_contain_text("hit and kit are fixed")
    expect(student.locator(".counterexample")).to_contain_text("knn([(")
    expect(student.locator(".groups tbody tr").first).to_contain_text("Passed")
    upload(student, RIGHT_KNN)
    expect(student.locator(".score")).to_have_text("10 of 10 points")
    assert student.evaluate("window.neverReloaded")

    teacher.get_by_role("link", name="Gradebook").click()
    row = teacher.get_by_role("row", name="Student Simulated")
    expect(row.locator(".tag:not(.not-started)")).to_have_text(["10", "10", "Practised"])
    expect(row.locator("strong")).to_have_text("20")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download CSV").click()
    [line] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (line["Username"], line["Implement k-NN (10)"], line["Total"]) == ("student", "10", "20")
    row.locator("a[href$='/knn/']").click()
    teacher.get_by_role("link", name="Attempt 1").click()
    expect(teacher.locator(".mistake")).to_contain_text("hit and kit are fixed")
    expect(teacher.get_by_text('votes["hit"] > votes["kit"]')).to_be_visible()
    assert "Traceback" not in site.output
