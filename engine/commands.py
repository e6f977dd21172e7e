"""What a grown-up can tell the table."""

from dataclasses import dataclass

from engine.events import Setup


@dataclass(frozen=True)
class StartMatch:
    setup: Setup


@dataclass(frozen=True)
class LetStand:
    """Accept the move that was called a foul, as the pieces stand."""


@dataclass(frozen=True)
class TakeBack:
    """Forget the turn in play or, between turns, the last one."""


Correction = LetStand | TakeBack
Command = StartMatch | Correction
