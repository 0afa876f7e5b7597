"""A student's main paths in Firefox, through the real web server and Celery worker."""

from marionette_driver.keys import Keys

from tests.support.answers import NEAREST_ONLY_KNN, RIGHT_KNN, drinks
from tests.support.browser import PASSWORD, start_course
from tests.support.firefox import running_firefox
from tests.support.site import serving

FAILING = "def knn(examples, query, k): return 1 / 0"
EDITOR = "return document.querySelector('.editor').shadowRoot.querySelector('.cm-content')"


def join(page, site, code):
    page.driver.navigate(site.url)
    page.type(code=code + Keys.ENTER)
    page.type(first_name="Fox", last_name="Simulated", username="fox")
    page.type(password1=PASSWORD, password2=PASSWORD)
    page.click("Join")
    page.sees("Learning from examples")
    return page.driver.get_url()


def move_a_figure(page, course):
    page.driver.navigate(f"{course}lessons/knn/")
    page.find("#figure-knn-regions [type=range]").send_keys(Keys.HOME)
    page.sees("At (5, 4) the verdict is")
    page.until(lambda: page.run("return document.querySelector('output').value") == "1", "k is 1")


def work_a_sheet(page, course):
    page.driver.navigate(f"{course}exercises/six-distances/")
    for name, texts in drinks("10 4 5 13 13 10", "BCF", "2 1").items():
        if page.find(f"[name='{name}']").get_property("type") == "text":
            page.type(**{name: texts[0]})
        else:
            for text in texts:
                page.find(f"[name='{name}'][value='{text}']").click()
    page.driver.refresh()
    page.click("Check my answers")
    page.sees("100 percent right")

    page.click("Go on to your graded variant")
    page.sees("3 attempts")
    page.type(**{"distance-0": f"1000{Keys.ENTER}"})
    assert page.run("return document.activeElement.id") == "distance-1"
    page.sees("Saved, not handed in")
    page.driver.navigate(course)
    page.driver.go_back()
    page.click("Check my answers")
    page.click("Hand in with blanks")
    page.sees("0 of 10 points")


def hand_in_code(page, course, file):
    page.driver.navigate(f"{course}exercises/knn/")
    page.until(lambda: page.run(EDITOR), "the editor").click()
    keys = page.driver.actions.sequence("key", "keyboard")
    keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(FAILING).perform()
    page.sees("Draft saved")
    page.driver.refresh()
    assert page.until(lambda: page.run(EDITOR), "the editor").text == FAILING
    page.click("Run the examples")
    page.sees("ZeroDivisionError")

    for source, outcome in [(NEAREST_ONLY_KNN, "Try this on paper"), (RIGHT_KNN, "10 of 10")]:
        file.write_text(source)
        page.find("[type=file]").send_keys(str(file))
        page.click("Grade the chosen file")
        page.sees(outcome)


def test_a_student_joins_reads_answers_and_hands_in_code(tmp_path, new_page):
    with serving(tmp_path) as site, running_firefox(tmp_path) as firefox:
        course = join(firefox, site, start_course(new_page(), site))
        move_a_figure(firefox, course)
        work_a_sheet(firefox, course)
        hand_in_code(firefox, course, tmp_path / "knn.py")
    assert "Traceback" not in site.output
