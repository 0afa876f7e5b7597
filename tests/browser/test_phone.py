"""Every page that a student's links lead to, on a narrow phone, in every language."""

import pytest
from django.conf import settings

from exercises.byhand.simulation import fill_in
from grading.submissions import submit
from grading.variants import hand_in, variant_for
from tests.support.answers import NEAREST_ONLY_KNN
from tests.support.cast import client_of
from tests.support.crawling import crawl
from tests.support.jobs import explain_submission

FAULTS = """() => {
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    const shown = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
    const faults = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
    for (const cell of shown("table.grid:not(:has(.box)) tr:first-child > :last-child")) {
        if (cell.getBoundingClientRect().right > innerWidth) faults.push(`lost: ${cell.innerText}`);
    }
    for (const box of shown("main *").filter((box) => box.scrollWidth > box.clientWidth + 1)) {
        const { overflowX, backgroundAttachment } = getComputedStyle(box);
        const hasCue = backgroundAttachment.includes("local");
        if (overflowX === "auto" && box.querySelector("table") && !hasCue) faults.push("no cue");
    }
    const ruler = document.createElement("canvas").getContext("2d");
    for (const select of shown(".box select")) {
        ruler.font = getComputedStyle(select).font;
        const isCut = ({ text }) => ruler.measureText(text).width > select.clientWidth;
        const cut = [...select.options].find(isCut);
        if (cut) faults.push(`cut off: ${cut.text}`);
    }
    return faults;
}"""


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
def test_every_student_page_fits_360_pixels(page_of, course, student, language):
    for slug in ("six-distances", "build-tree", "knn-questions"):
        variant = variant_for(student, course.assignments.get(slug=slug), "graded")
        hand_in(variant, next(fill_in(variant.sheet)), 0)
    upload = submit(student, course.assignments.get(slug="knn"), "a.py", NEAREST_ONLY_KNN.encode())
    explain_submission(upload.pk)
    pages = crawl(client_of(student.user), ["/", course.get_absolute_url()], each=1000)
    del pages["/api/v1/docs"]  # Swagger UI, which is for programmers and in English.
    assert len(pages) > course.assignments.count() + course.lessons.count()

    page, faults = page_of(student, locale=language, viewport={"width": 360, "height": 740}), []
    for address in pages:
        page.goto(address)
        assert page.locator("html").get_attribute("lang") == language
        faults += [(address, fault) for fault in page.evaluate(FAULTS)]
    assert faults == []
