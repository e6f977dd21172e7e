from playwright.sync_api import expect

from engine.amai.rules.cards import Card, sheet_of
from engine.amai.sighting import Sighting
from engine.commands import UseScreen
from engine.events import Prepared, Setup
from firmware.table.requests import Configure
from tests.engine.amai.support import ScreenTable
from tests.support import ToldSight
from tests.web.browsing import check_access, panel_page


def answer(page, screen, until):
    """Runs the table, and its computers, until the page shows something."""
    for _ in range(1500):
        if until.count():
            return
        screen.tick(2)
        page.wait_for_timeout(5)
    raise AssertionError(page.locator("#voice").inner_text())


def test_a_match_is_played_to_its_end_with_hands_covered_between_turns(browser, size, recorder, library):
    screen = ScreenTable(recorder)
    screen.ask(Configure({"table": {"guided": True}}))
    with panel_page(browser, size, screen.table.handle, library) as page:
        page.get_by_role("button", name="New match").click()
        page.get_by_label("Name for Green").fill("Aisha")
        page.get_by_role("button", name="Start").click()
        answer(page, screen, page.get_by_role("button", name="I am Aisha: show my cards"))
        screen.begin("red green yellow", names={"green": "Aisha"}, computers={"yellow": "strong"}, seed=5)
        expect(page.locator(".system")).to_have_count(3)
        holders, checked = [], False
        while True:
            answer(page, screen, page.locator("#hand button:not([data-used]), #rematch:visible"))
            if screen.state["match"]["over"]:
                break
            if page.locator("#uncover").count():
                expect(page.locator("#hand .hand")).to_have_count(0)
                holders.append(screen.state["match"]["actor"])
            elif not checked and page.locator("[data-group=discard]").count():
                checked = not check_access(page)
            page.evaluate("""() => {
                const buttons = [...document.querySelectorAll("#hand button")];
                buttons.forEach((one) => (one.dataset.used = "yes"));
                (buttons.find((one) => one.dataset.group === "lay") ?? buttons[0]).id ||= "chosen";
            }""")
            page.locator("#chosen, #uncover").click()
        expect(page.locator("#says")).to_contain_text("wins!")
        assert (holders[:2], set(holders)) == (["green", "red"], {"green", "red"})
        page.goto(f"/matches/{library.matches()[0].id}")
        page.get_by_role("button", name="Next").click()
        expect(page.locator("#turn")).to_have_text("Turn 1: Aisha")
        check_access(page)


def test_a_turn_is_entered_when_the_camera_has_died(browser, size, recorder, library):
    screen = ScreenTable(recorder)
    screen.table.start(Setup("standard", ("red", "green"), names={"red": "Ada"}))
    session = screen.table._manager.session
    session.match_log.add([Prepared(0, {"systems": {"red": 1, "green": 2}})])
    screen.ask(UseScreen())
    with panel_page(browser, size, screen.table.handle, library) as page:
        for name in ("Sound", "Data on Sound", "Enter this turn"):
            answer(page, screen, button := page.locator("#hand").get_by_role("button", name=name, exact=True).first)
            if name == "Data on Sound":
                check_access(page)
            button.click()
            while not screen.table.handle.inbox.bell.is_set():
                page.wait_for_timeout(5)
            screen.tick()
        answer(page, screen, page.locator("#turns li"))
        expect(page.locator("#turns li")).to_have_text(
            "Red laid Sound and Data on Sound.This turn was entered by hand."
        )
        screen.tick()


def test_a_trade_with_a_computer_is_answered_and_leaves_the_hand_open(browser, size, recorder, library):
    screen = ScreenTable(recorder)
    screen.begin(
        "red green yellow", names={"red": "Ada"}, computers={"yellow": "strong"}, house_rules=("trading",), seed=1
    )
    with panel_page(browser, size, screen.table.handle, library) as page:
        for target in (
            "#uncover",
            "button.column",
            "text=Trade with Yellow",
            "[data-group=offer]",
            "[data-group=want]",
        ):
            answer(page, screen, button := page.locator("#hand").locator(target).first)
            button.click()
        answer(page, screen, page.locator("#says", has_text="the trade with Red"))
        answer(page, screen, page.locator("#hand button"))
        expect(page.locator("#hand .hand li")).to_have_count(5)
        screen.tick()


def test_five_players_fit_a_projector(browser, recorder, library):
    screen = ScreenTable(recorder).begin("red green turquoise purple yellow", names={"red": "Ada"}, seed=1)
    with panel_page(browser, {"width": 1280, "height": 720}, screen.table.handle, library, "/projector") as page:
        expect(page.locator(".system").last).to_be_in_viewport(ratio=1)


class BenchTable(ScreenTable):
    tick = ToldSight.tick

    def __init__(self, recorder):
        super().__init__(recorder)
        self.seen, self._pictures = Sighting(()), {}


def test_the_foul_banner_names_whose_sheet_is_out_of_turn(browser, recorder, library):
    bench, players = BenchTable(recorder), ("red", "green", "turquoise")
    bench.table.start(Setup("standard", players, names={"red": "Ada", "turquoise": "Sam"}))
    for number, player in enumerate(players, 1):
        bench.show(cards=(("sheet", sheet_of(player)), ("system", Card("System", number)))).show(cards=())
    bench.show(cards=(("sheet", sheet_of("red")),)).show(cards=()).show(cards=(("sheet", sheet_of("turquoise")),))
    with panel_page(browser, {"width": 360, "height": 740}, bench.table.handle, library) as page:
        expect(page.locator("#turn")).to_have_text("Foul by Sam (Blue)")
        assert bench.state["player"] == "green"
        assert "Blue, take your sheet back" in bench.state["cue"]["text"]
