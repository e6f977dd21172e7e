"""Puts each game together from its rules, kit and sight. OpenCV is loaded only where sight is needed."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine import telling
from engine.errors import BoardError, NeurotableError, known
from engine.game import Rules
from engine.messages import Voice
from engine.mindz.board import Board
from engine.mindz.boardfile import classic, load_board
from engine.mindz.rules import MindzRules
from engine.mindz.sighting import Sighting

if TYPE_CHECKING:
    from firmware.table.game import Game, Games

TITLES = {MindzRules.name: "Coder Mindz"}
LAYOUT = "layout.toml"


def rulebooks() -> dict[str, Rules[Any]]:
    """For recorded matches, each of which brings its own board."""
    return {MindzRules.name: MindzRules(classic())}


def mindz(board: Board | None = None, learnt: Path | None = None) -> "Game[Sighting]":
    """On the printed mat of a board, or on the boxed board that was learnt into a folder."""
    from firmware.table import state
    from firmware.table.game import Game
    from kit.mindz.plan import Plan
    from neurotable.mindz_guide import guide
    from vision import sight
    from vision.mindz import sight as mindz_sight
    from vision.mindz.boxed import BoxedSight
    from vision.mindz.learnt import FILES, load_learnt

    voice = Voice(MindzRules.phrases, sight.PHRASES, mindz_sight.PHRASES, state.PHRASES, telling.PHRASES)
    if learnt is None:
        plan = Plan(board or classic())
        layout = {LAYOUT: plan.board.source.encode()}
        return Game(MindzRules(plan.board), mindz_sight.MindzSight(plan), voice, layout, guide(plan))
    boxed = load_learnt(learnt)
    if board not in (None, classic(), boxed.board):
        raise BoardError(f"{learnt} was learnt with another layout: leave out --layout, or learn it again")
    files = {name: (learnt / name).read_bytes() for name in FILES}
    return Game(MindzRules(boxed.board), BoxedSight(boxed), voice, files, guide(None))


def on_offer(data: Path, board: Board | None, learnt: Path | None) -> "Games":
    """The games of a real table. A `learnt` board wins over the settings."""
    from firmware.table.game import Games
    from firmware.table.settings import BOARD_FOLDER, Settings

    def make(name: str, settings: Settings) -> "Game[Any]":
        known(name, TITLES, "game")
        return mindz(board, learnt or (data / BOARD_FOLDER if settings.table.board == "boxed" else None))

    return Games(TITLES, make)


def rebuilt(name: str, files: Mapping[str, bytes]) -> "Game[Any]":
    """From a game's own `files`, as a bug report holds them."""
    from vision.mindz.learnt import FILES

    if name != MindzRules.name:
        raise NeurotableError(f"this Neurotable does not know the game {name[:40]!r}")
    with tempfile.TemporaryDirectory() as folder:
        for file in {LAYOUT, *FILES} & set(files):
            Path(folder, file).write_bytes(files[file])
        return mindz(load_board(Path(folder, LAYOUT))) if LAYOUT in files else mindz(learnt=Path(folder))
