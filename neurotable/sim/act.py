"""What a simulated player does, and how long it takes."""

from dataclasses import dataclass

from kit.pen import Point

FRAME_RATE = 5
BEFORE = 2.0  # seconds of a table at rest, before a match
LONG_REST = 3.0  # seconds, for a viewer to read what the table says


@dataclass(frozen=True)
class Act:
    """A hand has just changed the table."""

    player: str
    at: Point
    rest: float = 0.8  # seconds until the next hand comes
    linger: float = 0.2  # seconds that this one stays
    turn: int = 0  # counted from 1; nought is the set-up
    foul: str | None = None  # that stands from now until the next act
    ends_turn: bool = False  # a referee can accept the turn from now on
