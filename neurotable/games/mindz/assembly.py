"""Puts Coder Mindz together for a table, on the board that the user has named."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import BoardError
from engine.mindz.game import MindzEngine
from engine.mindz.rules.board import Board
from engine.mindz.rules.boardfile import board_in, classic
from engine.mindz.sighting import Sighting
from engine.textfiles import TextFile
from neurotable.games.plugin import table_voice

if TYPE_CHECKING:
    from firmware.table.game import Game

LAYOUT = "layout.toml"


def board_of(layout: TextFile | None) -> Board:
    return board_in(layout) if layout else classic()


def mindz(board: Board | None = None, learnt: Path | None = None) -> "Game[Sighting]":
    """On the printed mat of a board, or on the boxed board that was learnt into a folder."""
    from firmware.table.game import Game
    from kit.mindz.plan import Plan
    from neurotable.games.mindz.guide import guide
    from vision.mindz import sight as mindz_sight
    from vision.mindz.boxed import BoxedSight
    from vision.mindz.learnt import FILES, load_learnt

    voice = table_voice(MindzEngine.phrases, mindz_sight.PHRASES)
    if learnt is None:
        plan = Plan(board or classic())
        layout = {LAYOUT: plan.board.source.encode()}
        return Game(MindzEngine(plan.board), mindz_sight.MindzSight(plan), voice, layout, guide(plan))
    boxed = load_learnt(learnt)
    if board not in (None, classic(), boxed.board):
        raise BoardError(f"{learnt} was learnt with another layout: leave out --layout, or learn it again")
    files = {name: (learnt / name).read_bytes() for name in FILES}
    return Game(MindzEngine(boxed.board), BoxedSight(boxed), voice, files, guide(None))
