"""A teacher prints worksheets and their key, and is told what is wrong with an import."""

import re

from playwright.sync_api import expect

from tests.support.accessibility import faults_of


def test_sheets_print_on_their_own_pages_and_have_a_key(page_of, teacher):
    page = page_of(teacher)
    page.goto(f"/courses/{teacher.course_id}/exercises/build-tree/worksheets/?count=2")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 4
    expect(page.get_by_text("right tree")).to_have_count(0)
    faults = faults_of(page)
    page.get_by_role("button", name="Show the answer key").click()
    expect(page.locator("figcaption", has_text="right tree")).to_have_count(2)
    assert not faults + faults_of(page)


def test_an_unreadable_zip_is_explained(page_of, teacher):
    page = page_of(teacher)
    page.goto("/courses/import/")
    upload = {"name": "a.zip", "mimeType": "application/zip", "buffer": b"text"}
    page.get_by_label("The course's zip").set_input_files(upload)
    page.get_by_role("button", name="Import the course").click()
    expect(page.get_by_text("not a readable zip")).to_be_visible()
    assert not faults_of(page)
