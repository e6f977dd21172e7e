"""Neurotable, a camera referee for board games. Programs may rely on `__all__`; everything else is internal."""

from engine.errors import NeurotableError
from engine.mindz.board import Board
from engine.mindz.boardfile import load_board
from engine.mindz.endings import Ending
from engine.mindz.position import Position

__all__ = ["Board", "Ending", "NeurotableError", "Position", "load_board"]
