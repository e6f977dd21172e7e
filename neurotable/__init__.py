"""Neurotable, a camera referee for board games. Programs may rely on `__all__`; everything else is internal."""

from engine.errors import NeurotableError, NotationError, RulesError
from engine.mindz.players.selfplay import Result, simulate
from engine.mindz.players.strategies import best_move
from engine.mindz.rules.board import Board
from engine.mindz.rules.boardfile import load_board
from engine.mindz.rules.endings import Ending, Played
from engine.mindz.rules.position import Position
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
