from contextlib import closing, contextmanager

import pytest

from engine.commands import Pause, Resume, StartMatch
from engine.errors import NeurotableError
from engine.events import Setup
from engine.mindz.boardfile import load_board
from firmware.devices.lamps import NoLamps
from firmware.table.recorder import Recorder
from record.store import Store
from tests.support import DATA, Tabletop, ToldSight, cards, recorded

STARTS = {"turquoise": "d1", "red": "a6"}


@contextmanager
def switched_on(data):
    with closing(Recorder(data)) as recorder:
        told = ToldSight(recorder, NoLamps())
        told.table.carry_on()
        yield told


@pytest.fixture
def interrupted(data):
    with switched_on(data) as told:
        told.memory = {"paints": "ours"}
        told.begin().turn("Bo", "FWD", "d2").turn("Mo", "FWD", "b6")
    return data


def test_the_table_comes_back_and_says_which_piece_to_put_back(interrupted):
    with switched_on(interrupted) as told:
        told.show(bots={"turquoise": "d4", "red": "b6"})
        assert (told.state["says"], told.state["match"]["marks"]) == ("Put Bo back on d2.", ("d2",))
        assert (told.verdicts, told.memory) == ([], {"paints": "ours"})
        told.put("Bo", "d2").turn("Bo", "FWD#1", "d3")
        assert [turn["bot"] for turn in told.state["turns"]] == ["d2", "b6", "d3"]
        assert told.state["turns"][2]["t"] > told.state["turns"][1]["t"]


def test_the_mover_s_cards_may_stay_in_the_tray(interrupted):
    with switched_on(interrupted) as told:
        told.show(bots={"turquoise": "d2", "red": "b6"}, cards=cards("Bo", "LEFT"), die=1).put("Bo", "c2").take()
        assert [verdict["bot"] for verdict in told.verdicts] == ["c2"]


def test_players_decline_by_beginning_another_match(interrupted, library):
    with switched_on(interrupted) as told:
        told.show(bots=STARTS).turn("Mo", "LEFT", "a7")
    assert [(match.turns, match.over) for match in library.matches()] == [(1, False), (2, False)]


def test_a_paused_match_waits_until_it_is_asked_for(interrupted, library):
    with switched_on(interrupted) as told:
        told.ask(Pause())
    with switched_on(interrupted) as told:
        assert told.state["match"] is None
        told.begin().turn("Bo", "LEFT", "c1")
        second, first = (match.id for match in library.matches())
        told.ask(Resume(first))
        assert told.state["says"] == "Put Bo back on d2."
    with switched_on(interrupted) as told:
        assert told.state["match"]["id"] == first
        told.ask(Resume(second))
        assert told.state["turn"] == 2


def test_a_match_on_another_board_is_left_as_it_is(data):
    with Store(data, write=True) as store:
        store.save([recorded(Tabletop(board=load_board(DATA / "notched.toml")))], at_the_table=True)
    with switched_on(data) as told:
        told.ask(StartMatch(Setup("1.1", ("red", "green"))))
        with pytest.raises(NeurotableError, match="another board"):
            told.ask(Resume("a"))
        assert told.state["player"] == "red"
