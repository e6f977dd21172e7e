"""`benchmarks/accuracy.py`: how it scores, and what it takes."""

import json
import runpy
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from benchmarks.scoring.cases import EVERYTHING, ROOMS, cases
from benchmarks.scoring.matches import scripted_match
from benchmarks.scoring.positions import position_of, score_picture
from benchmarks.scoring.verdicts import Accepted, Called, Foul, Turn, score_fouls, score_turns
from engine.amai.rules.contentfile import shipped
from engine.i18n.messages import message
from engine.mindz.rules.boardfile import classic, load_board
from engine.mindz.sighting import Sighting
from engine.sighting import Unsure
from kit.mindz.plan import Plan
from kit.raster import png
from neurotable.cli import main as neurotable
from neurotable.sim.amai.bench import random_bench
from neurotable.sim.amai.render import BenchRenderer
from neurotable.sim.film import photo
from neurotable.sim.mindz.render import Renderer
from neurotable.sim.mindz.table import SimTable, random_table
from neurotable.sim.render import Room
from tests.support import DATA
from vision.mindz.sight import MindzSight

pytestmark = pytest.mark.slow

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
ROOM, PLAYERS = Room(size=(1280, 800)), ["red", "green"]
SETUP = {"setup": "start.png"}
TURNS = [Turn("a", (2,), 0, 5), Turn("b", (3,), 6, 10), Turn("c", (1,), 11, 15)]


@pytest.fixture
def accuracy(monkeypatch, capsys):
    monkeypatch.syspath_prepend(BENCHMARKS)
    main = runpy.run_path(str(BENCHMARKS / "accuracy.py"))["main"]

    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return status, [json.loads(line) for line in printed.out.splitlines()], printed.err

    return run


def counts(row):
    return row["right"], row["excused"], row["unsure"], row["wrong"]


def photograph(folder, board):
    """A set-up photo, one of a turn, and one with a hand in it. Returns the true position."""
    plan = Plan(board)
    start, table, renderer = SimTable(plan, Random(1)), random_table(plan, Random(3), PLAYERS), Renderer(plan, ROOM)
    for colour in PLAYERS:
        start.put_bot(colour, board.start[colour])
    (folder / "start.png").write_bytes(png(photo(start, renderer)))
    (folder / "turn.png").write_bytes(png(photo(table, renderer)))
    (folder / "hand.png").write_bytes(png(photo(table, renderer, ["sweep"])))
    return position_of(table.truth())


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    shutil.copy(DATA / "release-1" / "report.zip", folder)
    return folder, photograph(folder, classic())


def with_truth(folder, *lines):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    (folder / "truth.jsonl").write_text(text, "utf-8")
    return folder


def test_a_position_is_compared_by_what_lies_where_alone(game):
    truth = Sighting({"red": "a6"}, die=2)
    seen = replace(truth, tokens={"red": frozenset()}, paints={"red": "black"}, hidden=frozenset(["a1"]))
    assert score_picture("photo", seen, position_of(truth), game, may_be_unsure=False).right == 1
    assert score_picture("photo", replace(seen, die=3), position_of(truth), game, may_be_unsure=True).wrong == 1


@pytest.mark.parametrize(("name", "is_made"), [("calm", True), ("numerals", False), ("makeshift", False)])
def test_nobody_lays_too_many_cards_where_the_count_is_on_trust(name, is_made):
    (case,) = cases(["mindz"], [name], ["plain"], classic(), 1)
    assert any(act.foul == "too_many" for act in scripted_match(case, Random(1)).acts()) == is_made


def test_unsure_is_excused_only_where_something_may_be_hidden(game):
    unsure = Unsure(message("sight.no_mat"))
    scores = [score_picture("photo", unsure, {}, game, may_be_unsure=may) for may in (True, False)]
    assert [(score.excused, score.unsure, score.misleading) for score in scores] == [(1, 0, False), (0, 1, False)]


