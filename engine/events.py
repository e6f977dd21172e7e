"""A match is its events. They are stored as they are, so a field's name and meaning never change."""

from collections.abc import Callable
from typing import Any

import msgspec

from engine.messages import Message, Voice

Json = dict[str, Any]


class Setup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the players choose before a match. The first player starts."""

    level: str
    players: tuple[str, ...]
    house_rules: tuple[str, ...] = ()
    advanced: bool = True  # False leaves out the harder parts that a level offers
    computers: dict[str, str] = {}  # the players that the table plays, and how well
    seed: int | None = None  # for all that the table leaves to chance


class _Event(msgspec.Struct, frozen=True, tag_field="event"):
    t: float  # seconds on the camera's clock


class MatchStarted(_Event, frozen=True, tag="match_started"):
    game: str
    setup: Setup
    material: Json  # whatever else the game needs to replay the match, such as its board


class Prepared(_Event, frozen=True, tag="prepared"):
    """Something that is no turn but bears on the turns, such as where the tokens were placed."""

    facts: Json


class TurnPlayed(_Event, frozen=True, tag="turn_played"):
    """A turn was accepted. A second one with the same number amends it."""

    turn: int
    player: str
    play: Json  # the game's own facts, as the verdict shows them
    notices: tuple[Message, ...] = ()
    source: str = "camera"


class FoulCalled(_Event, frozen=True, tag="foul_called"):
    turn: int
    player: str
    foul: str
    why: Message


class FoulMended(_Event, frozen=True, tag="foul_mended"):
    turn: int


class TurnTakenBack(_Event, frozen=True, tag="turn_taken_back"):
    turn: int


class MatchEnded(_Event, frozen=True, tag="match_ended"):
    ranking: tuple[str, ...]  # those who finished, winner first


Event = MatchStarted | Prepared | TurnPlayed | FoulCalled | FoulMended | TurnTakenBack | MatchEnded


def verdict(event: Event, tell: Callable[[TurnPlayed], dict[str, Message]], voice: Voice) -> Json | None:
    """The event as the contract's verdict line, if it is one."""
    if not isinstance(event, TurnPlayed | FoulCalled):
        return None
    line = {"t": round(event.t, 2), "legal": isinstance(event, TurnPlayed), "turn": event.turn, "player": event.player}
    if isinstance(event, FoulCalled):
        return line | {"foul": event.foul, "why": voice.say(event.why)}
    notices = [voice.say(notice) for notice in event.notices]
    sentences = {name: voice.say(sentence) for name, sentence in tell(event).items()}
    return line | event.play | {"notices": notices, "source": event.source} | sentences
