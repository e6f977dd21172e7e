"""What a table with no screen shows and sounds: an LED under each circle, and a circle counted out in beeps."""

from collections.abc import Sequence
from dataclasses import replace

from engine.events import Json
from engine.mindz.rules.board import place_of
from engine.mindz.rules.position import Position


def signals(position: Position, mover: str | None, way_back: Sequence[str], hinted: Sequence[str]) -> Json:
    board, glow = position.board, dict.fromkeys(position.board.safe, "safe")
    if mover in position.racing and mover is not None:
        blocked = board.mask(board.circles) & ~replace(position, player=mover).walk().open_now
        glow |= dict.fromkeys(board.names(blocked), "blocked")
    glow |= dict.fromkeys(hinted, "ending") | dict.fromkeys(way_back, "way_back")
    marks = way_back or hinted
    return {"glow": glow, "counts": [n + 1 for n in place_of(marks[0])] if len(marks) == 1 else []}