@pytest.mark.parametrize(
    ("accepted", "exact", "wrong"),
    [
        ([Accepted(5, "a", 2), Accepted(10, "b", 3), Accepted(15, "c", 1)], 3, 0),
        ([Accepted(5, "a", 2), Accepted(15, "c", 1)], 2, 0),
        ([Accepted(5, "a", 2), Accepted(10, "x", 3)], 1, 1),
        ([Accepted(5, "a", 2), Accepted(10, "x", gap=True)], 1, 0),
        ([Accepted(5, "a", 2), Accepted(6, "a", 2)], 1, 1),
        ([Accepted(5, "a", 6)], 0, 1),
        ([Accepted(5, "a", None)], 0, 0),
        ([Accepted(5, "c", 1)], 0, 1),
    ],
    ids=["all", "one missed", "other facts", "a gap", "twice", "another die", "no die", "before it was played"],
)
def test_turns_are_exact_missed_or_wrong(accepted, exact, wrong):
    score, _ = score_turns(TURNS, accepted)
    assert (score.turns, score.turns_exact, score.turns_wrong, score.misleading) == (3, exact, wrong, bool(wrong))


def test_unseen_turns_do_not_count_and_delay_runs_from_a_turns_end():
    played = [TURNS[0], replace(TURNS[1], seen=False), TURNS[2]]
    score, _ = score_turns(played, [Accepted(5.2, "a", 2), Accepted(15.6, "c", 1)])
    assert (score.turns, score.turns_exact, score.median_delay, score.failures) == (2, 2, 0.4, [])


@pytest.mark.parametrize(
    ("t", "name", "called"), [(11, "blocked", 1), (9, "blocked", 0), (16, "blocked", 0), (11, "too_many", 0)]
)
def test_a_foul_counts_only_by_its_name_and_while_it_stands(t, name, called):
    score, _ = score_fouls([Foul("blocked", 10, 14), Foul("blocked", 20, 24, seen=False)], [Called(t, name)])
    assert (score.fouls, score.fouls_called, score.false_accusations) == (1, called, 1 - called)


def test_the_bench_is_spared_troubles_with_pieces():
    rows = {case.name: case.troubles for case in cases(["amai"], EVERYTHING, list(ROOMS), classic(), 1)}
    assert "pawns" not in rows
    assert (rows["calm"], rows["makeshift"]) == ((), ("grey-print", "handheld", "mirror"))


@pytest.mark.parametrize("game", ["mindz", "amai"])
def test_a_calm_table_scores_in_full(accuracy, game):
    status, (row, _), _ = accuracy("--game", game, "--troubles=calm", "--rooms=dim", "--photos=1", "--turns=2")
    assert (status, counts(row), row["turns"], row["turns_exact"]) == (0, (1, 0, 0, 0), 2, 2)
    assert row["fouls_called"] == row["fouls"] == 1


