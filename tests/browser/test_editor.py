"""The task page in Chromium, through the real web server and Celery worker."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.answers import NEAREST_ONLY_KNN, RIGHT_KNN
from tests.support.browser import PASSWORD, join, start_course, write
from tests.support.site import serving

DROP = """source => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([source], "dropped.py"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def sign_in(page):
    page.get_by_label("Username").fill("Student")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_a_student_writes_runs_and_hands_in_code_and_loses_none(tmp_path, new_page):
    with serving(tmp_path) as site:
        page = new_page()
        join(page, site, start_course(new_page(), site))
        url = f"{page.url}exercises/knn/"
        page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
        page.goto(url)
        code = page.locator(".cm-content")
        expect(code.locator(".k").first).to_have_text("def")

        write(page, "def knn(examples, query, k):\n    print('k is', k)\n    return 1 / 0")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".traceback").first).to_contain_text("ZeroDivisionError")
        page.keyboard.press("Escape")
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name="Run the examples")).to_be_focused()

        page.evaluate(DROP, NEAREST_ONLY_KNN)
        page.get_by_role("button", name="Upload and grade").click()
        page.get_by_role("button", name="Copy as a failing test").click()
        expect(page.get_by_text("Copied.")).to_be_visible()
        page.get_by_role("link", name="Open in the editor").click()
        expect(code).not_to_contain_text("1 / 0")
        page.keyboard.press("Control+z")
        expect(code).to_contain_text("1 / 0")
        page.keyboard.press("Control+v")
        expect(code).to_contain_text("def test_knn():")
        audited = page.context.new_page()  # On a shadow root, axe itself offends the policy.
        audited.goto(f"{url}?run")
        expect(audited.locator(".cm-content")).to_be_visible()
        assert not faults_of(audited)
        audited.close()

        page.context.clear_cookies()
        write(page, RIGHT_KNN + "# typed while signed out")
        expect(page.get_by_text("Saved on this computer only")).to_be_visible()
        page.reload()
        sign_in(page)
        expect(page.get_by_text("Draft saved")).to_be_visible()
        page.get_by_role("button", name="Grade this code").click()
        expect(page.locator(".score")).to_have_text("10 of 10 points")
        page.get_by_role("link", name="Attempt 2").click()
        expect(page.locator(".listing")).to_contain_text("# typed while signed out")
        assert not faults_of(page)

        elsewhere = new_page(java_script_enabled=False)
        elsewhere.goto(url)
        sign_in(elsewhere)
        expect(elsewhere.get_by_label("Your code")).to_have_value(
            RIGHT_KNN + "# typed while signed out"
        )
    assert "Traceback" not in site.output
