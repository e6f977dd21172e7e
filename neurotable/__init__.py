"""Neurotable, a camera referee for board games. Programs may rely on `__all__`; everything else is internal."""

from engine.errors import NeurotableError, NotationError, RulesError
from engine.mindz.board import Board
from engine.mindz.boardfile import load_board
from engine.mindz.endings import Ending, Played
from engine.mindz.players import best_move
from engine.mindz.position import Position
from engine.mindz.selfplay import Result, simulate
from neurotable.readers import read_codes, read_die

__all__ = [
    "Board",
    "Ending",
    "NeurotableError",
    "NotationError",
    "Played",
    "Position",
    "Result",
    "RulesError",
    "best_move",
    "load_board",
    "read_codes",
    "read_die",
    "simulate",
]
