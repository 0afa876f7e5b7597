"""Figures in Chromium: by mouse, by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import start_course
from tests.support.site import serving


@pytest.fixture(scope="module")
def course(tmp_path_factory, browser):
    """The address of a course, and the cookies of someone who may read it."""
    with serving(tmp_path_factory.mktemp("figures")) as site, browser.new_context() as context:
        page = context.new_page()
        start_course(page, site)
        number = page.url.split("/courses/")[1].split("/")[0]
        yield f"{site.url.rstrip('/')}/courses/{number}/", context.storage_state()


@pytest.fixture
def open_figure(course, new_page):
    def open_it(lesson="knn", slug="knn-regions", **options):
        url, cookies = course
        page = new_page(storage_state=cookies, **options)
        page.goto(f"{url}lessons/{lesson}/")
        figure = page.locator(f"#figure-{slug}")
        figure.locator(".area").scroll_into_view_if_needed()
        return figure

    return open_it


def pixel(figure, x, y):
    """Where a point of the drinks' chart is on screen. Both its axes run from 0 to 10."""
    box = figure.locator(".area").bounding_box()
    return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)


def test_the_mouse_drags_the_query_into_a_tie_and_not_off_the_chart(open_figure):
    figure = open_figure()
    mouse, caption = figure.page.mouse, figure.locator(".caption")
    tied, outside, elsewhere = pixel(figure, 5, 5), pixel(figure, 12, 5), pixel(figure, 2, 2)
    mouse.move(*pixel(figure, 5, 4))
    mouse.down()
    mouse.move(*tied, steps=4)
    expect(caption).to_contain_text("At (5, 5) a tie leaves the verdict open: hit or kit.")
    expect(figure.locator(".line.dashed")).to_have_count(2)
    mouse.move(*outside, steps=4)
    expect(caption).to_contain_text("At (9, 5) the verdict is hit.")
    mouse.up()
    mouse.move(*elsewhere)
    figure.get_by_label("Neighbours k").press("Home")
    expect(caption).to_contain_text("At (9, 5) the verdict is hit. Nearest: A and B.")


def test_a_finger_drags_the_query_without_scrolling_the_page(open_figure):
    figure = open_figure(has_touch=True, is_mobile=True, viewport={"width": 375, "height": 800})
    page = figure.page
    screen, scrolled = page.context.new_cdp_session(page), page.evaluate("scrollY")

    def touch(kind, *spots):
        points = [dict(zip("xy", pixel(figure, *spot), strict=True)) for spot in spots]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (5, 4))
    for y in (5, 6, 7):
        touch("touchMove", (5, y))
        expect(figure.locator(".caption")).to_contain_text(f"At (5, {y})")
    touch("touchEnd")
    assert page.evaluate("scrollY") == scrolled


def test_the_keyboard_moves_the_query_and_k_and_keeps_its_focus(open_figure):
    figure = open_figure(locale="de")
    keyboard, caption = figure.page.keyboard, figure.locator(".caption")
    figure.get_by_label("Nachbarn k").press("ArrowLeft")
    expect(figure.locator(".region-tie")).to_be_visible()
    for key in ("Tab", "Enter", "Tab", "ArrowLeft", "Tab", "ArrowRight", "ArrowRight"):
        keyboard.press(key)
    expect(caption).to_contain_text("Bei (4,5; 5) lässt ein Gleichstand das Urteil offen")
    expect(figure.get_by_label("Anfrage: Süße")).to_have_attribute("aria-valuetext", "4,5")
    expect(figure.get_by_label("Anfrage: Preis")).to_be_focused()
    expect(figure.locator("tr.highlighted td:last-child")).to_have_text(["7,25", "7,25", "6,25"])


def test_the_scaling_switch_turns_the_verdict(open_figure):
    figure = open_figure("scaling", "scaling-switch")
    expect(figure.locator(".caption")).to_contain_text("the verdict is kit")
    figure.get_by_role("radio", name="off").press("ArrowRight")
    expect(figure.locator(".caption")).to_contain_text("the verdict is hit")
