"""The panel in Chromium, served by waitress."""

import re
from contextlib import closing, contextmanager

from axe_playwright_python.sync_playwright import Axe

from web.app import create_app
from web.server import Panel, listen


@contextmanager
def panel_page(browser, size, handle, library, path="/"):
    """Fails on an error in the console, or a request to anywhere else. A refusal that the page shows is no error."""
    with listen("127.0.0.1", 0) as socket, closing(Panel(create_app(handle, library), socket)) as panel:
        page = browser.new_page(viewport=size, base_url=panel.url)
        errors, requests = [], []
        refusal = re.compile("status of (400|401|409|429)")
        page.on("console", lambda line: line.type == "error" and not refusal.search(line.text) and errors.append(line))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda sent: requests.append(sent.url))
        page.set_default_timeout(20_000)
        try:
            page.goto(path)
            yield page
        finally:
            page.context.close()
    assert [str(error) for error in errors] == []
    assert all(url.startswith((panel.url, "file:", "data:", "blob:")) for url in requests)


def check_access(page):
    """axe finds no fault against WCAG 2.2 AA, and nothing sticks out at the side."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = Axe().run(page, options={"runOnly": tags}).response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"]) for fault in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
