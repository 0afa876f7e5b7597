from playwright.sync_api import expect

from tests.support.accessibility import faults_of


def test_a_token_is_made_tried_on_the_openapi_page_and_revoked(page_of, live_server, student):
    page, requested = page_of(student), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(student.course.get_absolute_url())
    page.get_by_role("link", name="API", exact=True).click()
    page.get_by_label("What is it for?").fill("My laptop")
    page.get_by_role("button", name="Make a token").click()
    secret = page.locator("#secret").inner_text()
    assert not faults_of(page)

    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".close-modal").click()
    page.locator(".opblock-summary-control").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Class 9b")
    assert all(url.startswith((live_server.url, "data:", "blob:")) for url in requested)

    page.goto("/account/tokens/")
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
