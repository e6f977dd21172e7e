"""What people can tell the table."""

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


@dataclass(frozen=True)
class GoOn:
    """The camera has missed a turn: go on from the position that it sees."""


@dataclass(frozen=True)
class AskHint:
    """Give the next hint for the turn in play."""


@dataclass(frozen=True)
class ComputersTurn:
    """Let the computer players go, where the camera cannot tell that it is their turn."""


MatchCommand = LetStand | TakeBack | GoOn | AskHint | ComputersTurn
Command = StartMatch | MatchCommand

# By the names that the panel and its routes use.
COMMANDS: dict[str, type[MatchCommand]] = {
    "let-stand": LetStand,
    "take-back": TakeBack,
    "go-on": GoOn,
    "hint": AskHint,
    "computers-turn": ComputersTurn,
}
