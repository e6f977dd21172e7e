"""Puts each game together from its rules, kit and sight."""

from engine.messages import Voice
from engine.mindz.board import Board
from engine.mindz.rules import MindzRules
from engine.mindz.sighting import Sighting
from firmware.table import table
from firmware.table.game import Game
from kit.mindz.plan import Plan
from vision import sight
from vision.mindz import sight as mindz_sight


def mindz(board: Board) -> Game[Sighting]:
    voice = Voice(MindzRules.phrases, sight.PHRASES, mindz_sight.PHRASES, table.PHRASES)
    return Game(MindzRules(board), mindz_sight.MindzSight(Plan(board)), voice)
