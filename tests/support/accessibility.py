from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 375, "height": 800}


def faults_of(page):
    """Serious findings of axe-core, and whether the page is too wide for a phone."""
    page.set_viewport_size(PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    faults = [
        (page.url, found["id"], found["nodes"][0]["html"][:200])
        for found in Axe().run(page).response["violations"]
        if found["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        faults.append((page.url, "too wide"))
    return faults
