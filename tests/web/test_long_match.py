"""A new turn is as little work in a long match as in a short one, and the page still has every turn."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from engine.commands import EnterTurn, TakeBack, UseScreen
from engine.verdicts import TurnVerdict
from firmware.table.requests import Configure, Options
from record.match import RecordError
from record.store import Store
from tests.web.browsing import check_access, panel_page
from tests.web.test_stream import parsed, stream_of
from web.app import create_app
from web.panel_json import state_json_since

PHONE = {"width": 360, "height": 740}
BREAK_THE_STREAM = """window.EventSource = class extends EventTarget {
    constructor() { super(); setTimeout(() => this.onerror()); }
    close() {}
}"""
COUNT_NEW_LINES = """() => {
    window.added = 0;
    new MutationObserver((changes) => { for (const change of changes) window.added += change.addedNodes.length; })
        .observe(document.getElementById("turns"), { childList: true, subtree: true });
}"""


@pytest.fixture
def told(told):
    told.ask(Configure({"table": {"guided": True}}))
    told.begin().ask(UseScreen())
    return told


def play(told, turns):
    for _ in range(turns):
        plays = [option["play"] for option in told.ask(Options({"cards": ["ANY1"]}))["options"]]
        told.ask(EnterTurn(Random(told.t).choice([play for play in plays if not play["finished"]])))


@pytest.mark.parametrize("length", [1, 60])
def test_the_stream_words_and_sends_only_the_new_turn(told, length, monkeypatch):
    play(told, length)
    events = stream_of(told.table.handle).events(None, new_turns_only=True)
    next(events)
    assert len(parsed(next(events))[-1][1]["turns"]) == length
    play(told, 1)
    worded, line = [], TurnVerdict.line.fget
    monkeypatch.setattr(TurnVerdict, "line", property(lambda turn: worded.append(turn.turn) or line(turn)))
    state = parsed(next(events))[-1][1]
    assert (state["turns_left_out"], len(state["turns"]), set(worded)) == (length, 1, {length + 1})


def test_any_earlier_state_and_what_is_new_make_the_whole(told, monkeypatch):
    def fail(*_, **__):
        raise RecordError("the disk is full")

    rng, known, save = Random(1), [("none", []), ("x.²", [])], Store.save
    for step in range(40):
        if step % 10 == 9:
            told.ask(Configure({"table": {"language": rng.choice(["en", "nl", "es"])}}))
        elif step % 7 == 3:
            monkeypatch.setattr(Store, "save", fail if Store.save is save else save)
        elif step % 5 == 2 and told.state["turns"]:
            told.ask(TakeBack(rng.randint(1, len(told.state["turns"]))))
        else:
            play(told, 2)
        whole = told.state["turns"]
        for mark, turns in known:
            state = state_json_since(told.table.handle.state, mark)
            assert turns[: state["turns_left_out"]] + state["turns"] == whole
        known.append((state["turns_mark"], whole))


def test_only_a_request_with_a_mark_has_turns_left_out(told, library):
    play(told, 3)
    client = create_app(told.table.handle, library).test_client()
    mark = client.get("/api/state", headers={"Turns-Mark": "none"}).json["turns_mark"]
    play(told, 1)
    assert [turn["turn"] for turn in client.get("/api/state", headers={"Turns-Mark": mark}).json["turns"]] == [4]
    assert client.get("/api/state").json == json.loads(json.dumps(told.state))


@pytest.mark.parametrize("streaming", [True, False], ids=["stream", "polling"])
def test_the_page_draws_only_the_new_turn(browser, told, library, streaming):
    def expect_every_turn():
        turns = told.state["turns"][::-1]
        expect(page.locator("#turns li")).to_have_count(len(turns))
        expect(page.locator("#turns summary")).to_have_text([turn["told"] for turn in turns])
        assert page.locator("#turns li").evaluate_all("all => all.map(li => li.value)") == [t["turn"] for t in turns]

    play(told, 80)
    with panel_page(browser, PHONE, told.table.handle, library) as page:
        if not streaming:
            page.add_init_script(BREAK_THE_STREAM)
            page.reload()
        expect_every_turn()
        page.locator("#turns summary").first.click()
        page.evaluate(COUNT_NEW_LINES)
        play(told, 1)
        expect_every_turn()
        assert page.evaluate("added") == 1
        expect(page.locator("#turns details[open]")).to_have_count(1)
        check_access(page)

        told.ask(TakeBack(20))
        play(told, 7)
        expect_every_turn()
