"""What a game gives the table. `Seen` is the game's own clear sighting."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from engine.commands import MatchCommand
from engine.events import Event, Json, MatchStarted, Setup, TurnPlayed
from engine.messages import Message, Voice
from engine.sighting import Unsure

Seen = TypeVar("Seen", contravariant=True)


class Lamp(StrEnum):
    OK = "OK"
    SAFE = "SAFE"
    BLOCKED = "BLOCKED"
    WAIT = "WAIT"


@dataclass(frozen=True)
class Status:
    """What the table shows now. Unlike an event, it is not recorded."""

    says: Message
    turn: int | None = None
    player: str | None = None
    lamps: frozenset[Lamp] = frozenset()
    foul: bool = False  # one waits to be mended
    hint: Message | None = None
    offers: frozenset[type[MatchCommand]] = frozenset()  # the commands that apply now


class Referee(Protocol[Seen]):
    @property
    def status(self) -> Status: ...

    @property
    def playing(self) -> bool:
        """False while the pieces are being set up, and after the match."""

    def see(self, sighting: Seen | Unsure, t: float) -> list[Event]: ...

    def obey(self, command: MatchCommand, t: float) -> list[Event]: ...

    def view(self, voice: Voice) -> Json:
        """The match as the game's part of the panel draws it."""


class Rules(Protocol[Seen]):
    name: str
    phrases: Mapping[str, str]

    def start(self, setup: Setup, t: float) -> MatchStarted:
        """The first event of a match. Raises RulesError for a set-up that cannot be played."""

    def referee(self, started: MatchStarted) -> Referee[Seen]: ...

    def opening(self, before: Seen, now: Seen, previous: Setup | None) -> Setup | None:
        """The match that players begin without asking, if the change between two sightings is its first move."""

    def invitation(self) -> Message:
        """How to begin."""

    def choices(self, voice: Voice) -> Json:
        """The levels, players and house rules on offer."""

    def view(self, seen: Seen, voice: Voice) -> Json:
        """What lies on the table, for the panel."""

    def tell(self, turn: TurnPlayed) -> dict[str, Message]:
        """An accepted turn in sentences, for the verdict's fields. `told` sums it up."""