def test_a_wrong_position_fails_the_run_and_is_saved_to_be_scored_again(accuracy, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(MindzSight, "look", lambda *_, **__: Sighting({}))
        small = ["--game=mindz", "--troubles=calm", "--rooms=plain", "--photos=1", "--films=0"]
        status, (row, _), _ = accuracy(*small, "--save", tmp_path / "failed")
    assert (status, counts(row)) == (1, (0, 0, 0, 1))
    status, (row, _), _ = accuracy(tmp_path / "failed" / "mindz")
    assert (status, counts(row)) == (0, (1, 0, 0, 0))


def test_a_folder_of_photos_is_scored(accuracy, photos):
    folder, truth = photos
    turn, hand = {"photo": "turn.png", **truth}, {"photo": "hand.png", **truth}
    with_truth(folder, SETUP, turn, "", hand | {"clear": False}, hand, turn | {"bots": {"red": "a1"}})
    status, (row, _), _ = accuracy(folder)
    assert (status, counts(row), len(row["failures"])) == (1, (1, 1, 1, 1), 2)


def test_the_lines_of_read_are_a_truth_file(accuracy, photos, capsys):
    folder, _ = photos
    with pytest.raises(SystemExit):
        neurotable(["read", "--json", "--setup", str(folder / "start.png"), str(folder / "turn.png")])
    status, (row, _), _ = accuracy(with_truth(folder, SETUP, capsys.readouterr().out))
    assert (status, counts(row)) == (0, (1, 0, 0, 0))


def test_photos_of_another_board_are_scored_with_its_layout(accuracy, tmp_path):
    truth = photograph(tmp_path, load_board(layout := DATA / "notched.toml"))
    status, (row, _), _ = accuracy(with_truth(tmp_path, SETUP, {"photo": "turn.png", **truth}), "--layout", layout)
    assert (status, counts(row)) == (0, (1, 0, 0, 0))


def test_photos_of_the_bench_need_no_setup(accuracy, tmp_path):
    (tmp_path / "a.png").write_bytes(png(photo(bench := random_bench(Random(1)), BenchRenderer(shipped(), ROOM))))
    line = {"photo": "a.png", "cards": position_of(bench.truth())["cards"][::-1]}
    status, (row, _), _ = accuracy(with_truth(tmp_path, line), "--game=amai")
    assert (status, counts(row)) == (0, (1, 0, 0, 0))


def test_a_bug_report_is_scored_frame_by_frame(accuracy, photos):
    line = {"report": "report.zip", "bots": {"red": "a6", "green": "i4"}}
    status, (row, _), _ = accuracy(with_truth(photos[0], line | {"frame": 0}, line))
    assert (status, row["name"], counts(row)) == (1, "report.zip", (1, 0, 0, 1))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "names no photo"),
        (["{"], "line 1"),
        (["[]"], "line 1: Expected `object`"),
        ([{"bots": {}}], "exactly one of"),
        ([{"photo": "turn.png", "bots": {}}], "must come before"),
        ([SETUP, {"photo": "turn.png"}], "line 2: Object missing required field `bots`"),
        ([SETUP, {"photo": "gone.png", "bots": {}}], "cannot read"),
        ([SETUP, {"photo": "report.zip", "bots": {}}], "not an image"),
        ([SETUP, {"photo": "turn.png", "bots": {"blue": "a1"}}], "unknown colour"),
        ([SETUP, {"photo": "turn.png", "bots": {"red": "z9"}}], "no circle 'z9'"),
        ([SETUP, {"photo": "turn.png", "bots": {}, "cards": ["FWD"]}], "no card"),
        ([SETUP, {"photo": "turn.png", "bots": {}, "die": 7}], "1 to 6"),
        ([{"report": "turn.png", "bots": {}}], "not a Neurotable bug report"),
        ([{"report": "report.zip", "frame": 99, "bots": {}}], "no frame 99"),
    ],
)
def test_a_bad_truth_file_is_refused_in_one_line(accuracy, photos, lines, words):
    status, rows, errors = accuracy(with_truth(photos[0], *lines))
    assert (status, rows, errors.count("\n")) == (2, [], 1)
    assert words in errors


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere", "cannot read nowhere"),
        ("nowhere --seed 2", "--seed is for the simulated table"),
        ("--troubles arm+cat", "unknown trouble 'cat'"),
        ("--rooms attic", "unknown room"),
        ("--photos -1", "--photos"),
        ("--layout nowhere.toml", "nowhere.toml"),
        ("--board nowhere", "needs a folder"),
        ("--game amai --troubles pawns", "nothing to score"),
        ("--save .", "new or empty folder"),
    ],
)
def test_bad_options_are_refused_in_one_line(accuracy, photos, monkeypatch, arguments, words):
    monkeypatch.chdir(photos[0])
    status, rows, errors = accuracy(*arguments.split())
    assert (status, rows, errors.count("\n")) == (2, [], 1)
    assert words in errors
