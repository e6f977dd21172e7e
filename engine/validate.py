"""Checks the events of a match that comes from a file."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from engine.errors import RulesError
from engine.events import Event, TurnPlayed

JUDGED, UNJUDGED = ("camera", "typed"), ("let_stand", "gap")  # a turn's sources


class Follower(Protocol):
    def apply(self, event: Event) -> None: ...


Match = TypeVar("Match", bound=Follower)


def follow(match: Match, events: Sequence[Event], validate: Callable[[Match, Event], None]) -> None:
    """Applies those after MatchStarted. The RulesError of one that `audit` refuses says which it is."""
    for number, event in enumerate(events[1:], 2):
        try:
            validate(match, event)
        except RulesError as error:
            turn = f" (turn {event.turn})" if isinstance(event, TurnPlayed) else ""
            raise RulesError(f"event {number}{turn}: {error}") from error
        match.apply(event)
