"""What every browser test asks of a page."""

from contextlib import contextmanager
from functools import cache

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_axe = cache(Axe)
# Other tests keep the machine busy.
expect.set_options(timeout=30_000)


@contextmanager
def visiting(browser, server, *, viewport=PHONE, **options):
    """A page whose relative addresses lead to the server. Script errors and third-party requests fail it."""
    context = browser.new_context(base_url=server, viewport=viewport, **options)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith((server, "data:")) or faults.append(sent.url))
    try:
        yield page
    finally:
        context.close()
    assert faults == []


def open_panel(link):
    """Follows a "Show me why" link, and returns its panel once that has the focus."""
    link.click()
    panel = link.page.locator(".why-panel:focus")
    link.and_(link.page.locator("[aria-expanded=true]")).wait_for()
    panel.wait_for()
    return link.locator("xpath=following::*[contains(@class, 'why-panel')][1]")


def assert_accessible(page):
    """By axe in light, and for contrast in dark; and nothing makes the page scroll sideways."""
    checks = {
        "dark": {"type": "rule", "values": ["color-contrast"]},
        "light": {"type": "tag", "values": _STANDARDS},
    }
    for scheme, only in checks.items():
        page.emulate_media(color_scheme=scheme)
        found = _axe().run(page, options={"runOnly": only, "resultTypes": ["violations"]})
        faults = [(it["id"], node["html"]) for it in found.response["violations"] for node in it["nodes"]]
        assert faults == [], f"{page.url} in {scheme}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
