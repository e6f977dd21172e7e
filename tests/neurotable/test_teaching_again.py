"""A boxed board is replaced only when that is meant, and its paused matches can still be resumed."""

import io
import shutil
import sys
from contextlib import closing
from dataclasses import replace

import cv2
import pytest

from engine.commands import EnterTurn, Pause, Resume, StartMatch, UseScreen
from engine.errors import NeurotableError
from engine.events import Setup
from engine.i18n.messages import message
from engine.mindz.rules.boardfile import parse_board
from firmware.settings import load_settings
from firmware.table.recorder import Recorder
from firmware.table.requests import Configure, Options
from neurotable.cli import main
from neurotable.games import on_offer
from neurotable.games.plugin import Material
from tests.record.test_backup import backup_of, restore
from tests.support import library_of, table_of
from tests.vision import test_boxed as boxed
from vision.mindz.boxed import learn_and_check
from vision.mindz.learnt import load_learnt, save_learnt

pytestmark = pytest.mark.slow

FIRST = boxed.PLAN.board
SECOND, THIRD = (parse_board(FIRST.source.replace("*", "o", count)) for count in (1, 2))
BOXED = Configure({"table": {"board": "boxed"}})
SETUP = Setup("1.1", ("red", "green"))


@pytest.fixture(scope="module")
def photos():
    photo = boxed.camera()
    return photo(boxed.table()), photo(boxed.table(**FIRST.start))


@pytest.fixture(scope="module")
def learnt(photos):
    return learn_and_check(*photos, FIRST)


def switched_on(recorder):
    games, settings = on_offer(Material(data=recorder.folder)), load_settings(recorder.folder)
    table = table_of(games.make("mindz", settings), recorder, settings=settings, games=games)
    table.carry_on()
    return table


def ask(table, request):
    answer = table.handle.send(request)
    table.go_blind(message("table.starting"), 1)
    return answer.result(0)


def teach(table, learnt, board):
    save_learnt(replace(learnt, board=board), table.handle.folder / "board")
    ask(table, BOXED)


def play_a_turn(table):
    if table.handle.state.match.watching:
        ask(table, UseScreen())
    ask(table, EnterTurn(ask(table, Options({"cards": ["ANY1"]}))["options"][0]["play"]))


def begin(table):
    ask(table, StartMatch(SETUP))
    play_a_turn(table)
    return table.handle.state.match.id


def laid_out(table):
    return table.handle.game.engine.board.fingerprint


def test_each_paused_match_goes_on_on_its_own_board(recorder, learnt):
    table, matches = switched_on(recorder), {}
    assert len({board.fingerprint for board in (FIRST, SECOND, THIRD)}) == 3
    for board in (FIRST, SECOND, THIRD):
        teach(table, learnt, board)
        matches[begin(table)] = board
    for match, board in [*matches.items()] * 2:
        ask(table, Resume(match))
        play_a_turn(table)
        assert (table.handle.state.match.id, laid_out(table)) == (match, board.fingerprint)
    for command in (Pause(), StartMatch(SETUP)):
        ask(table, Resume(next(iter(matches))))
        ask(table, command)
        assert laid_out(table) == THIRD.fingerprint


def test_the_earlier_board_outlasts_a_restart_and_a_backup(data, learnt, tmp_path):
    with closing(Recorder(data)) as recorder:
        teach(table := switched_on(recorder), learnt, FIRST)
        match = begin(table)
        teach(table, learnt, SECOND)
        ask(table, Resume(match))
    restore(library_of(away := tmp_path / "away"), backup_of(library_of(data)))

    with closing(Recorder(data)) as recorder:
        assert switched_on(recorder).handle.state.match.id == match
    with closing(Recorder(away)) as recorder:
        ask(table := switched_on(recorder), Resume(match))
        assert laid_out(table) == FIRST.fingerprint


def test_a_restored_board_strands_no_paused_match(recorder, data, learnt, tmp_path):
    table, matches = switched_on(recorder), {}
    for board in (FIRST, SECOND):
        teach(table, learnt, board)
        matches[begin(table)] = board
    save_learnt(replace(learnt, board=THIRD), tmp_path / "other" / "board")
    backup = backup_of(library_of(tmp_path / "other"))
    assert [len(restore(library_of(data), backup).files) for _ in range(2)] == [3, 0]
    ask(table, BOXED)
    assert laid_out(table) == THIRD.fingerprint
    for match, board in matches.items():
        ask(table, Resume(match))
        assert laid_out(table) == board.fingerprint


def test_damage_to_the_earlier_boards_stops_only_their_matches(recorder, data, learnt):
    teach(table := switched_on(recorder), learnt, FIRST)
    match = begin(table)
    teach(table, learnt, SECOND)
    (data / "board/earlier.zip").write_bytes(b"PK")
    with pytest.raises(NeurotableError, match=r"earlier\.zip is damaged: learn that match's board again"):
        ask(table, Resume(match))
    teach(table, learnt, FIRST)
    ask(table, Resume(match))


@pytest.mark.parametrize(
    ("typed", "flags", "board"),
    [("n\n", [], SECOND), ("y\n", [], FIRST), ("", ["--yes"], FIRST), (None, [], FIRST)],
    ids=["no", "yes", "flag", "script"],
)
def test_the_command_asks_only_at_a_terminal(photos, learnt, tmp_path, monkeypatch, capsys, typed, flags, board):
    monkeypatch.chdir(tmp_path)
    for name, photo in zip(("empty.bmp", "setup.bmp"), photos, strict=True):
        cv2.imwrite(name, photo)
    shutil.copy(boxed.DATA / "notched.toml", "board.toml")
    save_learnt(replace(learnt, board=SECOND), tmp_path / "out")
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed or ""))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: typed is not None)
    with pytest.raises(SystemExit) as ended:
        main(["board", "learn", "empty.bmp", "setup.bmp", "--layout", "board.toml", "--out", "out", *flags])
    assert load_learnt(tmp_path / "out").board.fingerprint == board.fingerprint
    assert (ended.value.code == 0) == ("is replaced" in capsys.readouterr().err) == (board is FIRST)
