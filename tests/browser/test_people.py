from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.browser import fill_account

ROSTER = "Nazwisko;Imię;Kod;E-mail;Grupa\nŻółć;Łucja;00123;lucja@example.org;Środa\n"


def test_a_pupil_gets_from_the_roster_into_the_course(page_of, new_page, teacher, tutor):
    page = page_of(teacher)
    page.goto(f"/courses/{teacher.course_id}/people/import/")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1250")}
    page.get_by_label("Class list").set_input_files(file)
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_label("Encoding").select_option("windows-1250")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_text("Which column holds what").click()
    page.get_by_label("Student number").select_option(label="Kod: 00123")
    page.get_by_role("button", name="Update the preview").last.click()
    expect(page.get_by_role("cell", name="00123")).to_be_visible()
    faults = faults_of(page)
    page.get_by_role("button", name="Import as shown").click()
    expect(page.get_by_role("link", name="Łucja Żółć")).to_be_visible()
    faults += faults_of(page)
    page.get_by_role("button", name="Make links to print").click()
    link = page.locator(".slip .address").inner_text()
    assert faults + faults_of(page) == []

    pupil = new_page()
    pupil.goto(link)
    fill_account(pupil, "Lucja")
    pupil.get_by_role("button", name="Join").click()
    expect(pupil.get_by_role("heading", name="Class 9b")).to_be_visible()
    assert teacher.students().get(user__username="lucja").student_number == "00123"
