"""What a table with no screen shows and sounds: an LED under each circle, and a circle counted out in beeps."""

from collections.abc import Sequence
from dataclasses import replace

from engine.game import Glow
from engine.mindz.rules.board import place_of
from engine.mindz.rules.position import Position


def glow(position: Position, mover: str | None, way_back: Sequence[str], hinted: Sequence[str]) -> dict[str, Glow]:
    board, lit = position.board, dict.fromkeys(position.board.safe, Glow.SAFE)
    if mover is not None and mover in position.racing:
        blocked = board.mask(board.circles) & ~replace(position, player=mover).walk().open_now
        lit |= dict.fromkeys(board.names(blocked), Glow.BLOCKED)
    return lit | dict.fromkeys(hinted, Glow.ENDING) | dict.fromkeys(way_back, Glow.WAY_BACK)


def counts(marks: Sequence[str]) -> tuple[int, ...]:
    """The column and the row of the marked circle, if there is just one."""
    return tuple(n + 1 for n in place_of(marks[0])) if len(marks) == 1 else ()
