"""What sight reports of a Coder Mindz table, fouls included."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.mindz.cards import Card


@dataclass(frozen=True)
class Sighting:
    bots: Mapping[str, str]
    tokens: Mapping[str, frozenset[str]] = field(default_factory=dict)  # without those on their own END
    cards: tuple[Card, ...] = ()  # in slot order
    function: tuple[Card, ...] = ()
    die: int | None = None
