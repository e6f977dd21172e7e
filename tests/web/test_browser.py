"""The panel in Chromium, served by waitress."""

import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from web.app import create_app
from web.server import Panel, listen


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("NEUROTABLE_BROWSER") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(params=[(360, 740), (1280, 800)], ids=["phone", "desktop"])
def page(request, browser, told):
    with listen("127.0.0.1", 0) as socket, closing(Panel(create_app(told.table.feed), socket)) as panel:
        page = browser.new_page(viewport=dict(zip(("width", "height"), request.param, strict=True)))
        errors, requests = [], []
        page.on("console", lambda line: line.type == "error" and "400" not in line.text and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda sent: requests.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(panel.url)
        expect(page.locator("#says")).to_contain_text("STARTs")
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param[0]
        page.close()
    assert errors == []
    assert all(url.startswith(panel.url) for url in requests)


def press(page, told, name):
    """Clicks, and lets the table take the command."""
    page.get_by_role("button", name=name, exact=True).click()
    told.table.feed.commands.put(told.table.feed.commands.get(timeout=10))
    told.show()


def test_a_match_with_a_foul_and_its_mending(page, told):
    page.get_by_role("button", name="New match").click()
    page.get_by_label("Mo", exact=True).uncheck()
    press(page, told, "Start")
    expect(page.locator("dialog .error")).to_contain_text("2 to 4 players")
    page.get_by_label("Jo", exact=True).check()
    page.get_by_label("Who starts?").select_option("purple")
    press(page, told, "Start")
    expect(page.locator("#says")).to_have_text("Stand Jo on its START.")

    told.show(bots={"turquoise": "d1", "purple": "f9"}).roll(1).lay("Jo", "FWD")
    expect(page.locator("#turn")).to_have_text("Turn 1: Jo")
    expect(page.locator("#tray .code")).to_have_text(["Move Forward"])
    expect(page.get_by_role("img", name="Die: 1")).to_be_visible()
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()

    told.put("Jo", "c3").take()
    expect(page.locator("#says")).to_have_text("Move Forward cannot take Jo to c3. Try f8.")
    expect(page.locator("#lamps .lit")).to_have_attribute("data-lamp", "BLOCKED")
    expect(page.locator(".bot[data-colour=purple]")).to_have_attribute("data-circle", "c3")
    expect(page.locator(".mark")).to_have_count(1)

    told.put("Jo", "f8")
    expect(page.locator("#lamps .lit")).to_have_attribute("data-lamp", "OK")
    expect(page.locator("#turns li")).to_have_text(["Jo played Move Forward. It stands on f8."])

    press(page, told, "Take back a turn")
    expect(page.locator("#turns li")).to_have_count(0)
