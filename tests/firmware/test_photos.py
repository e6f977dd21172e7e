"""Which moment each photo shows."""

from contextlib import closing

import pytest

from engine.amai.game import AmaiEngine
from engine.amai.rules.cards import Card, sheet_of
from engine.amai.rules.contentfile import shipped
from engine.amai.sighting import Sighting
from engine.commands import EnterTurn, Pause, TakeBack
from engine.events import FoulCalled, TurnPlayed
from engine.i18n.messages import message
from firmware.table import photos
from firmware.table.recorder import Recorder
from firmware.table.requests import Options
from record.evidence import cards_photo
from tests.support import ToldSight, cards
from web.app import create_app

HAND = frozenset({"slot 1", "slot 2"})


@pytest.fixture
def taken(told, monkeypatch):
    """What lay there at each photo, which is only its number in this list."""

    def take(image, width, quality):
        moments.append(told.seen)
        return str(len(moments) - 1).encode()

    moments = []
    monkeypatch.setattr(photos, "jpeg", take)
    return moments


@pytest.fixture
def with_cards(told, library, taken):
    def moments():
        match_id = told.state["match"]["id"]
        numbers = sorted(library.album.with_cards(match_id))
        return [taken[int(library.album.photo(match_id, cards_photo(n)))] for n in numbers]

    return moments


def test_the_photo_has_all_the_cards_and_the_bot_moved_though_they_go_one_by_one(told, with_cards):
    told.begin().roll(2).lay("Bo", "FWD").lay("Bo", "LEFT").put("Bo", "c2").take("Bo", "FWD").take()
    (photo,) = with_cards()
    assert (photo.cards, photo.bots["turquoise"]) == (cards("Bo", "FWD LEFT"), "c2")


def test_a_hand_over_the_tray_spoils_no_photo_and_costs_no_more_of_them(told, with_cards, taken):
    told.begin().roll(1).show(cards=cards("Bo", "FWD"), hidden=HAND, needed=HAND)
    for _ in range(10):
        told.show(hidden=frozenset(), needed=frozenset()).show(hidden=HAND, needed=HAND)
    assert len(taken) == 2
    told.put("Bo", "d2").show(cards=(), hidden=frozenset(), needed=frozenset())
    assert [(photo.cards, photo.hidden) for photo in with_cards()] == [(cards("Bo", "FWD"), frozenset())]


def test_a_foul_has_the_cards_that_it_is_about(told, with_cards):
    told.begin().roll(1).lay("Bo", "FWD LEFT").take("Bo", "LEFT").put("Bo", "d2").take()
    told.turn("Mo", "FWD", "e5").put("Mo", "b6")
    assert [verdict.get("foul") for verdict in told.verdicts] == ["too_many", None, "wrong_circle", None]
    assert [photo.cards for photo in with_cards()] == [
        cards("Bo", "FWD LEFT"),
        cards("Bo", "FWD"),
        *[cards("Mo", "FWD")] * 2,
    ]


def test_a_turn_whose_cards_were_never_laid_borrows_no_photo(told, with_cards):
    told.begin().turn("Bo", "FWD", "d2").ask(TakeBack())
    told.put("Bo", "d1").ask(EnterTurn(told.ask(Options({"cards": ["FWD"]}))["options"][0]["play"]))
    assert (len(told.verdicts), len(with_cards())) == (2, 1)


def test_no_photo_is_taken_of_a_frame_without_the_mat(told, taken):
    told.outlines = ()
    told.begin().turn("Bo", "FWD", "d2")
    assert (len(told.verdicts), taken) == (1, [])


def test_none_is_taken_where_photos_are_turned_off(tmp_path, taken):
    with closing(Recorder(tmp_path / "other")) as recorder:
        assert ToldSight(recorder).begin().turn("Bo", "FWD", "d2").verdicts
    assert taken == []


def test_both_photos_are_served_and_deleted_with_their_match(told, library):
    match_id = told.begin().turn("Bo", "FWD", "d2").state["match"]["id"]
    panel = create_app(told.table.handle, library).test_client()
    step = panel.get(f"/api/matches/{match_id}").json["steps"][-1]
    assert (step["photo"], step["cards_photo"]) == (True, True)
    answers = [panel.get(f"/api/matches/{match_id}/photos/{name}.jpg") for name in ("1", "1-cards", "2-cards")]
    assert [answer.status_code for answer in answers] == [200, 200, 404]
    assert answers[0].data != answers[1].data
    library.album.keep("other", {cards_photo(1): b"without the verdict's"})
    told.ask(Pause())
    library.delete(match_id)
    library.album.delete("other")
    assert library.album.photos(match_id) == library.album.photos("other") == {}


def test_on_the_bench_a_verdict_is_about_its_player_s_sheet_and_cards():
    rules, data = AmaiEngine(shipped()), Card("Data", 3)
    benches = [(("sheet", sheet_of("red")), ("Sound", data)), (("Sound", data),), (("sheet", sheet_of("green")),)]
    named = [["Sound", "Data", 3]]
    for verdict in (
        TurnPlayed(0, 1, "red", {"shown": named}),
        FoulCalled(0, 1, "red", "wrong_card", message("any"), {"cards": named}),
    ):
        assert [rules.cards_shown(Sighting(bench), verdict) for bench in benches] == [2, 1, 0]
