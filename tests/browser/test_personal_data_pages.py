"""The administrator finds a student, downloads their data, and erases them."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.accessibility import faults_of


def test_the_administrator_exports_and_erases_a_student(page_of, teacher, student, classmate):
    teacher.user.is_superuser = True
    teacher.user.save()
    page = page_of(teacher)
    page.goto("/account/")
    page.get_by_role("link", name="Export or erase").click()
    assert not faults_of(page)
    page.get_by_role("link", name="Classmate").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download their data").click()
    assert b"classmate" in ZipFile(download.value.path()).read("account.json")
    assert not faults_of(page)

    page.get_by_label("type their name").fill("Classmate")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The person is erased")).to_be_visible()
    page.get_by_role("searchbox").fill("classmate")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nobody was found")).to_be_visible()
