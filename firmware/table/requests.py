"""What other threads can ask of the table, beside the commands of a match."""

from dataclasses import dataclass

from engine.commands import Command
from engine.events import Json


@dataclass(frozen=True)
class Options:
    """Asks for the ways to finish a turn that is being entered."""

    question: Json


@dataclass(frozen=True)
class MakeReport:
    pass


@dataclass(frozen=True)
class Configure:
    """Changes the settings, by section and key, and saves them. Naming `table.board` always loads the board anew."""

    changes: Json


@dataclass(frozen=True)
class ChooseGame:
    """Pauses the match in play, and lays out another game."""

    name: str


@dataclass(frozen=True)
class TryLamps:
    """Lights each lamp in turn, and tries the strip, the buzzer and the loudspeaker."""


Request = Command | Options | MakeReport | Configure | ChooseGame | TryLamps
