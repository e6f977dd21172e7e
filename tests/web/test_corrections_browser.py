"""The banner offers the corrections that fit a foul, and a correction that costs a child something says so first."""

import pytest
from playwright.sync_api import expect

from firmware.table.requests import Configure
from tests.web.browsing import check_access, panel_page

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def page(browser, told, library):
    told.ask(Configure({"table": {"guided": True}}))
    with panel_page(browser, PHONE, told.begin().table.handle, library) as page:
        yield page


def press(page, told, name):
    page.get_by_role("button", name=name, exact=True).last.click()
    assert told.table.handle.inbox.bell.wait(10)
    told.show()


def test_a_wrong_move_can_stand_or_be_played_again(page, told):
    told.turn("Bo", "FWD", "f3")
    expect(page.locator("#remedies button")).to_have_text(["Let the move stand", "Play this turn again"])
    check_access(page)
    page.get_by_role("button", name="Play this turn again").click()
    press(page, told, "Take back")
    expect(page.locator("#says")).to_have_text("Stand Bo on its START.")
    expect(page.locator("#remedies button")).to_have_count(0)
    told.put("Bo", "d1").turn("Bo", "FWD", "f3")
    press(page, told, "Let the move stand")
    expect(page.locator("#verdict")).to_have_text("Bo played Move Forward. It stands on f3.")


def test_a_turn_is_skipped_only_after_a_warning(page, told):
    told.roll(1).lay("Mo", "FWD")
    expect(page.locator("#remedies button")).to_have_text(["The camera missed a turn"])
    page.locator("#remedies button").click()
    expect(page.locator("dialog")).to_contain_text("Has Bo really played? If not, they would lose their turn.")
    press(page, told, "Go on from here")
    expect(page.locator("#turn")).to_have_text("Turn 2: Mo")


def test_dropping_one_of_two_warns_and_can_be_undone(page, told):
    told.turn("Bo", "FWD", "d2")
    page.get_by_role("button", name="Drop a player").click()
    expect(page.locator("dialog")).to_contain_text("so the match ends")
    press(page, told, "Drop a player")
    expect(page.locator("#rematch")).to_be_visible()
    page.get_by_role("button", name="Take back turns").click()
    press(page, told, "Take back")
    expect(page.locator("#turn")).to_have_text("Turn 2: Mo")


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_a_double_tap_does_not_press_the_button_that_its_first_tap_brings(page, by):
    page.evaluate("""() => {
        const button = (text, onclick) =>
            Object.assign(document.createElement("button"), { textContent: text, onclick });
        const second = button("Second", () => (document.title = "pressed"));
        const first = button("First", () => first.replaceWith(second));
        document.querySelector("main").prepend(first);
    }""")
    box = page.get_by_role("button", name="First").bounding_box()
    spot = {"x": box["x"] + 10, "y": box["y"] + 10}
    if by == "mouse":
        page.mouse.dblclick(**spot)
    else:  # as a browser that does not count taps has them
        page.evaluate(
            """({ x, y }) => [1, 2].forEach(() => {
                const [target, how] = [document.elementFromPoint(x, y), { bubbles: true, clientX: x, clientY: y }];
                target.dispatchEvent(new PointerEvent("pointerdown", { ...how, pointerType: "touch" }));
                target.dispatchEvent(new MouseEvent("click", { ...how, detail: 1 }));
            })""",
            spot,
        )
    expect(page.get_by_role("button", name="Second")).to_be_visible()
    assert page.title() != "pressed"
    page.get_by_role("button", name="Second").press("Enter")
    assert page.title() == "pressed"
