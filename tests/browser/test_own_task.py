"""From a teacher's files, through a real worker, to a student's mark and the teacher's report."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.browser import join, start_course, upload
from tests.support.own_task import FILES, FIRST_LABEL, LAST_OF_THE_TIED
from tests.support.site import serving

PASTE = """(editor, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def write(page, files):
    page.evaluate("document.querySelectorAll('.task-file').forEach(file => file.open = true)")
    for path, text in files.items():
        if path.endswith(".md"):
            page.get_by_label(path).fill(text)
        else:
            editor = page.locator(f".cm-content[aria-label='{path}']")
            editor.press("Control+a")
            editor.evaluate(PASTE, text or " ")


def test_an_authored_task_is_checked_published_marked_and_reported(tmp_path, new_page):
    with serving(tmp_path) as site:
        teacher, student = new_page(), new_page()
        join(student, site, start_course(teacher, site))
        course_url = student.url
        teacher.goto(f"{course_url}code-tasks/new/")
        teacher.get_by_label("Title").fill("Majority")
        assert not faults_of(teacher)
        teacher.get_by_role("button", name="Start writing").click()
        teacher.get_by_label("Add a wrong solution").fill("first-label")
        teacher.get_by_role("button", name="Add and save").click()
        expect(teacher.get_by_text("wrong/first-label.py").first).to_be_visible()
        write(teacher, FILES | {"wrong/count.py": "", "starter.py": FILES["solution.py"]})
        teacher.get_by_role("button", name="Save and check").click()
        expect(teacher.locator(".finding")).to_contain_text("starter.py, line 1")
        assert not faults_of(teacher)
        write(teacher, {"starter.py": FILES["starter.py"]})
        teacher.get_by_role("button", name="Save and check").click()
        teacher.get_by_role("button", name="Publish").click()
        expect(teacher.get_by_role("heading", name="Published")).to_be_visible()

        student.goto(course_url)
        student.locator(".syllabus summary").first.click()
        student.locator(".syllabus").get_by_role("link", name="The majority label").click()
        student.get_by_role("button", name="Run the examples").click()
        expect(student.locator(".traceback")).to_contain_text("NotImplementedError")
        upload(student, FIRST_LABEL)
        expect(student.locator(".score")).to_have_text("2.5 of 10 points")
        expect(student.locator(".mistake")).to_have_text("The first label wins")
        expect(student.locator(".counterexample")).to_contain_text("One right answer is")
        upload(student, LAST_OF_THE_TIED)
        expect(student.locator(".score")).to_have_text("10 of 10 points")

        teacher.goto(f"{course_url}class/majority/")
        expect(teacher.get_by_text("The first label wins").first).to_be_visible()
        expect(teacher.get_by_text("Many classes").first).to_be_visible()
        assert "Traceback" not in site.output
