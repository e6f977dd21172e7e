import csv
import io

import pytest

from engine.commands import EndEarly, TakeBack
from tests.record.test_formats import stored
from tests.support import Tabletop, recorded


def sheet(data, table):
    return stored(data, recorded(table)).export("a", "csv").removeprefix("\ufeff")


def fouls_in(data, table):
    rows = csv.DictReader(io.StringIO(sheet(data, table)))
    return [(row["turn"], row["name"], row["source"], row["fouls"], row["foul_turns"]) for row in rows]


def test_the_columns_of_release_1_keep_their_places(data):
    columns = "match,turn,seconds,player,name,die,cards,bot,collected,shot,finished,source,fouls,told,"
    assert sheet(data, Tabletop()).startswith(columns)


def test_a_foul_out_of_turn_goes_with_the_fouler_s_next_turn(data):
    table = Tabletop().lay("Mo", "FWD").show().take().turn("Bo", "FWD", "d2").turn("Mo", "FWD#1", "b6")
    assert fouls_in(data, table) == [("1", "Bo", "camera", "", ""), ("2", "Mo", "camera", "out_of_turn", "1")]


def test_it_goes_with_their_last_turn_if_they_get_no_other(data):
    table = Tabletop("Bo Mo Jo").turn("Bo", "FWD", "d2").turn("Mo", "FWD", "b6")
    table.lay("Bo", "LEFT").show().take().turn("Jo", "FWD", "f8")
    assert [row[3:] for row in fouls_in(data, table)] == [("out_of_turn", "3"), ("", ""), ("", "")]


def test_a_foul_in_a_turn_that_never_ended_has_a_row(data):
    table = Tabletop().turn("Bo", "FWD", "d2").turn("Mo", "FWD", "e4").obey(EndEarly())
    assert fouls_in(data, table) == [("1", "Bo", "camera", "", ""), ("2", "Mo", "unfinished", "wrong_circle", "2")]


def test_a_foul_that_was_taken_back_is_gone_and_the_replay_says_so(data, library):
    table = Tabletop().turn("Bo", "FWD", "g4").obey(TakeBack()).put("Bo", "d1").turn("Bo", "FWD#1", "d2")
    assert fouls_in(data, table) == [("1", "Bo", "camera", "", "")]
    steps = [step for step in library.replay("a")["steps"] if step["verdict"]]
    assert [(step["verdict"]["legal"], step["undone"]) for step in steps] == [(False, True), (True, False)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ["x;=1+1", "x; @A1;-2", 'x;"+1', "x\t=1+1", "=1;=2", "x;\uff1d1"])
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(data, name, delimiter):
    table = Tabletop().turn("Bo", "FWD", "d2")
    table.started.setup.names["turquoise"] = name
    cells = [cell for row in csv.reader(io.StringIO(sheet(data, table)), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@\uff1d"))] == []
