"""The ROC exercise draws whatever points the student types."""

from playwright.sync_api import expect

from tests.support.browser import join, start_course, type_answers
from tests.support.site import serving


def test_the_curve_joins_the_typed_points_and_leaves_a_gap_at_a_bad_one(tmp_path, new_page):
    with serving(tmp_path) as site:
        page = new_page()
        join(page, site, start_course(new_page(), site))
        page.get_by_role("link", name="Measuring a classifier").click()
        page.get_by_role("link", name="Draw the ROC curve").click()
        dots, line = (
            page.locator("[data-typed-curve] circle"),
            page.locator("[data-typed-curve] g path"),
        )
        expect(dots).to_have_count(2)

        points = [("0", "0,4"), ("1/5", "60 %"), (".2", "0.8"), ("0.6", "1")]
        for number, (x, y) in enumerate(points, start=1):
            type_answers(page, {f"fpr-{number}": [x], f"tpr-{number}": [y]})
        expect(dots).to_have_count(6)
        assert line.get_attribute("d").count("L") == 5
        across, down = ([float(dot.get_attribute(n)) for dot in dots.all()] for n in ("cx", "cy"))
        assert [round((x - across[0]) / (across[5] - across[0]), 2) for x in across[1:5]] == [
            0,
            0.2,
            0.2,
            0.6,
        ]
        assert [round((y - down[0]) / (down[5] - down[0]), 2) for y in down[1:5]] == [
            0.4,
            0.6,
            0.8,
            1,
        ]

        for bad in ("7", "1/0", "-0.2", "half"):
            type_answers(page, {"fpr-2": [bad]})
            expect(dots).to_have_count(5)
            assert line.get_attribute("d").count("L") == 3

        type_answers(page, {"fpr-2": ["0.2"]})
        page.get_by_role("button", name="Check my answers").click()
        expect(page.locator(".score")).to_be_visible()
        expect(dots).to_have_count(6)
        type_answers(page, {"fpr-2": [""]})
        expect(dots).to_have_count(5)
