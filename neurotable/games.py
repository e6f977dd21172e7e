"""Puts each game together from its rules, kit and sight."""

from pathlib import Path

from engine.errors import BoardError
from engine.messages import Voice
from engine.mindz.board import Board
from engine.mindz.boardfile import classic
from engine.mindz.rules import MindzRules
from engine.mindz.sighting import Sighting
from firmware.table import table
from firmware.table.game import Game
from kit.mindz.plan import Plan
from vision import sight
from vision.mindz import sight as mindz_sight
from vision.mindz.boxed import BoxedSight
from vision.mindz.learnt import load_learnt


def mindz(board: Board | None = None, learnt: Path | None = None) -> Game[Sighting]:
    """On the printed mat of a board, or on the boxed board that was learnt into a folder."""
    voice = Voice(MindzRules.phrases, sight.PHRASES, mindz_sight.PHRASES, table.PHRASES)
    if learnt is None:
        board = board or classic()
        return Game(MindzRules(board), mindz_sight.MindzSight(Plan(board)), voice)
    boxed = load_learnt(learnt)
    if board not in (None, classic(), boxed.board):
        raise BoardError(f"{learnt} was learnt with another layout: leave out --layout, or learn it again")
    return Game(MindzRules(boxed.board), BoxedSight(boxed), voice)
